import { binomial } from "../../methods/statistics/exchanges.ts";
import { isPaired, type Patient } from "../../methods/statistics/patients.ts";
import { seededRandom } from "../../numerics/random.ts";

/** How many shuffles of the labels are split, to show what LSD1 and LSD2 are by chance. */
export const SHUFFLED_SPLITS = 3;

/**
 * `count` labellings that differ from `y` and from each other, or all of them where there are fewer. A shorter list is
 * the start of a longer one.
 *
 * Patients of one class trade labels whole. A paired patient's two classes trade places, or stay. Either way,
 * replicates that shared a label still do: parting them would make every shuffle harder to separate than the truth.
 */
export function shuffleLabels(y: Int8Array, patients: readonly Patient[], count: number, seed: number): Int8Array[] {
  const random = seededRandom(seed, "shuffles");
  const paired = patients.filter(isPaired);
  const unpaired = patients.filter((patient) => !isPaired(patient));
  const labels = unpaired.map(({ samples }) => y[samples[0]]);
  const possible = binomial(labels.length, labels.filter((label) => label > 0).length) * 2 ** paired.length;

  const seen = new Set([y.join()]);
  const shuffles: Int8Array[] = [];
  while (shuffles.length < Math.min(count, possible - 1)) {
    const shuffle = y.slice();
    for (const [patient, label] of random.shuffled(labels).entries()) {
      for (const sample of unpaired[patient].samples) shuffle[sample] = label;
    }
    for (const { samples } of paired) if (random.below(2) === 1) for (const sample of samples) shuffle[sample] *= -1;
    const key = shuffle.join();
    if (!seen.has(key)) shuffles.push(shuffle);
    seen.add(key);
  }
  return shuffles;
}
