import { attribute, Dataset, type Group, malformed, readNumbers, vector } from "./open-hdf5.ts";

/** 16 MB as doubles. */
const VALUES_AT_ONCE = 1 << 21;
const VALUES_PROBED = 1 << 17;

/** A matrix with a row for each cell or sample, dense or sparse, that is never held whole. */
export interface StoredMatrix {
  rows: number;
  genes: number;
  /** Some of the values that are stored. */
  probe: Float64Array;
  zeroShare: number;
  /** Adds each row to its sum; a row without one is passed over. `inspect` is shown every value that is read. */
  addTo(sumOf: (Float64Array | undefined)[], inspect: (values: Float64Array) => void): void;
}

export function openMatrix(stored: Group | Dataset): StoredMatrix {
  const shape = stored instanceof Dataset ? stored.shape : attribute(stored, "shape");
  if (!Array.isArray(shape) || shape.length !== 2 || !shape.every((size) => Number.isInteger(size) && size > 0)) {
    throw malformed(stored.path, "is not a matrix with rows and columns");
  }
  return stored instanceof Dataset ? dense(stored, shape[0], shape[1]) : sparse(stored, shape[0], shape[1]);
}

/** A read that is a whole number of chunks unpacks none of them twice. */
const inChunks = (wanted: number, chunk = 1): number => Math.max(1, Math.floor(wanted / chunk)) * chunk;

function dense(array: Dataset, rows: number, genes: number): StoredMatrix {
  const [chunkRows, chunkGenes] = array.metadata.chunks ?? [];
  const height = inChunks(VALUES_AT_ONCE / genes, chunkRows);
  const width = inChunks(VALUES_AT_ONCE / Math.min(height, rows), chunkGenes);
  const probe = readNumbers(array, [0, Math.ceil(VALUES_PROBED / genes)], [0, VALUES_PROBED]);
  return {
    rows,
    genes,
    probe,
    zeroShare: probe.filter((value) => value === 0).length / probe.length,
    addTo(sumOf, inspect) {
      for (let top = 0; top < rows; top += height) {
        for (let left = 0; left < genes; left += width) {
          const [bottom, right] = [Math.min(rows, top + height), Math.min(genes, left + width)];
          const values = readNumbers(array, [top, bottom], [left, right]);
          inspect(values);
          for (let row = top; row < bottom; row++) {
            const [sum, start] = [sumOf[row], (row - top) * (right - left) - left];
            if (sum) for (let gene = left; gene < right; gene++) sum[gene] += values[start + gene];
          }
        }
      }
    },
  };
}

/** Compressed by rows (CSR) or by columns (CSC): `starts` says where each such line begins among the values. */
function sparse(group: Group, rows: number, genes: number): StoredMatrix {
  const encoding = attribute(group, "encoding-type");
  if (encoding !== "csr_matrix" && encoding !== "csc_matrix") throw malformed(group.path, "is neither CSR nor CSC");
  const byRow = encoding === "csr_matrix";
  const [lines, across] = byRow ? [rows, genes] : [genes, rows];
  const data = vector(group, "data");
  const [stored] = data.shape;
  const [indices, pointers] = [vector(group, "indices", stored), vector(group, "indptr", lines + 1)];
  const step = inChunks(VALUES_AT_ONCE, data.metadata.chunks?.[0]);
  return {
    rows,
    genes,
    probe: readNumbers(data, [0, Math.min(stored, VALUES_PROBED)]),
    zeroShare: 1 - stored / (rows * genes),
    addTo(sumOf, inspect) {
      const starts = readNumbers(pointers, [0, lines + 1]);
      const isRising = starts.every((start, line) => (line === 0 ? start === 0 : start >= starts[line - 1]));
      if (!isRising || starts[lines] !== stored) throw malformed(pointers.path, "does not fit the values");
      for (let first = 0, line = 0; first < stored; first += step) {
        const end = Math.min(stored, first + step);
        const [values, places] = [data, indices].map((array) => readNumbers(array, [first, end]));
        inspect(values);
        for (let at = 0; at < values.length; at++) {
          while (starts[line + 1] <= first + at) line++;
          const place = places[at] >>> 0;
          if (place !== places[at] || place >= across) throw malformed(indices.path, "points outside the matrix");
          const sum = sumOf[byRow ? line : place];
          if (sum) sum[byRow ? place : line] += values[at];
        }
      }
    },
  };
}
