import { range } from "d3-array";
import type * as z from "zod";
import { InputError } from "../../catalog/input-error.ts";
import { quote } from "../../catalog/wording.ts";
import { CLASSIFIERS } from "../../discriminant/consensus/classifiers.ts";
import { testFold } from "../../discriminant/consensus/test-fold.ts";
import { comparableDesign, type Design, samplesOfClass, unitsOf } from "../../methods/statistics/design.ts";
import { cutIntoFolds } from "../../methods/statistics/folds.ts";
import { seededRandom } from "../../numerics/random.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import type { Context } from "../../tasks/context.ts";
import { readDesign } from "../../tasks/read-design.ts";
import { defineTask } from "../../tasks/task.ts";
import { splitTask } from "../split/task.ts";
import { inRanges, rangeShape } from "../units.ts";
import { loadTable } from "./load-table.ts";
import { modelParams } from "./model.ts";
import { allDiagnosisOptions, DIAGNOSIS_FOLDS, type DiagnosisFold } from "./tables.ts";

export const foldParams = modelParams
  .extend(allDiagnosisOptions.pick({ folds: true, repeats: true }).shape)
  .extend(arrayRefSchema.pick({ patients: true, batches: true, sampleCount: true }).shape);

export const diagnosisFoldsTask = defineTask({
  name: "diagnosis-folds",
  version: 2,
  reads: [splitTask],
  params: foldParams.extend(rangeShape),
  result: DIAGNOSIS_FOLDS.codec,
  async compute(params, context) {
    const table = await loadTable(params, context);
    const design = await designOf(params, context);
    const all = range(params.repeats).flatMap((repeat) => {
      const random = seededRandom(params.seed, `diagnosis ${repeat}`);
      const folds = cutIntoFolds(design, range(table.samples), (sample) => table.labels[sample], params.folds, random);
      return folds.map((heldOut, fold) => ({ repeat, fold, heldOut }));
    });
    const own = all.slice(params.first, params.end);
    const rows: DiagnosisFold[] = [];
    for (const { repeat, fold, heldOut } of own) {
      context.progress(rows.length / own.length);
      const training = range(table.samples).filter((sample) => !heldOut.includes(sample));
      const values = table.imputed ? await loadTable(params, context, training) : table;
      const { chosen, answers } = testFold(values, heldOut, params, `repeat ${repeat} fold ${fold}`);
      rows.push({
        repeat,
        fold,
        features: chosen.map(({ feature }) => feature),
        answers: heldOut.flatMap((sample, row) =>
          CLASSIFIERS.map((classifier) => ({ sample, classifier, ...answers[row][classifier] })),
        ),
      });
    }
    return rows;
  },
});

export async function designOf(params: z.infer<typeof foldParams>, { store }: Context): Promise<Design> {
  const {
    selection: { labels },
    design,
  } = await readDesign(store, params);
  const lone = params.classes.find((_, label) => unitsOf(design, samplesOfClass(labels, label)).length < 2);
  if (!lone) return comparableDesign(labels, design);
  throw new InputError(
    `All samples of ${quote(lone.name)} come from one patient, so none can be held out. ` +
      "Choose the other classes with --classes.",
  );
}

/** A fold takes a tenth of a second at least, and half a second on a microarray. */
const FOLDS_A_BATCH = 5;

export function foldBatches(params: z.infer<typeof foldParams>): z.infer<typeof diagnosisFoldsTask.params>[] {
  return inRanges(params, Math.min(params.folds, params.sampleCount) * params.repeats, FOLDS_A_BATCH);
}
