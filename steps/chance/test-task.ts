import { levelSamples } from "../../methods/preparation/level-samples.ts";
import { exchangesOf } from "../../methods/statistics/exchanges.ts";
import { codeOutcome } from "../../methods/verdict/code-outcome.ts";
import { permutationTest } from "../../methods/verdict/permutation-test.ts";
import { toDigits } from "../../numerics/rounding.ts";
import { evenlySpaced } from "../../numerics/vectors.ts";
import { readMeasurements } from "../../store/array-values.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { readDesign } from "../../tasks/read-design.ts";
import { defineTask } from "../../tasks/task.ts";
import { PERMUTATION_TEST, testOptions } from "./tables.ts";

/** Enough for a histogram. */
const SHUFFLES_KEPT = 999;

/** It takes the full array: setting awkward samples aside must not earn a lower p. */
export const permutationTask = defineTask({
  name: "permutation-test",
  version: 4,
  params: arrayRefSchema.pick({ fullArray: true, assay: true, patients: true, batches: true }).extend(testOptions),
  result: PERMUTATION_TEST.codec,
  async compute(params, { store }) {
    const { outcome, design } = await readDesign(store, params);
    const { labels, coding } = codeOutcome(outcome, design);
    const exchanges = exchangesOf(labels, design);
    const levelled = levelSamples(await readMeasurements(store, params));
    const { p, statistic, shuffled } = permutationTest(levelled, exchanges, { ...params, coding });
    const brief = (value: number): number => toDigits(value, 5);
    return {
      p,
      leastP: Math.max(exchanges.leastP, params.shuffles === undefined ? 0 : 1 / (1 + params.shuffles)),
      shuffles: shuffled.length,
      statistic: brief(statistic),
      shuffled: (params.shuffles === undefined ? evenlySpaced(shuffled, SHUFFLES_KEPT) : shuffled).map(brief),
    };
  },
});
