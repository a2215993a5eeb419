import * as z from "zod";
import { loadArray } from "../../activities/runtime/load-array.ts";
import { readDesign } from "../../activities/runtime/read-design.ts";
import { defineTask } from "../../activities/runtime/task.ts";
import { drawTrainingSamples } from "../../discriminant/draws.ts";
import { continueSplit } from "../../discriminant/split.ts";
import { countPerfect } from "../../discriminant/validation/count-perfect.ts";
import { SHUFFLED_SPLITS, shuffleLabels } from "../../discriminant/validation/shuffle-labels.ts";
import { wholeSplit } from "../../discriminant/validation/whole-split.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { drawOptions } from "../cv/tables.ts";
import { splitParams, splitTask, type1Sets } from "../split/task.ts";
import { SEEDS, SHUFFLED_SPLIT } from "./tables.ts";

/** With the run's own seed, five. */
const FURTHER_SEEDS = [1, 2, 3, 4];

const countParams = splitParams.safeExtend(drawOptions);

/** LSD1 or LSD2 under further seeds of Method1. */
export const seedsTask = defineTask({
  name: "seeds",
  version: 1,
  reads: [splitTask],
  params: countParams,
  result: SEEDS.sm.codec,
  async compute(params, context) {
    const sets = (await type1Sets(context, params)).map(({ genes }) => genes);
    const array = await loadArray(context, params.array);
    const seeds = FURTHER_SEEDS.map((step) => params.seed + step);
    const draws = seeds.map((seed) => drawTrainingSamples(array.y, params.folds, seed));
    return countPerfect(array, sets, draws).map((perfect, index) => ({ seed: seeds[index], perfect }));
  },
});

/** LSD1 or LSD2 under one shuffle of the labels, with the same samples and shortcuts as the real count. */
export const shuffledSplitTask = defineTask({
  name: "shuffled-split",
  version: 2,
  params: countParams.safeExtend({
    ...arrayRefSchema.pick({ fullArray: true, patients: true }).shape,
    shuffle: z.int(),
  }),
  result: SHUFFLED_SPLIT.sm.codec,
  async compute(params, context, checkpoint) {
    const { kind, loops, maxSets, bgsInSm, seed } = params;
    const real = await loadArray(context, params.array);
    const { patients } = await readDesign(context.store, params, params.array);
    const labellings = shuffleLabels(real.y, patients, SHUFFLED_SPLITS, seed);
    const array = { ...real, y: labellings[params.shuffle % labellings.length] };
    const draws = drawTrainingSamples(array.y, params.folds, seed);
    const sms = bgsInSm === undefined ? undefined : await wholeSplit(array, { kind: "sm", loops, maxSets: bgsInSm });
    const genes = sms && (sms[(bgsInSm ?? 0) - 1] ?? []);

    let { perfect, found } = (await checkpoint.load()) ?? { perfect: 0, found: [] };
    for (;;) {
      const { sets, finished } = await continueSplit(array, { kind, loops, maxSets, genes }, found);
      perfect += countPerfect(array, sets, [draws])[0];
      found = [...found, ...sets];
      if (finished) return { sets: found.length, perfect, found: [] };
      context.progress(found.flat().length / array.genes);
      await checkpoint.save({ sets: found.length, perfect, found });
    }
  },
});
