import { DOUBLE_BYTES, type Loops, type Placed } from "./simd.ts";

/** This many pivots are applied in one product, which reads and writes each cell once. `subtractProduct` relies on it. */
const PANEL = 32;
/** Columns' lengths over this many rows choose pivots nearly as well as their full lengths do. */
export const SAMPLED_ROWS = 40;

type Doubles = Placed<Float64Array>;
type Part = "panel" | "factors" | "strip" | "panelRow" | "corrections";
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
      panelRow: ["f64", PANEL],
      corrections: ["f64", width],
    };
  }

  constructor(room: Room, height: number) {
    this.room = room;
    this.height = height;
  }

  /** For the first `count` columns, until `flush`. The matrix has at least `SAMPLED_ROWS` rows. */
  begin(count: number): void {
    const { loops, cells, strip, factors } = this.room;
    this.count = count;
    this.depth = 0;
    factors.fill(0, 0, count * PANEL);
    for (let column = 0; column < count; column++) {
      const from = cells.offset + column * this.height * DOUBLE_BYTES;
      loops.setScaled(strip.offset + column * SAMPLED_ROWS * DOUBLE_BYTES, SAMPLED_ROWS, from, 1);
    }
  }

  /** Makes a column's cells true. */
  settle(column: number): void {
    const { loops, cells, panel, factors } = this.room;
    const at = cells.offset + column * this.height * DOUBLE_BYTES;
    loops.subtractProduct(at, this.height, 1, panel.offset, this.depth, factors.offset + column * PANEL * DOUBLE_BYTES);
    for (let term = 0; term < this.depth; term++) factors[column * PANEL + term] = 0;
  }

  /** Makes a copy of a row's cells true. */
  correct(row: number, rowCells: Doubles): void {
    const { loops, panel, factors, panelRow, corrections } = this.room;
    loops.copyRow(panel.offset, this.height, PANEL, row, panelRow.offset);
    loops.dots(factors.offset, PANEL, this.count, panelRow.offset, corrections.offset);
    for (let column = 0; column < this.count; column++) rowCells[column] -= corrections[column];
  }

  /** A Jordan exchange of a row, of which `rowCells` is a true copy, and a settled column. */
  exchange(row: number, column: number, rowCells: Doubles): void {
    const { height, count, depth } = this;
    const { loops, cells, panel, factors, strip } = this.room;
    const inverse = 1 / cells[column * height + row];
    const pivots = cells.offset + column * height * DOUBLE_BYTES;
    for (let term = 0; term < depth; term++) panel[term * height + row] = 0;
    for (let other = 0; other < count; other++) {
      cells[other * height + row] = 0;
      factors[other * PANEL + depth] = rowCells[other];
    }
    factors[column * PANEL + depth] = 0;
    cells[column * height + row] = 1;
    loops.setScaled(pivots, height, pivots, inverse);
    loops.setScaled(panel.offset + depth * height * DOUBLE_BYTES, height, pivots, 1);

    if (row < SAMPLED_ROWS) for (let other = 0; other < count; other++) strip[other * SAMPLED_ROWS + row] = 0;
    loops.addOuter(strip.offset, SAMPLED_ROWS, count, pivots, rowCells.offset, -1);
    loops.setScaled(strip.offset + column * SAMPLED_ROWS * DOUBLE_BYTES, SAMPLED_ROWS, pivots, 1);
    if (++this.depth === PANEL) this.flush();
  }

  /** Makes every cell true. */
  flush(): void {
    const { loops, cells, panel, factors } = this.room;
    if (this.depth === 0) return;
    loops.subtractProduct(cells.offset, this.height, this.count, panel.offset, this.depth, factors.offset);
    factors.fill(0, 0, this.count * PANEL);
    this.depth = 0;
  }
}
