import * as z from "zod";
import { namesToMatch } from "../../catalog/genes/name-genes.ts";
import { selectValues } from "../../catalog/select-values.ts";
import type { PanelModel } from "../../methods/panels/model.ts";
import { type GeneIds, matchGenes } from "../../methods/preparation/match-genes.ts";
import { keys } from "../../store/keys.ts";
import { readMatrix } from "../../store/read-matrix.ts";
import type { Store } from "../../store/store.ts";
import { arrayRefSchema, selectionCodec } from "../../store/tables/array.ts";
import type { StoredMatrix } from "../../store/tables/matrix.ts";
import { defineTask } from "../../tasks/task.ts";
import { modelOf, PANEL_SET } from "../panels/tables.ts";
import { kindSchema } from "../split/tables.ts";
import { panelNotes, sampleNotes, setNotes } from "./notes.ts";
import { type OpenCohort, openCohort, readNames } from "./open-cohort.ts";
import { type AppliedPanel, applyToCohort, panelPrediction, transformCohort } from "./predict-by-panel.ts";
import { alignForSets, predictBySets } from "./predict-by-sets.ts";
import { outcomeNotes, outcomePrediction } from "./predict-outcome.ts";
import { reusedInModel, reusedInTable, withoutReused } from "./reused-samples.ts";
import { COHORT, type CohortResult } from "./tables.ts";
import { cohortYardsticks } from "./yardsticks.ts";

const params = arrayRefSchema
  .pick({ array: true, fullArray: true, symbols: true, outcome: true, classes: true, preselected: true })
  .extend({
    cohort: z.string(),
    /** One panel of a stored set. Without a `name` it gives no answers, and only tells the cohort's scale and mix. */
    panel: z
      .object({ key: z.string(), among: z.enum(["panels", "bySize"]), index: z.int(), name: z.string().optional() })
      .optional(),
    verdict: z.string().optional(),
    splits: z.array(z.object({ kind: kindSchema, key: z.string() })),
    model: z.string().optional(),
  });
export type CohortParams = z.infer<typeof params>;

type Answers = Omit<CohortResult, "cohort" | "samples">;
const CONFOUNDED =
  "In training, the classes could not be told from the batches, so these answers may tell a batch and not a class.";
const NO_COMPARISON = "The signatures were not compared: that needs new, scored samples labelled with both classes.";
const NO_ANSWERS: Answers = { predictions: [], sets: [], genes: [], notes: [] };

/** It takes its panel, sets and model by their keys, so `predict` applies exactly what a past run exported. */
export const cohortTask = defineTask({
  name: "cohort",
  version: 4,
  params,
  result: COHORT.codec,
  async compute(params, { store }) {
    const classes = params.classes.map(({ name }) => name);
    const opened = await openCohort(store, params.cohort, classes);
    const selection = await store.read(keys.selection(params.fullArray), selectionCodec);
    const dataset = await readMatrix(store, selection.matrix);
    const names = namesToMatch(dataset.geneIds(), await readNames(store, params.symbols));
    const cohort = withoutReused(
      opened,
      reusedInTable(opened, { ...dataset, genes: names.genes.length }, names, selection),
    );

    const model = await readModel(store, params);
    const applied = model && applyToCohort(model, cohort, names);
    const name = params.panel?.name;
    const byPanel = applied && name ? answersOfPanel(applied, cohort, name) : NO_ANSWERS;
    const hasSets = params.splits.length > 0 || params.model !== undefined;
    const bySets = hasSets ? await answersOfSets(store, params, { dataset, names }, cohort, applied) : NO_ANSWERS;
    const answers = {
      ...bySets,
      predictions: [...byPanel.predictions, ...bySets.predictions],
      notes: [...(params.verdict === "confounded" ? [CONFOUNDED] : []), ...byPanel.notes, ...bySets.notes],
    };
    return resultOf(cohort, answers);
  },
});

/** The same for a `panel.json`, which needs no training table. */
export function applyPanelFile(model: PanelModel, opened: OpenCohort): CohortResult {
  const applied = applyToCohort(model, opened);
  const cohort = withoutReused(opened, reusedInModel(opened, applied));
  return resultOf(cohort, answersOfPanel(applied, cohort, "The panel"));
}

async function readModel(
  store: Store,
  { panel, outcome, classes, preselected, verdict }: CohortParams,
): Promise<PanelModel | undefined> {
  if (!panel) return undefined;
  const set = await store.read(panel.key, PANEL_SET.codec);
  const own = set[panel.among].at(panel.index);
  return own && modelOf(set, own, { outcome, classes, preselected }, verdict);
}

function answersOfPanel(applied: AppliedPanel, cohort: OpenCohort, name: string): Answers {
  if (applied.model.outcome) {
    const prediction = outcomePrediction(applied, cohort, name);
    const { threshold, withheld } = prediction.panel ?? {};
    const notes = panelNotes(
      { ...applied, answers: { ...applied.answers, threshold, withheld } },
      cohort,
      prediction.panel,
    );
    return { ...NO_ANSWERS, predictions: [prediction], notes: [...notes, ...outcomeNotes(prediction)] };
  }
  const prediction = { ...panelPrediction(applied, cohort, name), comparison: cohortYardsticks(applied, cohort) };
  const notes = panelNotes(applied, cohort, prediction.panel);
  if (cohort.signatures && !prediction.comparison) notes.push(NO_COMPARISON);
  return { ...NO_ANSWERS, predictions: [prediction], notes };
}

interface Training {
  dataset: StoredMatrix;
  names: GeneIds;
}

async function answersOfSets(
  store: Store,
  params: CohortParams,
  { dataset, names }: Training,
  cohort: OpenCohort,
  applied?: AppliedPanel,
): Promise<Answers> {
  const selection = await store.read(keys.selection(params.array), selectionCodec);
  const matrix = selectValues(dataset, selection);
  const transform = applied?.transform ?? cohort.transform ?? selection.transform ?? "none";
  // The sets have size factors of their own, learned without the samples that were set aside.
  const matches = matrix.counts ? matchGenes(names, cohort.names) : [];
  const values = transformCohort(cohort, transform, matrix.counts, (gene) => matches[gene].columns.at(0));

  const used = { genes: names.genes.slice(0, matrix.genes), symbols: names.symbols?.slice(0, matrix.genes) };
  const aligned = alignForSets({ names: used, matrix, labels: selection.labels }, cohort, values, applied);
  const answers = await predictBySets(store, params, aligned, cohort);
  const isBesidePanel = applied !== undefined && params.panel?.name !== undefined;
  // Beside a panel, a table that can't serve the sets is an ordinary input.
  if (isBesidePanel && answers.predictions.every(({ scored }) => scored === 0)) return NO_ANSWERS;
  const about = applied && !isBesidePanel ? panelNotes(applied, cohort) : [];
  return {
    ...answers,
    notes: [...about, ...setNotes(answers, aligned, cohort, { isBesidePanel, hasPanel: !!applied })],
  };
}

function resultOf(cohort: OpenCohort, answers: Answers): CohortResult {
  const { predictions, sets, genes, notes } = answers;
  return {
    cohort: cohort.name,
    samples: cohort.samples.map((id, sample) => ({
      id,
      label: cohort.labels[sample],
      actual: cohort.judged[sample],
      isReused: cohort.reused?.includes(sample),
    })),
    predictions,
    sets,
    genes,
    notes: [...cohort.notes, ...notes, ...sampleNotes(predictions, cohort)],
  };
}
