import { InputError } from "./input-error.ts";
import { count } from "./wording.ts";

const MB = 1e6;

/** The largest input that is read. docs/inputs.md states the same figures. */
export const LIMITS = {
  samples: 20_000,
  genes: 1_000_000,
  /** 2 GB of doubles: the matrix is stored as one Arrow buffer, which must stay under 2 GiB. */
  values: 260_000_000,
  /** The rows of an h5ad file. Their donors and types are held in memory, and so are their sums. */
  cells: 10_000_000,
  sums: 260_000_000,
  /** Pairings grow with the square of the classes: 50 give 1,225 arrays. */
  classes: 50,
  /** Columns or rows that describe the samples. */
  fields: 1000,
  /** A sample sheet is held as text. */
  sheetCells: 5_000_000,
  /** Each signature is scored in every array. */
  signatures: 500,
  signatureCells: 200_000,
  nameLength: 1000,
  /** Squares and sums of squares of values this large are still finite. */
  magnitude: 1e100,
  lines: 2_500_000,
  lineLength: 32 * MB,
  textBytes: 10_000 * MB,
  /** Arrow and xlsx files are held in memory whole. */
  arrowBytes: 2000 * MB,
  xlsxBytes: 400 * MB,
  xlsxCells: 10_000_000,
  /** Expression tables compress 2 to 50 times. Far beyond that, a small file would keep the reader busy for long. */
  expansion: 200,
  expansionFreeBytes: 250 * MB,
  /** Stepwise selection's time grows with the cube of the classes, and the SVM's faster than the samples. */
  diagnosedClasses: 12,
  diagnosedSamples: 5000,
  comparedSamples: 5000,
  /** Subsets of variables, and those times the folds: all their fits are held in memory at once. */
  models: 10_000,
  modelFits: 1_000_000,
};

/** For a sum of one donor's cells of one type, as in muscat (Crowell et al. 2020). With fewer it is mostly zeros. */
export const FEWEST_CELLS = 10;

export function checkLimit(found: number, limit: number, what: string): void {
  if (found > limit) throw new InputError(`it has more than ${count(limit)} ${what}, which is the limit.`);
}

export function checkBytes(found: number, limit: number, what: string): void {
  checkLimit(found / MB, limit / MB, `MB of ${what}`);
}

export function checkShape(samples: number, genes: number): void {
  checkLimit(samples, LIMITS.samples, "samples");
  checkLimit(genes, LIMITS.genes, "genes");
  checkLimit(samples * genes, LIMITS.values, "values");
}

export function checkExpansion(unpacked: number, packed: number): void {
  if (unpacked > LIMITS.expansionFreeBytes && unpacked > LIMITS.expansion * packed) {
    throw new InputError(`it unpacks to more than ${LIMITS.expansion} times its size, which is the limit.`);
  }
}
