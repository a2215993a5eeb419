import { type Hyperplane, scores, type TwoClassArray } from "../../numerics/matrix.ts";
import { DOUBLE_BYTES, type Loops, type Placed, padded, workspace } from "../../numerics/simd.ts";
import { BoundedValues } from "./bounded-values.ts";
import { DelayedPivots, SAMPLED_ROWS } from "./delayed-pivots.ts";

/** A variable is a gene's coefficient (the gene's index), the intercept, or a sample's surplus y·f(x) - 1. */
export const INTERCEPT = -1;
/** Maps a sample to its surplus variable, and back. */
export const surplus = (sample: number): number => -2 - sample;

/** Values this large mean classes that nearly touch, where the basis inverse alone gives too few digits. */
const REFINED_ABOVE = 1e4;
/** Below this many cells, a tableau stays in the cache, and delaying its pivots costs more than it saves. */
const DELAYED_FROM = 30_000;

/**
 * A condensed simplex tableau for y·(x·b + b0) - surplus = 1. Each row is a basic variable; each column is a variable
 * that rests at 0, and holds how the rows move when it rises by 1. The columns of the tight samples are the basis
 * inverse, so any gene can be brought in later.
 */
export class Tableau {
  work = 0;
  /** The basic variables' values. */
  readonly rows: BoundedValues;
  /** Each column's gradient: its product with `slopes`. */
  readonly columns: BoundedValues;
  /** The objective's slope in each row's variable. */
  readonly slopes: Placed<Float64Array>;
  readonly rowVariables: Int32Array;
  readonly columnVariables: Int32Array;
  private readonly array: TwoClassArray;
  private readonly height: number;
  private readonly loops: Loops;
  private readonly cells: Placed<Float64Array>;
  private readonly rowCells: Placed<Float64Array>;
  private readonly tightColumns: Placed<Int32Array>;
  private readonly tightSamples: Int32Array;
  private readonly delayed: DelayedPivots;
  private isDelaying = false;
  private readonly weights: Placed<Float64Array>;

  /** `capacity` is the most genes that it holds at a time. */
  constructor(array: TwoClassArray, capacity: number) {
    const height = padded(array.samples);
    const width = padded(capacity + 2);
    const space = workspace({
      cells: ["f64", height * width],
      rows: ["f64", BoundedValues.room(height)],
      columns: ["f64", BoundedValues.room(width)],
      slopes: ["f64", height],
      rowCells: ["f64", width],
      weights: ["f64", width],
      tightColumns: ["i32", width],
      ...DelayedPivots.layout(height, width),
    });
    this.array = array;
    this.height = height;
    this.loops = space.loops;
    this.cells = space.cells;
    this.rows = new BoundedValues(space.loops, space.rows);
    this.columns = new BoundedValues(space.loops, space.columns);
    this.slopes = space.slopes;
    this.rowCells = space.rowCells;
    this.weights = space.weights;
    this.delayed = new DelayedPivots(space, height);
    this.tightColumns = space.tightColumns;
    this.tightSamples = new Int32Array(width);
    this.rowVariables = new Int32Array(array.samples);
    this.columnVariables = new Int32Array(width);
    this.rows.resize(array.samples);
    this.reset();
  }

  /** No genes, and f(x) = 0. */
  reset(): void {
    for (let sample = 0; sample < this.rows.count; sample++) {
      this.rowVariables[sample] = surplus(sample);
      this.rows.values[sample] = -1;
      this.cells[sample] = this.array.y[sample];
    }
    this.columnVariables[0] = INTERCEPT;
    this.columns.resize(1);
  }

  /** Takes over another tableau's basis, without the genes outside it. */
  adopt(other: Tableau): void {
    const { height } = this;
    let count = 0;
    for (let column = 0; column < other.columns.count; column++) {
      if (other.columnVariables[column] >= 0) continue;
      this.cells.set(other.cells.subarray(column * height, (column + 1) * height), count * height);
      this.columnVariables[count++] = other.columnVariables[column];
    }
    this.columns.resize(count);
    this.rowVariables.set(other.rowVariables);
    this.rows.values.set(other.rows.values);
  }

