import type { NamedEntry } from "../../catalog/expand-sources.ts";
import { InputError } from "../../catalog/input-error.ts";
import { checkSeriesPlatform } from "../../catalog/sources/geo.ts";
import type { RunOptions } from "../../steps/options.ts";
import { keys } from "../../store/keys.ts";
import type { PlannedArray } from "../../store/tables/array.ts";
import type { LoadedDataset } from "../../store/tables/run.ts";
import { planCellTypes } from "./cell-types.ts";
import { cohortOf, type LoadedCohort, loadCohort } from "./load-cohort.ts";
import { filesOf, hashesOf, openFiles } from "./open-files.ts";
import type { SourceContext } from "./source-file.ts";
import { type DatasetSources, fetchAll, matricesOfTypes, storeDataset } from "./store-dataset.ts";
import { storeGeneList, storeSignatures } from "./store-gene-list.ts";
import { withSymbols } from "./with-symbols.ts";

/** Brings one table's files into the store as Arrow, and lists its arrays. */
export async function loadEntry(
  entry: NamedEntry,
  options: RunOptions,
  context: SourceContext,
): Promise<LoadedDataset> {
  const known = entry.knownGenes === undefined ? undefined : await storeGeneList(entry.knownGenes, context);
  const signatures = entry.signatures === undefined ? undefined : await storeSignatures(entry.signatures, context);
  const files = await openFiles(entry, context);
  const variables = options.steps.some((step) => step === "models" || step === "diagnose");
  const stored = await storeDataset(context.store, files, { ...entry, variables }).catch(async (error: unknown) => {
    if (error instanceof InputError) await discardUnreadable(files, entry);
    throw error;
  });
  checkSeriesPlatform(entry.source, stored.dataset.platform);
  const open = await withSymbols(stored, entry, context, files.counts);
  const arrays = await planCellTypes(context.store, open, entry, options).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`${files.table.name}: ${error.message}`) : error;
  });
  const request = cohortOf(entry);
  const cohorts = new Map<string | undefined, LoadedCohort>();
  for (const { cellType } of arrays) {
    if (!request || cohorts.has(cellType)) continue;
    cohorts.set(cellType, await loadCohort({ ...request, ofType: cellType }, open.matrix.geneIds(), context));
  }
  const [cohort] = cohorts.values();
  return {
    arrays: arrays.map((array) => ({
      ...array,
      knownGenes: known?.id,
      signatures: signatures?.id,
      cohort: cohorts.get(array.cellType)?.id,
    })),
    inputs: [
      ...hashesOf([...filesOf(files), open.annotation, known?.file, signatures?.file]),
      ...(cohort?.inputs ?? []),
    ],
    objects: [
      keys.matrix(open.dataset.matrix),
      ...new Set(arrays.flatMap(objectsOf)),
      ...[known, signatures].flatMap((list) => (list ? keys.names(list.id) : [])),
      ...matricesOfTypes(open.dataset),
      ...[...cohorts.values()].flatMap(({ objects }) => objects),
    ],
  };
}

/**
 * A download that can't be read may have been cut before it reached the server, so the next run must ask again.
 * A table whose only fault is the choice of its classes stays.
 */
async function discardUnreadable({ classes, samples, ...values }: DatasetSources, entry: NamedEntry): Promise<void> {
  for (const small of [classes, samples]) await small?.discard?.();
  const downloads = filesOf(values).filter((file) => file.discard);
  if (downloads.length === 0) return;
  const { readDataset } = await import("../../catalog/read-dataset.ts");
  const { layout, sheet, platform, patient, cellType, layer } = entry;
  await readDataset(await fetchAll(values), {
    layout,
    sheet,
    platform,
    patient,
    cellType,
    layer,
    labelsOptional: true,
  }).catch(async () => {
    for (const file of downloads) await file.discard?.();
  });
}

function objectsOf({ array, fullArray, patients, batches, traits, symbols }: PlannedArray): string[] {
  const names = [patients, batches, symbols].filter((id) => id !== undefined);
  return [keys.selection(array), keys.selection(fullArray), ...names.map(keys.names), ...(traits ? [traits] : [])];
}
