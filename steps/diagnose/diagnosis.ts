import { range } from "d3-array";
import type * as z from "zod";
import { CLASSIFIERS } from "../../discriminant/consensus/classifiers.ts";
import type { Answer } from "../../discriminant/consensus/consensus.ts";
import { classSizes } from "../../methods/statistics/regression/class-labels.ts";
import { keys } from "../../store/keys.ts";
import { readMatrix } from "../../store/read-matrix.ts";
import { arrayRefSchema, selectionCodec } from "../../store/tables/array.ts";
import { defineTask, need } from "../../tasks/task.ts";
import { designOf, diagnosisFoldsTask, foldBatches, foldParams } from "./folds.ts";
import { consensusModelTask } from "./model.ts";
import { classifierPerformance } from "./performance.ts";
import { DIAGNOSIS } from "./tables.ts";

const diagnosisParams = foldParams.extend(arrayRefSchema.pick({ preselected: true }).shape);

export const diagnosisTask = defineTask({
  name: "diagnosis",
  version: 3,
  reads: [diagnosisFoldsTask, consensusModelTask],
  params: diagnosisParams,
  result: DIAGNOSIS.codec,
  async compute(params, context) {
    const { labels, matrix } = await context.store.read(keys.selection(params.fullArray), selectionCodec);
    const outcome = { labels: Int32Array.from(labels), classes: params.classes.length };
    const design = await designOf(params, context);
    const answers = CLASSIFIERS.map(() => range(params.repeats).map((): Answer[] => []));
    for (const batch of foldBatches(params)) {
      for (const fold of await need(context, diagnosisFoldsTask, batch)) {
        for (const answer of fold.answers) {
          answers[CLASSIFIERS.indexOf(answer.classifier)][fold.repeat][answer.sample] = answer;
        }
      }
    }
    const classifiers = CLASSIFIERS.map((classifier, index) => ({
      classifier,
      ...classifierPerformance(answers[index], outcome, design),
    }));
    const guessing = (100 * Math.max(...classSizes(outcome))) / labels.length;
    const circle = chosenOnAllSamples(params, (await readMatrix(context.store, matrix)).geneIds());
    const [first] = (await need(context, consensusModelTask, params)).features;
    const notes = [
      circle && `The accuracy is optimistic: ${circle} chosen on all samples, those held out included.`,
      first.round === 0 && "No feature is significant, so the model rests on the best one alone.",
      classifiers[0].accuracy.lower <= guessing &&
        "The consensus is not clearly more accurate than naming the largest class.",
      !params.patients && "Samples were assumed independent. If some share a patient, give --patient.",
    ].filter((note) => typeof note === "string");
    return { classifiers, guessing, optimistic: circle !== undefined, notes };
  },
});

function chosenOnAllSamples(
  { smGenes, signalData, preselected }: z.infer<typeof diagnosisParams>,
  features: string[],
): string | undefined {
  // An export's signal.csv, given as the table, names its columns so.
  if (signalData || features.every((name) => /^SM\d+$/.test(name)))
    return "the signal data's genes and coefficients were";
  if (smGenes !== undefined) return `the genes of SM ${smGenes} were`;
  return preselected ? "the table's genes were" : undefined;
}
