import * as z from "zod";
import { InputError } from "../../catalog/input-error.ts";
import { describeGroups, fold } from "../../catalog/labels.ts";
import { LIMITS } from "../../catalog/limits.ts";
import type { Class } from "../../catalog/pairings.ts";
import { count } from "../../catalog/wording.ts";
import { csvIfAny } from "../../store/csv.ts";
import type { Reference } from "../methods-text.ts";
import { splitTask } from "../split/task.ts";
import { splitSeconds } from "../split-cost.ts";
import { defineStep, type Size } from "../step.ts";
import { unit } from "../units.ts";
import { diagnosisTask } from "./diagnosis.ts";
import { DIAGNOSIS_COLUMNS, diagnosisFiles, diagnosisRows } from "./files.ts";
import { diagnosisFoldsTask, foldBatches } from "./folds.ts";
import { consensusModelTask } from "./model.ts";
import { readDiagnosis } from "./read-diagnosis.ts";
import { allDiagnosisOptions, CONSENSUS_MODEL, DIAGNOSIS, DIAGNOSIS_FOLDS } from "./tables.ts";

const YANG_2008: Reference = [
  "Yang et al. 2008",
  "Yang JY, et al. (2008). A hybrid machine learning-based method for classifying the Cushing's Syndrome with comorbid adrenocortical lesions. BMC Genomics 9 (Suppl 1), S23.",
];

const SECONDS_PER_FOLD = 0.1;

export const diagnoseStep = defineStep({
  name: "diagnose",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "on request",
  needs: ({ smGenes, signalData }) => (smGenes !== undefined || signalData ? ["sm"] : []),
  objection: ({ smGenes, signalData }) =>
    smGenes !== undefined && signalData ? "Give --sm-genes or --signal-data, not both." : undefined,
  options: allDiagnosisOptions.shape,
  /** The consensus classifier's, in percent. */
  figures: { accuracy: z.number() },
  seconds: (size, { folds, repeats }) => splitSeconds(size) + SECONDS_PER_FOLD * folds * repeats,
  together: (classes, named, { ordered }) => (ordered ? inOrder(classes, named) : classes),
  check: checkSize,
  async units(job, find) {
    if (job.steps.includes("sm") && !(await find(splitTask, { ...job, kind: "sm" }))) return [];
    return [unit(consensusModelTask, job), ...foldBatches(job).map((batch) => unit(diagnosisFoldsTask, batch))];
  },
  async gather(job, { keep }) {
    await keep(CONSENSUS_MODEL, consensusModelTask, job);
    for (const batch of foldBatches(job)) await keep(DIAGNOSIS_FOLDS, diagnosisFoldsTask, batch);
    return { accuracy: (await keep(DIAGNOSIS, diagnosisTask, job)).classifiers[0].accuracy.value };
  },
  files: diagnosisFiles,
  async runFiles(results) {
    const diagnosis = await readDiagnosis(results);
    return csvIfAny("diagnosis.csv", diagnosis ? diagnosisRows(results.array.name, diagnosis) : [], DIAGNOSIS_COLUMNS);
  },
  async page(results) {
    const diagnosis = await readDiagnosis(results);
    return { diagnosis: diagnosis && { ...diagnosis, samples: undefined, folds: diagnosis.folds.length } };
  },
  methods: ({ options, cite }) => ({
    further: [
      `A consensus of three classifiers, adapted from a published design ${cite(YANG_2008)}, was assessed by stratified cross-validation (up to ${options.folds} folds, ${count(options.repeats, "repeat")}), with at most ${options.features} features screened inside each fold by ${options.ordered ? "ordinal" : "multinomial"} logistic regression.`,
      (options.signalData || options.smGenes !== undefined) &&
        `Its candidate features were ${options.signalData ? "the SMs' scores" : `the genes of SM ${options.smGenes}`}, chosen on all samples, so its accuracy is optimistic.`,
    ],
  }),
});

/** Never by the alphabet, which would put "high" before "low" and "medium". */
function inOrder(classes: Class[], named: string[] | undefined): Class[] {
  const place = ({ name }: Class): number => named?.map(fold).indexOf(fold(name)) ?? Number(name);
  if (classes.every((own) => Number.isFinite(place(own)))) {
    return classes.toSorted((first, second) => place(first) - place(second));
  }
  throw new InputError(
    `--ordered needs --classes with the classes in their order. They are ${describeGroups(classes)}.`,
  );
}

function checkSize({ sampleCount: samples, classCount }: Size & { classCount: number }): void {
  if (samples <= LIMITS.diagnosedSamples && classCount <= LIMITS.diagnosedClasses) return;
  throw new InputError(
    `There are ${count(samples, "sample")} in ${count(classCount, "class")}, and diagnose takes at most ` +
      `${count(LIMITS.diagnosedSamples, "sample")} and ${LIMITS.diagnosedClasses} classes. Choose some with --classes.`,
  );
}
