import {
  type HeldOutFold,
  HOLDOUT_FOLDS,
  holdOut,
  holdoutFolds,
  trainingSamples,
} from "../../discriminant/holdout/hold-out.ts";
import { VOTING_SETS } from "../../discriminant/holdout/vote.ts";
import { unitCount } from "../../methods/statistics/design.ts";
import { readArrayValues } from "../../store/array-values.ts";
import { csvIfAny, type Files } from "../../store/csv.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { valuesLearnedFrom } from "../../tasks/load-array.ts";
import { readDesign } from "../../tasks/read-design.ts";
import { defineTask } from "../../tasks/task.ts";
import { AMBROISE_2002 } from "../methods-text.ts";
import { type ArrayResults, geneColumns } from "../results.ts";
import { seedOption, splitOptions } from "../split/tables.ts";
import { firstSms } from "../split/wording.ts";
import { firstSetsSeconds, inParts } from "../split-cost.ts";
import { defineStep, type FiguresOf } from "../step.ts";
import { rangeShape, unit } from "../units.ts";
import { holdoutErrors } from "./errors.ts";
import { FOLDS, holdoutFigures } from "./tables.ts";

const options = { loops: splitOptions.loops, ...seedOption };

/** Some of the folds. They take the full array: setting awkward samples aside must not lower the error. */
export const holdoutTask = defineTask({
  name: "holdout",
  version: 3,
  params: arrayRefSchema.pick({ fullArray: true, patients: true, batches: true }).extend({ ...options, ...rangeShape }),
  result: FOLDS.codec,
  async compute(params, context, checkpoint) {
    const { selection, y, design } = await readDesign(context.store, params);
    const folds = holdoutFolds(y, design, params.seed).slice(params.first, params.end);
    const rows: HeldOutFold[] = [...((await checkpoint.load()) ?? [])];
    // A checkpoint's last row is the fold under way, with only its sets' genes.
    let found = rows.pop()?.sets.map(({ genes }) => genes) ?? [];
    async function save(sets: number[][]): Promise<void> {
      context.progress((rows.length + sets.length / VOTING_SETS) / folds.length);
      const unfitted = sets.map((genes) => ({ genes, coefficients: [], intercept: 0 }));
      await checkpoint.save([...rows, { heldOut: [], sets: unfitted, first: [], vote: [], against: [] }]);
    }
    for (const heldOut of folds.slice(rows.length)) {
      const matrix =
        selection.impute || selection.transform === "counts"
          ? await valuesLearnedFrom(context.store, selection, trainingSamples(y, heldOut))
          : (await readArrayValues(context.store, params.fullArray)).matrix;
      rows.push(await holdOut({ ...matrix, y }, heldOut, params.loops, { found, save }));
      found = [];
      context.progress(rows.length / folds.length);
    }
    return rows;
  },
});

export const holdoutStep = defineStep({
  name: "holdout",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "by default",
  needs: () => ["panels"],
  options: { ...options, maxSets: splitOptions.maxSets },
  figures: holdoutFigures,
  seconds: (size) => HOLDOUT_FOLDS * firstSetsSeconds(size, VOTING_SETS),
  units: (job) => inParts(job, HOLDOUT_FOLDS).map((part) => unit(holdoutTask, part)),
  async gather(job, { keep, rows, context }) {
    for (const part of inParts(job, HOLDOUT_FOLDS)) await keep(FOLDS, holdoutTask, part);
    const { y, design } = await readDesign(context.store, job);
    return {
      holdout: holdoutErrors(y, await rows(FOLDS), design),
      patients: unitCount(design),
    };
  },
  files: holdoutFiles,
  columns: {
    holdout_vote_error: ({ figures }) => figures?.holdout?.vote.error.value,
    holdout_vote_balanced_error: ({ figures }) => figures?.holdout?.vote.balancedError.value,
    holdout_sm1_error: ({ figures }) => figures?.holdout?.first.error.value,
    holdout_sm1_balanced_error: ({ figures }) => figures?.holdout?.first.balancedError.value,
    patients: ({ figures }) => figures?.patients,
  },
  methods: ({ options, cite }) => ({
    checks: [
      `The balanced error of the vote of the ${firstSms(VOTING_SETS, options)} was estimated by stratified cross-validation with up to 10 folds, with scaling, gene selection and fitting inside each fold ${cite(AMBROISE_2002)}; a fold with no SM used a linear SVM (C = 1) on all genes.`,
    ],
  }),
});

async function holdoutFiles(results: ArrayResults<FiguresOf<typeof holdoutFigures>>): Promise<Files> {
  const { holdout } = results.figures;
  const errors = holdout
    ? [
        { rule: "vote", ...holdout.vote },
        { rule: "sm1", ...holdout.first },
      ]
    : [];
  const folds = await results.rows(FOLDS);
  const chosen = folds.flatMap(({ sets }, fold) =>
    sets.flatMap(({ genes, coefficients, intercept }, set) =>
      genes.map((gene, column) => ({ fold, set, gene, coefficient: coefficients[column], intercept })),
    ),
  );
  return {
    ...csvIfAny("holdout.csv", errors, {
      rule: ({ rule }) => rule,
      balanced_error: ({ balancedError }) => balancedError.value,
      balanced_lower: ({ balancedError }) => balancedError.lower,
      balanced_upper: ({ balancedError }) => balancedError.upper,
      error: ({ error }) => error.value,
      error_lower: ({ error }) => error.lower,
      error_upper: ({ error }) => error.upper,
    }),
    ...csvIfAny("holdout-genes.csv", chosen, {
      fold: ({ fold }) => fold + 1,
      set: ({ set }) => set + 1,
      ...geneColumns(results),
      coefficient: ({ coefficient }) => coefficient,
      intercept: ({ intercept }) => intercept,
    }),
  };
}
