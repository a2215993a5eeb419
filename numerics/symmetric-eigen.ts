import { dot } from "./vectors.ts";

export interface Eigen {
  /** All of them, falling. */
  values: number[];
  /** The unit vector of the value at this place. Each costs only size² operations. */
  vector(place: number): Float64Array;
}

/** The QR method converges cubically, in about two steps a value. Only a NaN gets this far. */
const MOST_STEPS_EACH = 30;

/**
 * Of a symmetric table, by reduction to tridiagonal form and implicit QR steps (Golub and Van Loan, section 8.3). The
 * reflections and rotations are kept as they are: multiplying them out is most of the work where few vectors are wanted.
 */
export function symmetricEigen(table: Float64Array, size: number): Eigen {
  const { diagonal, beside, reflectors } = tridiagonalise(table.slice(), size);
  const rotations = diagonalise(diagonal, beside);
  const order = [...diagonal.keys()].sort((first, second) => diagonal[second] - diagonal[first]);
  return {
    values: order.map((row) => diagonal[row]),
    vector(place) {
      const vector = new Float64Array(size);
      vector[order[place]] = 1;
      for (let at = rotations.length - 3; at >= 0; at -= 3) {
        const row = rotations[at] | 0;
        const upper = vector[row];
        vector[row] = rotations[at + 1] * upper - rotations[at + 2] * vector[row + 1];
        vector[row + 1] = rotations[at + 2] * upper + rotations[at + 1] * vector[row + 1];
      }
      for (const reflector of reflectors.toReversed()) {
        const tail = vector.subarray(size - reflector.length);
        const overlap = 2 * dot(reflector, tail);
        for (let row = 0; row < tail.length; row++) tail[row] -= overlap * reflector[row];
      }
      return vector;
    },
  };
}

/** In place. Each reflector is a unit vector over the last rows, and `beside[k]` joins rows k and k + 1. */
function tridiagonalise(cells: Float64Array, size: number) {
  const [diagonal, beside] = [new Float64Array(size), new Float64Array(size)];
  const reflectors: Float64Array[] = [];
  const roundingError = Number.EPSILON * Math.sqrt(dot(cells, cells));
  for (let step = 0; step < size; step++) {
    diagonal[step] = cells[step * size + step];
    const tailOf = (row: number): Float64Array => cells.subarray(row * size + step + 1, (row + 1) * size);
    const normal = tailOf(step);
    const length = Math.sqrt(dot(normal, normal));
    if (length <= roundingError) continue;
    beside[step] = normal[0] > 0 ? -length : length;
    normal[0] -= beside[step];
    const scale = Math.sqrt(dot(normal, normal));
    for (let row = 0; row < normal.length; row++) normal[row] /= scale;
    reflectors.push(normal);
    const image = normal.map((_, row) => 2 * dot(tailOf(step + 1 + row), normal));
    const along = dot(image, normal);
    for (let row = 0; row < image.length; row++) image[row] -= along * normal[row];
    for (let row = 0; row < image.length; row++) {
      const start = (step + 1 + row) * size + step + 1;
      const ofNormal = normal[row];
      const ofImage = image[row];
      for (let column = 0; column < image.length; column++)
        cells[start + column] -= ofNormal * image[column] + ofImage * normal[column];
    }
  }
  return { diagonal, beside, reflectors };
}

/** In place. Returns each rotation's upper row, cosine and sine in turn. */
function diagonalise(diagonal: Float64Array, beside: Float64Array): number[] {
  const rotations: number[] = [];
  const largest = diagonal.reduce((most, entry, row) => Math.max(most, Math.abs(entry) + Math.abs(beside[row])), 0);
  const isJoined = (row: number): boolean => Math.abs(beside[row]) > Number.EPSILON * largest;
  for (let last = diagonal.length - 1; last > 0; last--) {
    for (let step = 0; step < MOST_STEPS_EACH && isJoined(last - 1); step++) {
      let first = last - 1;
      while (first > 0 && isJoined(first - 1)) first--;
      // Wilkinson's shift: of the last two rows' values, the one nearer to the last entry.
      const half = (diagonal[last - 1] - diagonal[last]) / 2;
      const root = Math.hypot(half, beside[last - 1]);
      const shift = diagonal[last] - beside[last - 1] ** 2 / (half < 0 ? half - root : half + root);
      let kept = diagonal[first] - shift;
      let bulge = beside[first];
      for (let row = first; row < last; row++) {
        const length = Math.sqrt(kept * kept + bulge * bulge);
        const cosine = length > 0 ? kept / length : 1;
        const sine = length > 0 ? bulge / length : 0;
        if (row > first) beside[row - 1] = length;
        const mixed = (diagonal[row + 1] - diagonal[row]) * sine + 2 * cosine * beside[row];
        diagonal[row] += sine * mixed;
        diagonal[row + 1] -= sine * mixed;
        beside[row] = cosine * mixed - beside[row];
        kept = beside[row];
        bulge = sine * beside[row + 1];
        beside[row + 1] *= cosine;
        rotations.push(row, cosine, sine);
      }
    }
  }
  return rotations;
}
