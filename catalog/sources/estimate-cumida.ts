import type { CumidaDataset } from "./cumida-datasets.ts";

/** Breast_GSE45827.csv has 151 × 54,675 values in about 140 MB. */
const BYTES_PER_VALUE = 17;

export interface CumidaEstimate {
  pairings: number;
  bytes: number;
  /** Of one core. */
  seconds: number;
}

/** The list has no class sizes, so they are taken to be equal. `chosen` counts the classes that an entry names. */
export function estimateCumida(
  dataset: CumidaDataset,
  secondsFor: (sampleCount: number) => number,
  chosen = dataset.classes,
): CumidaEstimate {
  const { samples, genes, classes } = dataset;
  const pairings = (chosen * (chosen - 1)) / 2;
  const work = secondsFor((2 * samples) / classes);
  return { pairings, bytes: BYTES_PER_VALUE * samples * genes, seconds: pairings * work };
}
