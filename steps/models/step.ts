import * as z from "zod";
import { InputError } from "../../catalog/input-error.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { count } from "../../catalog/wording.ts";
import { drawTrainingSamples } from "../../discriminant/method1/draws.ts";
import { fitModels } from "../../discriminant/models/fit-models.ts";
import { countSubsets } from "../../discriminant/models/subsets.ts";
import { summariseModels } from "../../discriminant/models/summarise-models.ts";
import { csvIfAny } from "../../store/csv.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { defineTask, need } from "../../tasks/task.ts";
import { DRAWS, drawOptions } from "../cv/tables.ts";
import { drawsTask } from "../cv/tasks.ts";
import { SHINMURA_2016 } from "../methods-text.ts";
import { setsCodec } from "../split/tables.ts";
import { defineStep, type Size } from "../step.ts";
import { unit } from "../units.ts";
import { MODEL_COLUMNS, modelFiles, readModels } from "./files.ts";
import { budgetOption, DEFAULT_BUDGET, MODELS } from "./tables.ts";

/** By default, more models than this share as much work as this many would get. */
const MODELS_AT_FULL_BUDGET = 127;
/** A training sample gets this share of a model's budget, so that ten folds cost no more than twice the table. */
const FOLD_SHARE = 0.2;
/** A checkpoint follows this many models whose budget ran out: the others take no time to speak of. */
const UNPROVEN_PER_CHECKPOINT = 25;

export const modelOptions = {
  maxSize: z.int32().min(1).optional().describe("fit only the models with at most N variables"),
  ...budgetOption,
};
/** A small table's model, in one of Method1's draws. */
const SECONDS_PER_FIT_AND_SAMPLE = 1e-6;

const tableParams = z.object(modelOptions).extend({ array: arrayRefSchema.shape.array });
const drawParams = z.object(drawOptions);
const modelsParams = tableParams.extend(drawParams.shape);
const fitParams = tableParams.extend({ draw: drawParams.extend({ fold: z.int() }).optional() });

/** Every model, fitted to all samples or to one of Method1's draws. A draw learns nothing from the whole table's fits. */
const fitsTask = defineTask({
  name: "model-fits",
  version: 3,
  params: fitParams,
  result: setsCodec,
  async compute({ array: id, draw, ...options }, context, checkpoint) {
    const array = await loadArray(context, id);
    const { maxSize = array.genes } = options;
    const models = countSubsets(array.genes, maxSize);
    const millions = options.budget ?? DEFAULT_BUDGET * Math.min(1, MODELS_AT_FULL_BUDGET / models);
    const budget = millions * 1e6 * (draw ? FOLD_SHARE : 1);
    const counts = draw && drawTrainingSamples(array.y, draw.folds, draw.seed)[draw.fold];
    let unproven = 0;
    return fitModels(array, { maxSize, budget, counts }, await checkpoint.load(), async (fits) => {
      const { mnm, mnmLower } = fits[fits.length - 1];
      context.progress(fits.length / models);
      if (mnmLower < mnm && ++unproven % UNPROVEN_PER_CHECKPOINT === 0) await checkpoint.save(fits);
    });
  },
});

/** The whole table, and then each draw. */
function fitJobs(params: z.infer<typeof modelsParams>): z.infer<typeof fitParams>[] {
  const { folds, seed } = params;
  return [params, ...Array.from({ length: folds }, (_, fold) => ({ ...params, draw: { folds, seed, fold } }))];
}

const modelsTask = defineTask({
  name: "models",
  version: 4,
  reads: [fitsTask],
  params: modelsParams,
  result: MODELS.codec,
  async compute(params, context) {
    const all = [];
    for (const job of fitJobs(params)) all.push(await need(context, fitsTask, job));
    const { input } = await loadArray(context, params.array);
    return summariseModels(input, all[0], all.slice(1)).map((model) => ({ ...model, isScaled: true }));
  },
});

export const modelsStep = defineStep({
  name: "models",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "on request",
  options: { ...modelOptions, ...drawOptions },
  figures: { models: z.int(), lsdModels: z.int(), provenModels: z.int(), bestModelM2: z.number() },
  seconds: ({ sampleCount, geneCount }, { folds, maxSize = geneCount }) =>
    SECONDS_PER_FIT_AND_SAMPLE * sampleCount * (folds + 1) * countSubsets(geneCount, maxSize, LIMITS.models),
  check: checkSize,
  units: (job) => fitJobs(job).map((fit) => unit(fitsTask, fit)),
  async gather(job, { keep }) {
    const models = await keep(MODELS, modelsTask, job);
    await keep(DRAWS, drawsTask, job);
    return {
      models: models.length,
      lsdModels: models.filter(({ mnm }) => mnm === 0).length,
      provenModels: models.filter(({ mnm, mnmLower }) => mnm === mnmLower).length,
      bestModelM2: models.find(({ best }) => best)?.m2,
    };
  },
  files: modelFiles,
  runFiles: async (results) => csvIfAny("models.csv", await readModels(results), MODEL_COLUMNS),
  page: async ({ rows }) => ({ models: await rows(MODELS) }),
  methods: ({ options, cite }) => ({
    further: [
      `For each subset of ${options.maxSize ? `at most ${options.maxSize} of ` : ""}the variables, the minimum number of misclassifications was proven or bounded, and errors were estimated on ${options.folds} resampled training samples ${cite(SHINMURA_2016)}.`,
    ],
  }),
});

function checkSize({ geneCount: variables }: Size, options: { folds: number; maxSize?: number }): void {
  const { folds, maxSize = variables } = options;
  const limit = Math.min(LIMITS.models, Math.floor(LIMITS.modelFits / folds));
  if (countSubsets(variables, maxSize, limit) <= limit) return;

  let fitting = 0;
  while (countSubsets(variables, fitting + 1, limit) <= limit) fitting++;
  const withFolds = limit < LIMITS.models ? ` with ${folds} folds` : "";
  const advice =
    fitting > 0
      ? `Bound the size of a model with --max-size ${fitting}, which gives ${count(countSubsets(variables, fitting), "model")}.`
      : `Even --max-size 1 gives too many: keep the first variables with --genes, or screen the table with run.`;
  throw new InputError(
    `${count(variables, "variable")} give more than ${count(limit)} models, which is the limit${withFolds} ` +
      `(all subsets of ${Math.floor(Math.log2(limit + 1))} variables). ${advice}`,
  );
}
