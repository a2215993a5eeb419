import { least, sum } from "d3-array";
import type { Random } from "../../numerics/random.ts";
import { isPaired, type Patient } from "./patients.ts";

/**
 * Each fold's samples, for any number of classes, with every patient in one fold. There are fewer folds than `count`
 * where there are fewer patients.
 */
export function stratifiedFolds(patients: readonly Patient[], count: number, random: Random): number[][] {
  const folds = Array.from({ length: Math.min(count, patients.length) }, () => ({
    samples: [] as number[],
    classSizes: new Map<number, number>(),
  }));
  // The patients who are hardest to fit in go first; each joins the fold that has least of their classes.
  const inOrder = random
    .shuffled(patients)
    .sort((a, b) => Number(isPaired(b)) - Number(isPaired(a)) || b.samples.length - a.samples.length);
  for (const { samples, labels } of inOrder) {
    const overlap = (fold: (typeof folds)[number]): number => sum(labels, (label) => fold.classSizes.get(label));
    const fold = least(folds, (a, b) => overlap(a) - overlap(b) || a.samples.length - b.samples.length) ?? folds[0];
    fold.samples.push(...samples);
    for (const label of labels) fold.classSizes.set(label, (fold.classSizes.get(label) ?? 0) + 1);
  }
  return folds.map(({ samples }) => samples.sort((a, b) => a - b));
}
