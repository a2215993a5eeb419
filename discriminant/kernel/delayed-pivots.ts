import { DOUBLE_BYTES, type Loops, type Placed, padded } from "../../numerics/simd.ts";

/** This many pivots are applied in one product, which reads and writes each cell once. */
const PANEL = 32;
/** Columns' lengths over this many rows choose pivots nearly as well as their full lengths do. */
export const SAMPLED_ROWS = 24;

type Doubles = Placed<Float64Array>;
type Part = "panel" | "factors" | "strip" | "packed";
type Room = Record<"cells" | Part, Doubles> & { loops: Loops };

/**
 * Pivots that a column-major matrix has yet to receive: its true cells are cells - panel · factors. A pivot needs only
 * one true column and one true row, and its choice only `strip`, a true copy of the first rows.
 */
export class DelayedPivots {
  readonly room: Room;
  private readonly height: number;
  private depth = 0;
  private count = 0;

  /** Its part of the matrix's workspace. */
  static layout(height: number, width: number): Record<Part, readonly ["f64", number]> {
    return {
      panel: ["f64", height * PANEL],
      factors: ["f64", PANEL * width],
      strip: ["f64", SAMPLED_ROWS * width],
      packed: ["f64", (height + 4) * PANEL],
    };
  }

  constructor(room: Room, height: number) {
    this.room = room;
    this.height = height;
  }

  /** For the first `count` columns, until `flush`. The matrix has at least `SAMPLED_ROWS` rows. */
  begin(count: number): void {
    this.count = count;
    this.depth = 0;
    for (let column = 0; column < count; column++) this.copyToStrip(column);
  }

  /** Makes a column's cells true. */
  settle(column: number): void {
    this.apply(column, 1);
    for (let term = 0; term < this.depth; term++) this.room.factors[term * padded(this.count) + column] = 0;
  }

  /** Makes a copy of a row's cells true. */
  correct(row: number, rowCells: Doubles): void {
    const { loops, panel } = this.room;
    for (let term = 0; term < this.depth; term++) {
      loops.addScaled(rowCells.offset, padded(this.count), this.factorsAt(term), -panel[term * this.height + row]);
    }
  }

  /** A Jordan exchange of a row, of which `rowCells` is a true copy, and a settled column. */
  exchange(row: number, column: number, rowCells: Doubles): void {
    const { height, count, depth } = this;
    const { loops, cells, panel, factors, strip } = this.room;
    const inverse = 1 / cells[column * height + row];
    const pivots = cells.offset + column * height * DOUBLE_BYTES;
    const multiples = panel.offset + depth * height * DOUBLE_BYTES;
    loops.setScaled(pivots, height, pivots, inverse);
    loops.setScaled(multiples, height, pivots, 1);
    cells[column * height + row] = inverse;
    // So that the product turns the pivot's row into -row / pivot.
    panel[depth * height + row] = 1 + inverse;
    loops.setScaled(this.factorsAt(depth), padded(count), rowCells.offset, 1);
    factors[depth * padded(count) + column] = 0;
    loops.addOuter(strip.offset, SAMPLED_ROWS, count, multiples, rowCells.offset, -1);
    this.copyToStrip(column);
    if (++this.depth === PANEL) this.flush();
  }

  /** Makes every cell true. */
  flush(): void {
    if (this.depth > 0) this.apply(0, this.count);
    this.depth = 0;
  }

  private apply(first: number, count: number): void {
    const { height, depth } = this;
    const { loops, cells, panel, factors, packed } = this.room;
    const columns = cells.offset + first * height * DOUBLE_BYTES;
    const ownFactors = factors.offset + first * DOUBLE_BYTES;
    loops.subtractProduct(columns, height, count, panel.offset, depth, ownFactors, padded(this.count), packed.offset);
  }

  private factorsAt(term: number): number {
    return this.room.factors.offset + term * padded(this.count) * DOUBLE_BYTES;
  }

  private copyToStrip(column: number): void {
    const { loops, cells, strip } = this.room;
    const from = cells.offset + column * this.height * DOUBLE_BYTES;
    loops.setScaled(strip.offset + column * SAMPLED_ROWS * DOUBLE_BYTES, SAMPLED_ROWS, from, 1);
  }
}
