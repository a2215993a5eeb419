import * as z from "zod";
import { countPerfect, isHopeless, SHUFFLED_SPLITS, tallySet } from "../../discriminant/method1/count-perfect.ts";
import { drawTrainingSamples } from "../../discriminant/method1/draws.ts";
import { wholeSplit } from "../../discriminant/splits/whole-split.ts";
import type { Design } from "../../methods/statistics/design.ts";
import { shuffleLabels } from "../../methods/statistics/exchanges.ts";
import { seededRandom } from "../../numerics/random.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { readDesign } from "../../tasks/read-design.ts";
import { defineTask } from "../../tasks/task.ts";
import { drawOptions } from "../cv/tables.ts";
import { batchParams } from "../cv/tasks.ts";
import { splitParams, splitTask, type1Sets } from "../split/task.ts";
import { SEEDS, SHUFFLED_SPLIT } from "./tables.ts";

/** With the run's own seed, five. */
const FURTHER_SEEDS = [1, 2, 3, 4];

/** How many sets of a batch have M2 = 0 under further seeds of Method1. */
export const seedsTask = defineTask({
  name: "seeds",
  version: 1,
  reads: [splitTask],
  params: batchParams,
  result: SEEDS.sm.codec,
  async compute(params, context) {
    const sets = (await type1Sets(context, params)).slice(params.first, params.end);
    const array = await loadArray(context, params.array);
    const seeds = FURTHER_SEEDS.map((step) => params.seed + step);
    const draws = seeds.map((seed) => drawTrainingSamples(array.y, params.folds, seed));
    return countPerfect(array, sets, draws).map((perfect, index) => ({ seed: seeds[index], perfect }));
  },
});

/** LSD1 or LSD2 under one shuffle of the labels, with the same samples and shortcuts as the real count. */
export const shuffledSplitTask = defineTask({
  name: "shuffled-split",
  version: 4,
  params: splitParams.safeExtend({
    ...drawOptions,
    ...arrayRefSchema.pick({ fullArray: true, patients: true, batches: true }).shape,
    shuffle: z.int(),
  }),
  result: SHUFFLED_SPLIT.sm.codec,
  async compute(params, context, checkpoint) {
    const { kind, loops, maxSets, bgsInSm, seed } = params;
    const real = await loadArray(context, params.array);
    const { design } = await readDesign(context.store, params, params.array);
    const shuffle = (within: Design): Int8Array[] =>
      shuffleLabels(real.y, within, SHUFFLED_SPLITS, seededRandom(seed, "shuffles"));
    // Blocks that are the classes allow no shuffle.
    const labellings = shuffle(design).length > 0 ? shuffle(design) : shuffle({ units: design.units });
    const array = { ...real, y: labellings[params.shuffle % labellings.length] };
    const draws = drawTrainingSamples(array.y, params.folds, seed);
    const sms = bgsInSm === undefined ? undefined : await wholeSplit(array, { kind: "sm", loops, maxSets: bgsInSm });
    const genes = sms && (sms[(bgsInSm ?? 0) - 1] ?? []);

    const { perfect = 0, excess = 0, found = [] } = (await checkpoint.load()) ?? {};
    const tally = { perfect, excess };
    const onSet = (set: number[]): void => tallySet(tally, array, set, draws);
    const isEnough = (): boolean => isHopeless(tally, draws);
    async function save(sets: number[][]): Promise<void> {
      context.progress(sets.flat().length / array.genes);
      await checkpoint.save({ sets: sets.length, ...tally, found: sets });
    }
    const sets = await wholeSplit(array, { kind, loops, maxSets, genes, onSet, isEnough }, { found, save });
    return { sets: sets.length, perfect: tally.perfect, isCutShort: isEnough(), found: [] };
  },
});