  /** Within `pivots`, a column's cells are true only after `settle`, and no column may come or go. */
  inBlocks(pivots: () => void): void {
    const { height, columns, delayed } = this;
    this.isDelaying = height > 2 * SAMPLED_ROWS && height * columns.count >= DELAYED_FROM;
    if (this.isDelaying) delayed.begin(columns.count);
    try {
      pivots();
    } finally {
      if (this.isDelaying) delayed.flush();
      this.isDelaying = false;
    }
  }

  settle(column: number): void {
    if (this.isDelaying) this.delayed.settle(column);
  }

  cell(row: number, column: number): number {
    return this.cells[column * this.height + row];
  }

  /** Where a column's cells are. */
  columnAt(column: number): number {
    return this.cells.offset + column * this.height * DOUBLE_BYTES;
  }

  /** Where a copy of a row's cells is, until the next call. */
  rowAt(row: number): number {
    const { rowCells, columns } = this;
    this.loops.copyRow(this.cells.offset, this.height, columns.count, row, rowCells.offset);
    if (this.isDelaying) this.delayed.correct(row, rowCells);
    for (let column = columns.count; column < padded(columns.count); column++) rowCells[column] = 0;
    return rowCells.offset;
  }

  addGenes(genes: readonly number[]): void {
    const first = this.columns.count;
    this.express(this.array.values, genes);
    this.columnVariables.set(genes, first);
    this.columns.resize(first + genes.length);
  }

  /** The genes in the basis, and the hyperplane that its values give. */
  hyperplane(): { genes: number[]; plane: Hyperplane } {
    const { rows, rowVariables } = this;
    const genes: number[] = [];
    const coefficients: number[] = [];
    let intercept = 0;
    for (let row = 0; row < rows.count; row++) {
      if (rowVariables[row] === INTERCEPT) intercept = rows.values[row];
      if (rowVariables[row] < 0) continue;
      genes.push(rowVariables[row]);
      coefficients.push(rows.values[row]);
    }
    return { genes, plane: { coefficients, intercept } };
  }

  /** Moves the last column into this one's place. */
  removeColumn(column: number): void {
    const last = this.columns.count - 1;
    this.loops.setScaled(this.columnAt(column), this.height, this.columnAt(last), 1);
    this.columnVariables[column] = this.columnVariables[last];
    this.columns.remove(column);
  }

  /** Works the rows' values out afresh, free of the small shifts that pivots leave in them. */
  refreshValues(): void {
    const { values, count } = this.rows;
    const tight = this.listTight();
    this.weights.fill(1, 0, tight);
    this.combineTight(tight, this.rows.offset);
    for (let row = 0; row < count; row++) if (this.rowVariables[row] < INTERCEPT) values[row] -= 1;
    if (this.rows.length() > REFINED_ABOVE) this.refineValues();
  }

  refreshGradients(): void {
    const { cells, height, columns, slopes } = this;
    // With a single slope, as when one gene's coefficient is minimised, they are its row.
    let row = 0;
    while (row < height && slopes[row] === 0) row++;
    if (row < height && this.steepness() === Math.abs(slopes[row])) {
      this.loops.setScaled(columns.offset, padded(columns.count), this.rowAt(row), slopes[row]);
      return;
    }
    this.loops.dots(cells.offset, height, columns.count, slopes.offset, columns.offset);
    this.work += height * columns.count;
  }

  /** The length of `slopes`. */
  steepness(): number {
    return Math.sqrt(this.loops.dot(this.slopes.offset, this.slopes.offset, this.height));
  }

  /** The column that is furthest out of bounds for its length over the first rows, or -1. */
  steepestColumn(tolerance: number): number {
    const { columns, cells, height } = this;
    return this.isDelaying
      ? columns.steepest(this.delayed.room.strip.offset, SAMPLED_ROWS, SAMPLED_ROWS, tolerance)
      : columns.steepest(cells.offset, height, Math.min(SAMPLED_ROWS, height), tolerance);
  }

