import * as z from "zod";
import { CONSENSUS_MODEL } from "../diagnose/tables.ts";
import { kindSchema, SETS } from "../split/tables.ts";
import { defineStep } from "../step.ts";
import { cohortArrayFiles, cohortRows, cohortRunFiles } from "./files.ts";
import { COHORT } from "./tables.ts";
import { cohortTask } from "./task.ts";

/** Applies what the steps before it have kept to new samples: those that an entry names, or that `predict` is given. */
export const cohortStep = defineStep({
  name: "cohort",
  scope: "array",
  chosen: "always",
  /** The error is in percent: the consensus's if there is one, and otherwise the vote's. */
  figures: { cohortError: z.number(), cohortNotes: z.array(z.string()) },
  async gather(job, { keep, keysOf }) {
    const { cohort } = job;
    const splits = kindSchema.options.flatMap((kind) => keysOf(SETS[kind]).map((key) => ({ kind, key })));
    const [model] = keysOf(CONSENSUS_MODEL);
    if (cohort === undefined || (splits.length === 0 && !model)) return undefined;
    const { predictions, notes } = await keep(COHORT, cohortTask, { ...job, cohort, splits, model });
    return { cohortError: predictions[0]?.error?.value, cohortNotes: notes };
  },
  async files(results) {
    const [result] = await results.read(COHORT);
    return result ? cohortArrayFiles(results, result) : {};
  },
  runFiles: async (results) =>
    cohortRunFiles((await results.read(COHORT)).flatMap((result) => cohortRows(results, result))),
  async page({ read }) {
    const [result] = await read(COHORT);
    // Each set's errors are in the list of sets.
    return { cohort: result && { ...result, sets: undefined, genes: result.genes.filter(({ problem }) => problem) } };
  },
  columns: { cohort_error: ({ figures }) => figures?.cohortError },
  terminal: { "Cohort error %": ({ figures }) => figures?.cohortError },
});
