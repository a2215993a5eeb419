import { DOUBLE_BYTES, padded, workspace } from "./simd.ts";

const roomFor = (cells: number, count: number) => workspace({ cells: ["f64", cells], products: ["f64", count] });

/** A workspace takes longer to make than a fold's search, so one serves them all, with the columns last asked about. */
let room: ReturnType<typeof roomFor> | undefined;
let held: readonly Float64Array[] | undefined;

/** The dot product of each of some equally long columns with one of them. The next call overwrites the result. */
export function productsWith(columns: readonly Float64Array[], one: number): Float64Array {
  const height = padded(columns[one].length);
  if (!room || held !== columns) {
    const size = height * columns.length;
    if (!room || room.cells.length < size || room.products.length < columns.length)
      room = roomFor(2 * size, 2 * columns.length);
    room.cells.fill(0, 0, size);
    for (let place = 0; place < columns.length; place++) room.cells.set(columns[place], place * height);
    held = columns;
  }
  const { loops, cells, products } = room;
  loops.dots(cells.offset, height, columns.length, cells.offset + one * height * DOUBLE_BYTES, products.offset);
  return products;
}
