import type { Entry } from "../../catalog/entry.ts";
import { datasetName } from "../../catalog/file-names.ts";
import { inFile } from "../../catalog/in-file.ts";
import { InputError } from "../../catalog/input-error.ts";
import { fold } from "../../catalog/labels.ts";
import { applyTransform } from "../../catalog/prepare-values.ts";
import { FEWEST_TO_RESCALE } from "../../discriminant/cohort/align-cohort.ts";
import { contentId, keys } from "../../store/keys.ts";
import type { Cohort } from "../../store/tables/cohort.ts";
import { cohortCodec } from "../../store/tables/cohort.ts";
import type { LoadedDataset } from "../../store/tables/run.ts";
import { filesOf, hashesOf, openFiles } from "./open-files.ts";
import type { SourceContext } from "./source-file.ts";
import { type OpenDataset, storeDataset } from "./store-dataset.ts";
import { withSymbols } from "./with-symbols.ts";

export type CohortRequest = Pick<
  Entry,
  "source" | "samples" | "label" | "layout" | "sheet" | "annotation" | "platform" | "transform" | "merge"
> & {
  rescale?: boolean;
  /** The training table's class column, which new samples may well lack. */
  trainingLabel?: string;
};

export interface LoadedCohort extends Pick<LoadedDataset, "inputs" | "objects"> {
  id: string;
}

/** The cohort that a catalog entry names. It is labelled and transformed as the entry's own table is. */
export function cohortOf(entry: Entry): CohortRequest | undefined {
  if (entry.cohort === undefined) return undefined;
  return {
    source: entry.cohort,
    samples: entry.cohortSamples,
    annotation: entry.cohortAnnotation,
    label: entry.cohortLabel,
    trainingLabel: entry.label,
    rescale: entry.cohortRescale,
    transform: entry.transform,
    merge: entry.merge,
  };
}

/** Brings new samples into the store. The training table's genes tell which way a table without classes runs. */
export async function loadCohort(
  request: CohortRequest,
  expectedGenes: readonly string[],
  context: SourceContext,
): Promise<LoadedCohort> {
  const { store } = context;
  const { transform, merge = {}, rescale = false } = request;
  const files = await openFiles(request, context);
  const read = (label?: string): Promise<OpenDataset> =>
    storeDataset(store, files, { ...request, label, labelsOptional: true, expectedGenes });
  const stored = await read(request.label ?? request.trainingLabel).catch((error: unknown) => {
    if (error instanceof InputError && !request.label && request.trainingLabel) return read();
    throw error;
  });
  const { dataset, matrix, annotation } = await withSymbols(stored, request, context, files.counts);
  if (rescale && matrix.samples < FEWEST_TO_RESCALE) {
    throw new InputError(
      `${files.table.name}: rescaling needs ${FEWEST_TO_RESCALE} samples, and it has ${matrix.samples}.`,
    );
  }
  if (transform) {
    // Values that the transform refuses are found now, and not after the screening.
    const copy = { samples: matrix.samples, values: matrix.values.slice() };
    await inFile(files.table, () => applyTransform(copy, dataset.samples, transform));
  }
  const merged = new Map(Object.entries(merge).flatMap(([name, labels]) => labels.map((label) => [fold(label), name])));
  const labels = dataset.labels.map((label) => merged.get(fold(label)) ?? label);
  const cohort: Cohort = { ...dataset, labels, name: datasetName(files.table.name), transform, rescale };
  const id = contentId(cohort);
  await store.write(keys.cohort(id), cohortCodec, cohort);
  return {
    id,
    inputs: hashesOf([...filesOf(files), annotation]),
    objects: [keys.cohort(id), keys.matrix(cohort.matrix), ...(cohort.symbols ? [keys.names(cohort.symbols)] : [])],
  };
}
