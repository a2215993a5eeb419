import { seededRandom } from "../../numerics/random.ts";

/** Method1's training samples: `folds` copies of each class, shuffled and cut up. For each fold, each sample's count. */
export function drawTrainingSamples(y: Int8Array, folds: number, seed: number): number[][] {
  const random = seededRandom(seed, "method1");
  const draws = Array.from({ length: folds }, () => new Array<number>(y.length).fill(0));
  for (const label of [1, -1]) {
    const members = [...y.keys()].filter((sample) => y[sample] === label);
    const copies = random.shuffled(draws.flatMap(() => members));
    for (const [place, sample] of copies.entries()) draws[Math.floor(place / members.length)][sample]++;
  }
  return draws;
}
