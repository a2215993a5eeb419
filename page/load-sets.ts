import { range } from "d3-array";
import type { Matrix, TwoClassArray } from "../numerics/matrix.ts";
import { fromBase64, loadBytes, loadJson } from "./load.ts";
import type { OpenedArray } from "./opened-array.ts";
import { genesPerChunk, type ListedSet, paths, SETS_PER_CHUNK, type SetDetails } from "./payloads.ts";
import { restoreGene } from "./quantise.ts";

export type LoadedSet = Omit<SetDetails, "genes" | "coefficients" | "scores"> & {
  genes: number[];
  coefficients: Float64Array;
  scores: Float32Array;
};

/** `index` is the set's place among all of the array's sets. */
export async function loadSet({ array: { name }, sets }: OpenedArray, index: number): Promise<LoadedSet> {
  const chunk = await loadJson<SetDetails[]>(paths.sets(name, Math.floor(index / SETS_PER_CHUNK)), name);
  const { coefficients, scores, ...details } = chunk[index % SETS_PER_CHUNK];
  return {
    ...details,
    genes: details.genes ?? sets[index].genes,
    coefficients: new Float64Array(fromBase64(coefficients).buffer),
    scores: new Float32Array(fromBase64(scores).buffer),
  };
}

/** The first `count` columns of the signal data. */
export async function loadSignal(opened: OpenedArray, count: number): Promise<Matrix> {
  const sets = await Promise.all(range(count).map((index) => loadSet(opened, index)));
  const values = Float64Array.from(sets.flatMap(({ scores }) => [...scores]));
  return { samples: opened.samples.length, genes: count, values };
}

/** Some genes' values, put together from each class's chunks. */
export async function loadValues({ array, samples, values: ids }: OpenedArray, genes: number[]): Promise<Matrix> {
  const values = new Float64Array(samples.length * genes.length);
  const reads = ids.flatMap((id, label) => {
    const rows = range(samples.length).filter((sample) => samples[sample].label === label);
    const step = genesPerChunk(rows.length);
    return genes.map(async (gene, column) => {
      const { buffer } = await loadBytes(paths.values(id, Math.floor(gene / step)), array.name);
      for (const [row, value] of restoreGene(buffer, rows.length, gene % step).entries()) {
        values[column * samples.length + rows[row]] = value;
      }
    });
  });
  await Promise.all(reads);
  return { samples: samples.length, genes: genes.length, values };
}

export function withClasses({ samples }: OpenedArray, matrix: Matrix): TwoClassArray {
  return { ...matrix, y: Int8Array.from(samples, ({ label }) => (label === 0 ? 1 : -1)) };
}

/** What each part of a set's view is given. */
export interface SetProps {
  opened: OpenedArray;
  listed: ListedSet;
  details: LoadedSet;
  /** How the names of its downloads begin. */
  file: string;
}
