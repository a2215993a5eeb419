import { stat } from "node:fs/promises";
import { type CohortRequest, loadCohort } from "../activities/loading/load-cohort.ts";
import { entrySchema } from "../catalog/entry.ts";
import { isLocal } from "../catalog/expand-sources.ts";
import { InputError } from "../catalog/input-error.ts";
import { readGeneList } from "../catalog/read-gene-list.ts";
import { resolvePaths } from "../catalog/sources/normal-source.ts";
import { fillExportFolder } from "../report/export/export-folder.ts";
import { openArray } from "../report/open-results.ts";
import type { RunState } from "../report/run-state.ts";
import { choosePanel, type PanelChoice } from "../steps/cohort/choose-panel.ts";
import { type CohortRow, cohortArrayFiles, cohortRows, cohortRunFiles, panelFiles } from "../steps/cohort/files.ts";
import { genesOfModel } from "../steps/cohort/match-panel.ts";
import { openCohort } from "../steps/cohort/open-cohort.ts";
import { everyClassifier } from "../steps/cohort/step.ts";
import { applyPanelFile, cohortTask } from "../steps/cohort/task.ts";
import { PANEL_SET } from "../steps/panels/tables.ts";
import type { Files } from "../store/csv.ts";
import { memoryStore, withScratchLayer } from "../store/memory-objects.ts";
import { withScratch } from "../store/scratch.ts";
import type { Store } from "../store/store.ts";
import type { PlannedArray } from "../store/tables/array.ts";
import type { DatasetRequest } from "../store/tables/run.ts";
import { localContext } from "../tasks/context.ts";
import { need } from "../tasks/task.ts";
import { findPanelFiles, type PanelFile } from "./find-panel-files.ts";
import { canPredict, findTrainedRun, readExport, type TrainedRun } from "./find-trained-run.ts";
import type { PredictFlags } from "./predict-flags.ts";
import { printPredictions } from "./print-predictions.ts";

/** Brings the new samples into a store, read with what is known of the training table, and gives their id there. */
type Load = (store: Store, expectedGenes: readonly string[], trained?: Partial<CohortRequest>) => Promise<string>;

interface Scored {
  array: string;
  rows: CohortRow[];
  files: Files;
}

const isFile = async (path: string): Promise<boolean> => (await stat(path).catch(() => undefined))?.isFile() === true;

/** Does the work of the step `cohort` in this process, and writes nothing to the store. */
export async function predict(table: string, flags: PredictFlags): Promise<void> {
  if (isLocal(table) && !(await isFile(table))) throw new InputError(`There is no file ${table}.`);
  const choice = await panelChoice(flags);
  const panels = await findPanelFiles(flags);
  if (panels && choice) {
    throw new InputError("Another panel, size or list of genes needs the run and its store, and not only panel.json.");
  }
  const trained = panels ? undefined : await findTrainedRun(flags, choice !== undefined);
  const run = trained?.state.manifest.run;
  const rows: CohortRow[] = [];
  await fillExportFolder(flags.out, async (write) => {
    await withScratch(async (scratch) => {
      const { signatures, samples, label, layout, sheet, annotation, platform } = flags;
      const { time, event, values, transform, rescale, controls, bothClasses } = flags;
      const paths = resolvePaths(
        { source: table, signatures, samples, label, layout, sheet, annotation, platform },
        ".",
      );
      const load: Load = async (store, expectedGenes, known) => {
        const request = { ...paths, ...known, time, event, values, transform, rescale, controls, bothClasses };
        const context = { ...localContext(store), scratch, run: "predict", uploads: [] };
        return (await loadCohort(request, expectedGenes, context)).id;
      };
      for await (const scored of trained ? scoreArrays(trained, load, choice) : scorePanels(panels ?? [], load)) {
        await write(`arrays/${scored.array}`, scored.files);
        rows.push(...scored.rows);
      }
    });
    await write(".", cohortRunFiles(rows));
    // Earlier predictions are replaced, but a run's own export is only added to.
    return (await readExport(flags.out)) ? undefined : { trainedIn: run };
  });
  const answered = new Set(rows.map(({ array }) => array));
  const skipped = trained?.arrays.map(({ name }) => name).filter((name) => !answered.has(name)) ?? [];
  printPredictions({ run, rows, skipped }, flags);
}

async function panelChoice({ panel, panelSize, genes }: PredictFlags): Promise<PanelChoice | undefined> {
  const number = panel !== undefined && /^[1-9]\d*$/.test(panel) ? Number(panel) : undefined;
  if ([number, panelSize, genes].every((given) => given === undefined)) return undefined;
  if ([number, panelSize, genes].filter((given) => given !== undefined).length > 1) {
    throw new InputError("Give only one of --panel, --panel-size and --genes.");
  }
  const isListFile = genes?.length === 1 && (await isFile(genes[0]));
  const listed = isListFile ? await readGeneList({ path: genes[0], name: genes[0] }) : genes;
  return { panel: number, size: panelSize, genes: listed };
}

async function* scorePanels(panels: PanelFile[], load: Load): AsyncGenerator<Scored> {
  const store = memoryStore();
  for (const { array, model } of panels) {
    const cohort = await openCohort(store, await load(store, [...genesOfModel(model).keys()]), model.classes);
    const result = applyPanelFile(model, cohort);
    const classes = model.classes.map((name) => ({ name }));
    yield { array, rows: cohortRows({ name: array, classes }, result), files: panelFiles(result, classes) };
  }
}

async function* scoreArrays(trained: TrainedRun, load: Load, choice?: PanelChoice): AsyncGenerator<Scored> {
  const { state, arrays } = trained;
  let current: { dataset: string; store: Store; cohort: string } | undefined;
  for (const array of arrays.filter((one) => choice || canPredict(one))) {
    const results = await openArray(trained.store, array, state);
    if (!results) continue;
    // A layer for each dataset, so that memory does not grow with the run.
    if (current?.dataset !== array.dataset) {
      const store = withScratchLayer(trained.store);
      const cohort = await load(store, results.geneIds, readingOf(state, results.array));
      current = { dataset: array.dataset, store, cohort };
    }
    const context = localContext(current.store);
    const job = { ...results.array, ...state.options };
    const { notes = [], ...classifiers } = choice
      ? { ...(await choosePanel(job, context, results.keysOf(PANEL_SET).at(0), choice)), splits: [] }
      : { ...(await everyClassifier(job, results, context)), notes: [] };
    const { verdict } = results.figures;
    const found = await need(context, cohortTask, { ...job, ...classifiers, verdict, cohort: current.cohort });
    const result = { ...found, notes: [...notes, ...found.notes] };
    yield { array: array.name, rows: cohortRows(results.array, result), files: cohortArrayFiles(results, result) };
  }
}

/** The new table's classes are found and merged as the training table's were. */
function readingOf({ manifest }: RunState, { dataset, entry, cellType }: PlannedArray): Partial<CohortRequest> {
  const named = (wanted: string): DatasetRequest[] => manifest.datasets.filter(({ name }) => name === wanted);
  // A series with several platforms is one entry.
  const [trained] = [...named(entry ?? dataset), ...named(dataset.replace(/-GPL\d+$/, ""))];
  const { merge, label, time, event } = entrySchema.parse(JSON.parse(trained.entry));
  return { merge, trainedOn: { label, time, event }, ofType: cellType };
}
