import * as z from "zod";
import { InputError } from "../../catalog/input-error.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { count } from "../../catalog/wording.ts";
import { compareDiscriminants } from "../../discriminant/compare/compare-discriminants.ts";
import { selectGenes } from "../../numerics/matrix.ts";
import { standardise } from "../../numerics/standardise.ts";
import { csvIfAny } from "../../store/csv.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { defineTask } from "../../tasks/task.ts";
import { SHINMURA_2016 } from "../methods-text.ts";
import { budgetOption, DEFAULT_BUDGET } from "../models/tables.ts";
import { type Kind, kindSchema, SETS, type SetRow, splitOptions } from "../split/tables.ts";
import { splitTask } from "../split/task.ts";
import { splitSeconds } from "../split-cost.ts";
import { type ArrayJob, defineStep, type OptionsOf } from "../step.ts";
import { inRanges, unit } from "../units.ts";
import { COMPARE_COLUMNS, compareTermsFile, readDiscriminants } from "./files.ts";
import { COMPARISONS } from "./tables.ts";

/** A set takes some milliseconds. */
const SETS_PER_BATCH = 100;

const compareParams = z.object(budgetOption).extend({
  array: arrayRefSchema.shape.array,
  /** Without them, the whole table. */
  batch: z.array(z.object({ kind: kindSchema, set: z.int(), genes: z.array(z.int()) })).optional(),
});
type CompareParams = z.infer<typeof compareParams>;

const compareTask = defineTask({
  name: "compare",
  version: 4,
  params: compareParams,
  result: COMPARISONS.codec,
  async compute({ array: id, batch, budget = DEFAULT_BUDGET }, context) {
    const array = await loadArray(context, id);
    const work = budget * 1e6;
    if (!batch) return [{ genes: [...array.scales.keys()], discriminants: await compareDiscriminants(array, work) }];
    const rows = [];
    for (const set of batch) {
      context.progress(rows.length / batch.length);
      const table = standardise({ ...selectGenes(array.input, set.genes), y: array.y });
      rows.push({ ...set, discriminants: await compareDiscriminants(table, work) });
    }
    return rows;
  },
});

export const compareOptions = {
  ...budgetOption,
  sets: z
    .array(z.string().regex(/^(sm|bgs)([1-9]\d{0,5})?$/i, "Name a set as sm1 or bgs12, or all of a kind as sm or bgs."))
    .min(1)
    .max(1000)
    .optional()
    .describe("compare on these gene sets and not on the whole table, such as sm1,bgs12, or sm for every SM"),
};
const options = { ...splitOptions, ...compareOptions };
type Job = ArrayJob<OptionsOf<typeof options>>;

/** The numbers that `--sets` gives for one split. An empty one stands for all. */
function numbersOf({ sets = [] }: Pick<Job, "sets">, kind: Kind): string[] {
  return sets.filter((name) => name.toLowerCase().startsWith(kind)).map((name) => name.slice(kind.length));
}

const kindsOf = (job: Pick<Job, "sets">): Kind[] =>
  kindSchema.options.filter((kind) => numbersOf(job, kind).length > 0);

/** Nothing, until the sets are split. */
async function batches(job: Job, setsOf: (kind: Kind) => Promise<SetRow[] | undefined>): Promise<CompareParams[]> {
  if (!job.sets) return [job];
  const chosen: NonNullable<CompareParams["batch"]> = [];
  for (const kind of kindsOf(job)) {
    const [numbers, found] = [numbersOf(job, kind), await setsOf(kind)];
    if (!found) return [];
    const missing = numbers.find((number) => Number(number) > found.length);
    if (missing) throw new InputError(`There is no ${kind}${missing}: the split gives ${count(found.length, "set")}.`);
    const sets = found.map(({ genes }, index) => ({ kind, set: index + 1, genes }));
    chosen.push(...sets.filter(({ set }) => numbers.includes("") || numbers.includes(String(set))));
  }
  return inRanges(job, chosen.length, SETS_PER_BATCH).map(({ first, end }) => ({
    ...job,
    batch: chosen.slice(first, end),
  }));
}

export const compareStep = defineStep({
  name: "compare",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "on request",
  follows: ["sm", "bgs"],
  needs: kindsOf,
  options,
  figures: { comparedSets: z.int() },
  seconds: splitSeconds,
  check({ sampleCount }) {
    if (sampleCount <= LIMITS.comparedSamples) return;
    throw new InputError(
      `There are ${count(sampleCount, "sample")}, and compare takes ${count(LIMITS.comparedSamples)}.`,
    );
  },
  async units(job, find) {
    const listed = await batches(job, (kind) => find(splitTask, { ...job, kind }));
    return listed.map((batch) => unit(compareTask, batch));
  },
  async gather(job, { keep, rows }) {
    for (const batch of await batches(job, (kind) => rows(SETS[kind]))) await keep(COMPARISONS, compareTask, batch);
    return { comparedSets: (await rows(COMPARISONS)).length };
  },
  files: compareTermsFile,
  runFiles: async (results) => csvIfAny("compare.csv", await readDiscriminants(results), COMPARE_COLUMNS),
  page: async ({ rows }) => ({
    comparisons: (await rows(COMPARISONS)).map(({ kind, set, genes, discriminants }) => ({
      kind,
      set,
      size: genes.length,
      discriminants: discriminants.map(({ coefficients, ...counts }) => counts),
    })),
  }),
  methods: ({ cite }) => ({
    further: [
      `Nine discriminants were compared by their misclassifications of the samples they were fitted to ${cite(SHINMURA_2016)}.`,
    ],
  }),
});