  columnLength(column: number): number {
    return Math.sqrt(this.loops.dot(this.columnAt(column), this.columnAt(column), this.height));
  }

  /** Estimates the rows' lengths from the first `count` columns. */
  measureRows(count: number): void {
    const { cells, height, columns, rows } = this;
    this.loops.rowLengths(cells.offset, height, Math.min(count, columns.count), rows.lengthsOffset);
  }

  setSlope(row: number, slope: number): void {
    this.columns.move(this.rowAt(row), slope - this.slopes[row]);
    this.slopes[row] = slope;
  }

  /**
   * The column's variable takes the row's place, with this value and slope, and the row's variable comes to rest.
   * `rowCells` is from `rowAt`. The caller sets the bounds of both places.
   */
  pivot(row: number, column: number, rowCells: number, value: number, slope: number): void {
    const { rows, columns, slopes } = this;
    const share = (columns.values[column] + slope) / this.cell(row, column);
    rows.move(this.columnAt(column), value);
    rows.values[row] = value;
    columns.move(rowCells, -share);
    columns.values[column] = share - slopes[row];
    slopes[row] = slope;
    this.exchange(row, column, rowCells);
  }

  /** The part of `pivot` that concerns the cells and the variables. */
  exchange(row: number, column: number, rowCells: number): void {
    const { columns, height } = this;
    if (this.isDelaying) this.delayed.exchange(row, column, this.rowCells);
    else this.loops.exchange(this.cells.offset, height, columns.count, row, column, rowCells);
    const entering = this.columnVariables[column];
    this.columnVariables[column] = this.rowVariables[row];
    this.rowVariables[row] = entering;
    this.work += ((height + 32) * (columns.count + 32)) / (this.isDelaying ? 2 : 1);
  }

  /** One step of iterative refinement: the residuals are expressed like a gene, and added. */
  private refineValues(): void {
    const { array, rows, rowVariables } = this;
    const { genes, plane } = this.hyperplane();
    const residuals = scores(array, genes, plane).map((score, sample) => score - array.y[sample]);
    for (let row = 0; row < rows.count; row++) {
      const sample = surplus(rowVariables[row]);
      if (sample >= 0) residuals[sample] -= array.y[sample] * rows.values[row];
    }
    this.express(residuals, [0]);
    rows.move(this.columnAt(this.columns.count), 1);
  }

  /** Writes the columns for some genes of `values` after the last column. */
  private express(values: Float64Array, genes: readonly number[]): void {
    const { rowVariables, tightSamples, weights, cells, height } = this;
    const { samples, y } = this.array;
    const tight = this.listTight();
    const looseRows: number[] = [];
    for (let row = 0; row < samples; row++) if (rowVariables[row] < INTERCEPT) looseRows.push(row);
    for (let place = 0; place < genes.length; place++) {
      const start = genes[place] * samples;
      const column = this.columns.count + place;
      for (let term = 0; term < tight; term++) {
        const sample = tightSamples[term];
        weights[term] = -(y[sample] * values[start + sample]);
      }
      this.combineTight(tight, this.columnAt(column));
      for (let loose = 0; loose < looseRows.length; loose++) {
        const sample = surplus(rowVariables[looseRows[loose]]);
        cells[column * height + looseRows[loose]] += y[sample] * values[start + sample];
      }
    }
  }

  private listTight(): number {
    let tight = 0;
    for (let column = 0; column < this.columns.count; column++) {
      const sample = surplus(this.columnVariables[column]);
      this.tightColumns[tight] = column;
      this.tightSamples[tight] = sample;
      tight += Number(sample >= 0);
    }
    return tight;
  }

  private combineTight(count: number, out: number): void {
    const { cells, height, tightColumns, weights } = this;
    this.loops.combine(cells.offset, height, tightColumns.offset, weights.offset, count, out);
    this.work += height * (count + 16);
  }
}
