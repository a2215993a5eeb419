import type { Matrix } from "../numerics/matrix.ts";

// A run of genes in some samples: each gene's centre and step as 32-bit floats, then its values as 16-bit steps.
// One class at a time, so that a gene that is huge in one class keeps its detail in the others.

const GREATEST_STEPS = 32767;
const HEAD_BYTES = 8;

/** Keeps each value to 1 part in 100,000 of its gene's range in these samples. `end` is not included. */
export function quantise(matrix: Matrix, samples: readonly number[], first: number, end: number): Uint8Array {
  const { values } = matrix;
  const genes = end - first;
  const count = samples.length;
  const buffer = new ArrayBuffer(genes * (HEAD_BYTES + 2 * count));
  const heads = new Float32Array(buffer, 0, 2 * genes);
  const steps = new Int16Array(buffer, genes * HEAD_BYTES);
  for (let column = 0; column < genes; column++) {
    const start = (first + column) * matrix.samples;
    let least = Number.POSITIVE_INFINITY;
    let greatest = Number.NEGATIVE_INFINITY;
    for (let row = 0; row < count; row++) {
      const value = values[start + samples[row]];
      if (value < least) least = value;
      if (value > greatest) greatest = value;
    }
    const centre = Math.fround((least + greatest) / 2);
    const step = Math.fround(Math.max(greatest - centre, centre - least) / GREATEST_STEPS);
    heads[2 * column] = centre;
    heads[2 * column + 1] = step;
    if (step === 0) continue;
    for (let row = 0; row < count; row++) {
      steps[column * count + row] = Math.floor((values[start + samples[row]] - centre) / step + 0.5);
    }
  }
  return new Uint8Array(buffer);
}

/** One gene's values, from what `quantise` made of `count` samples. */
export function restoreGene(buffer: ArrayBufferLike, count: number, column: number): number[] {
  const genes = buffer.byteLength / (HEAD_BYTES + 2 * count);
  const [centre, step] = new Float32Array(buffer, column * HEAD_BYTES, 2);
  const steps = new Int16Array(buffer, genes * HEAD_BYTES + 2 * column * count, count);
  return Array.from(steps, (steps) => centre + steps * step);
}
