import { loadArray } from "../../activities/runtime/load-array.ts";
import { readDesign } from "../../activities/runtime/read-design.ts";
import { defineTask } from "../../activities/runtime/task.ts";
import { leastNormOf } from "../../discriminant/validation/least-norm.ts";
import { shuffleLabels } from "../../discriminant/validation/shuffle-labels.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { rangeShape } from "../units.ts";
import { NORM, SHUFFLED_NORMS, testOptions } from "./tables.ts";

/** The permutation test takes the full array: setting awkward samples aside must not earn a lower p. */
const testParams = arrayRefSchema.pick({ fullArray: true, patients: true });

/** The test's statistic for the real labels. */
export const normTask = defineTask({
  name: "norm",
  version: 2,
  params: testParams,
  result: NORM.codec,
  async compute(params, context) {
    const { y, patients } = await readDesign(context.store, params);
    return { norm: await leastNormOf(await loadArray(context, params.fullArray), patients)(y) };
  },
});

/** The statistic for one part of the shuffles. */
export const shufflesTask = defineTask({
  name: "shuffles",
  version: 2,
  params: testParams.extend({ ...testOptions, ...rangeShape }),
  result: SHUFFLED_NORMS.codec,
  async compute(params, context) {
    const array = await loadArray(context, params.fullArray);
    const { patients } = await readDesign(context.store, params);
    const labellings = shuffleLabels(array.y, patients, params.shuffles, params.seed).slice(params.first, params.end);
    const leastNorm = leastNormOf(array, patients);
    const rows = [];
    for (const y of labellings) {
      rows.push({ norm: await leastNorm(y) });
      context.progress(rows.length / labellings.length);
    }
    return rows;
  },
});
