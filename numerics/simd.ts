import { LOOPS_BASE64 } from "./generated/loops.ts";

/** The byte offset of an array in its workspace. */
type At = number;

/** The loops in assembly/. A matrix is stored column by column, and its height comes from `padded`. */
export interface Loops {
  /** out = Σ weights[t] · column columns[t]. */
  combine(matrix: At, height: number, columns: At, weights: At, count: number, out: At): void;
  dot(left: At, right: At, height: number): number;
  /** out[j] = column j · vector. */
  dots(matrix: At, height: number, count: number, vector: At, out: At): void;
  /** The same for some columns, of any height. */
  dotsOf(matrix: At, height: number, columns: At, count: number, vector: At, out: At): void;
  /** target = scale · vector. */
  setScaled(target: At, height: number, vector: At, scale: number): void;
  /** target += scale · vector. */
  addScaled(target: At, height: number, vector: At, scale: number): void;
  /** column j += scale · factors[j] · vector. */
  addOuter(matrix: At, height: number, count: number, vector: At, factors: At, scale: number): void;
  /** column j -= Σ factors[t · width + j] · the panel's column t. `packed` is scratch for (height + 4) · depth cells. */
  subtractProduct(
    matrix: At,
    height: number,
    count: number,
    panel: At,
    depth: number,
    factors: At,
    width: number,
    packed: At,
  ): void;
  copyRow(matrix: At, height: number, count: number, row: number, out: At): void;
  /** A Jordan exchange of a row, of which `rowCells` is a copy, and a column. */
  exchange(matrix: At, height: number, count: number, row: number, column: number, rowCells: At): void;
  /** Each row's squared length over the first `count` columns. */
  rowLengths(matrix: At, height: number, count: number, out: At): void;

  /** These four work on the arrays of a `BoundedValues`, which lie `gap` bytes apart, and are described there. */
  steepestOutlier(
    matrix: At,
    height: number,
    sampled: number,
    count: number,
    bounded: At,
    gap: number,
    tolerance: number,
  ): number;
  openDots(matrix: At, height: number, count: number, vector: At, bounded: At, gap: number): void;
  worstOutlier(bounded: At, gap: number, count: number, tolerance: number): number;
  nearestBound(
    bounded: At,
    gap: number,
    count: number,
    rates: At,
    sign: number,
    leastRate: number,
    slack: number,
  ): number;

  /**
   * The lasso's coordinate descent in single precision, with a height that is a multiple of 16. Each gene of `order`
   * moves by step · (gene · residuals), and then towards 0 by threshold · cost.
   */
  sweepGenes(
    genes: At,
    height: number,
    order: At,
    count: number,
    coefficients: At,
    costs: At,
    residuals: At,
    step: number,
    threshold: number,
  ): void;

  /** |gene · weights| for each gene of a `GenePool`'s blocks, and for each block the peak of every fourth score. */
  scoreBlocks(matrix: At, pairs: number, blocks: number, weights: At, scores: At, peaks: At): void;
  countAtLeast(values: At, count: number, cutoff: number): number;
  /** Lists the slots whose scores reach the cutoff, with those scores, and returns how many there are. */
  collectAtLeast(scores: At, peaks: At, blocks: number, cutoff: number, slots: At, kept: At): number;

  /** `weightedMoments` of gene-products.ts, for columns of any height. */
  weightedMoments(
    matrix: At,
    height: number,
    columns: At,
    count: number,
    weights: At,
    products: At,
    origin: number,
    out: At,
  ): void;

  /** In place. It is NaN for all but positive, finite numbers. */
  takeLog2(values: At, count: number): void;

  /** For the permutation test: methods/verdict/label-norms.ts describes the arrays. */
  addTileNorms(tile: At, tables: At, tableCount: number, rows: At, labellings: number, cut: number, norms: At): void;
}

/** The part of the WebAssembly global that we use: its types ship only with the DOM's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: Loops };
};

const ARRAY_TYPES = { f64: Float64Array, f32: Float32Array, i32: Int32Array, i16: Int16Array };
/** An array in a workspace. `offset` is its `byteOffset`, which takes as long to read as a loop takes to call. */
export type Placed<Values> = Values & { readonly offset: At };
type Arrays = {
  f64: Placed<Float64Array>;
  f32: Placed<Float32Array>;
  i32: Placed<Int32Array>;
  i16: Placed<Int16Array>;
};
type Layout = Record<string, readonly [type: keyof Arrays, length: number]>;
export type Workspace<L extends Layout> = { [Name in keyof L]: Arrays[L[Name][0]] } & { loops: Loops };

export const DOUBLE_BYTES = 8;
const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;
let compiled: object | undefined;

/** The loops take four doubles at a time. Cells past a column's end must hold zeros. */
export function padded(height: number): number {
  return (height + 3) & ~3;
}

/** Zeroed arrays in a memory of their own, which never grows, with the loops that work on it. */
export function workspace<const L extends Layout>(layout: L): Workspace<L> {
  let bytes = 0;
  const places = Object.entries(layout).map(([name, [type, length]]) => {
    const offset = bytes;
    bytes += Math.ceil((length * ARRAY_TYPES[type].BYTES_PER_ELEMENT) / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    return { name, type, length, offset };
  });
  const pages = Math.ceil(bytes / PAGE_BYTES);
  // Without a maximum it would reserve 4 GB of addresses, which counts under `ulimit -v`.
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  compiled ??= new WebAssembly.Module(Buffer.from(LOOPS_BASE64, "base64"));
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  const arrays = places.map(({ name, type, length, offset }) => [
    name,
    Object.assign(new ARRAY_TYPES[type](memory.buffer, offset, length), { offset }),
  ]);
  return Object.fromEntries([...arrays, ["loops", exports]]);
}
