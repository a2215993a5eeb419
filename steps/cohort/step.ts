import * as z from "zod";
import type { Context } from "../../tasks/context.ts";
import { CONSENSUS_MODEL } from "../diagnose/tables.ts";
import { PANEL_SET } from "../panels/tables.ts";
import type { Kept } from "../results.ts";
import { kindSchema, SETS, seedOption } from "../split/tables.ts";
import { defineStep } from "../step.ts";
import { verdictFigures } from "../verdict-figures.ts";
import { fitPanels } from "./choose-panel.ts";
import { cohortArrayFiles, cohortRows, cohortRunFiles } from "./files.ts";
import { COHORT } from "./tables.ts";
import { type CohortParams, cohortTask } from "./task.ts";

/** All that an array has kept to predict with. */
export async function everyClassifier(
  job: Parameters<typeof fitPanels>[0],
  { keysOf }: Kept,
  context: Context,
): Promise<Pick<CohortParams, "panel" | "splits" | "model">> {
  const splits = kindSchema.options.flatMap((kind) => keysOf(SETS[kind]).map((key) => ({ kind, key })));
  const model = keysOf(CONSENSUS_MODEL).at(0);
  const kept = keysOf(PANEL_SET).at(0);
  // Sets have no way of their own to tell another scale from another mix of classes.
  const needsPanel = job.classes.length === 2 && (splits.length > 0 || model !== undefined);
  const key = kept ?? (needsPanel ? await fitPanels(job, context) : undefined);
  const name = kept && "Panel 1";
  return { splits, model, panel: key === undefined ? undefined : { key, among: "panels", index: 0, name } };
}

/** Applies what the steps before it have kept to the new samples that an entry names. */
export const cohortStep = defineStep({
  name: "cohort",
  scope: "array",
  outcomes: "any",
  chosen: "always",
  follows: ["sm", "bgs", "panels", "verdict", "diagnose"],
  options: seedOption,
  /** The error is in percent: the panel's, or without one the consensus's, or else the vote's. */
  figures: { ...verdictFigures, cohortError: z.number(), cohortNotes: z.array(z.string()) },
  async gather(job, gathering) {
    const { cohort } = job;
    if (cohort === undefined) return undefined;
    const { keep, context, figures } = gathering;
    const classifiers = await everyClassifier(job, gathering, context);
    if (!classifiers.panel && !classifiers.model) return undefined;
    const params = { ...job, ...classifiers, cohort, verdict: figures.verdict };
    const { predictions, notes } = await keep(COHORT, cohortTask, params);
    return { cohortError: predictions[0]?.error?.value, cohortNotes: notes };
  },
  async files(results) {
    const [result] = await results.read(COHORT);
    return result ? cohortArrayFiles(results, result) : {};
  },
  runFiles: async (results) =>
    cohortRunFiles((await results.read(COHORT)).flatMap((result) => cohortRows(results.array, result))),
  async page({ read }) {
    const [result] = await read(COHORT);
    // Each set's errors are in the list of sets.
    return { cohort: result && { ...result, sets: undefined, genes: result.genes.filter(({ problem }) => problem) } };
  },
  columns: { cohort_error: ({ figures }) => figures?.cohortError },
  terminal: { "Cohort error %": ({ figures }) => figures?.cohortError },
  methods: ({ arrays, datasets }) => ({
    checks: [
      arrays.some(({ array }) => array.cohort) &&
        "The fitted discriminants were applied to an independent cohort where one was named.",
      datasets.some(({ cohortRescale }) => cohortRescale) &&
        "Where rescaling was asked for, each of the cohort's genes was first moved to its training mean and standard deviation.",
    ],
  }),
});
