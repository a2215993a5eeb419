import type { Entry } from "../../catalog/entry.ts";
import { datasetName } from "../../catalog/file-names.ts";
import { findOutcome } from "../../catalog/find-outcome.ts";
import { inFile } from "../../catalog/in-file.ts";
import { InputError } from "../../catalog/input-error.ts";
import { fold } from "../../catalog/labels.ts";
import { refuseNegative } from "../../catalog/select-values.ts";
import { list } from "../../catalog/wording.ts";
import { FEWEST_TO_RESCALE } from "../../methods/cohort/align-cohort.ts";
import { contentId, keys } from "../../store/keys.ts";
import { type Cohort, cohortCodec } from "../../store/tables/cohort.ts";
import type { LoadedDataset } from "../../store/tables/run.ts";
import { ofCellType } from "./cell-types.ts";
import { filesOf, hashesOf, openFiles } from "./open-files.ts";
import { planAssay } from "./plan-assay.ts";
import type { SourceContext } from "./source-file.ts";
import { type OpenDataset, storeDataset } from "./store-dataset.ts";
import { storeSignatures } from "./store-gene-list.ts";
import { withSymbols } from "./with-symbols.ts";

type OutcomeColumns = Pick<Entry, "label" | "time" | "event">;

export type CohortRequest = Pick<
  Entry,
  | "source"
  | "samples"
  | "label"
  | "layout"
  | "sheet"
  | "annotation"
  | "platform"
  | "merge"
  | "signatures"
  | "values"
  | "time"
  | "event"
> & {
  /** In place of the training table's. */
  transform?: Cohort["transform"];
  rescale?: boolean;
  /** Samples by their ids, or by their label. */
  controls?: string[];
  bothClasses?: boolean;
  /** The training table's outcome columns, which new samples may well lack. */
  trainedOn?: OutcomeColumns;
  /** Of single cells, the type that was trained on. */
  ofType?: string;
};

export interface LoadedCohort extends Pick<LoadedDataset, "inputs" | "objects"> {
  id: string;
}

/** The cohort that a catalog entry names. It is labelled as the entry's own table is. */
export function cohortOf(entry: Entry): CohortRequest | undefined {
  if (entry.cohort === undefined) return undefined;
  return {
    source: entry.cohort,
    samples: entry.cohortSamples,
    annotation: entry.cohortAnnotation,
    label: entry.cohortLabel,
    values: entry.cohortValues,
    trainedOn: { label: entry.label, time: entry.time, event: entry.event },
    rescale: entry.cohortRescale,
    controls: entry.cohortControls,
    bothClasses: entry.cohortBothClasses,
    merge: entry.merge,
    signatures: entry.signatures,
  };
}

/** Brings new samples into the store. The training table's genes tell which way a table without classes runs. */
export async function loadCohort(
  request: CohortRequest,
  expectedGenes: readonly string[],
  context: SourceContext,
): Promise<LoadedCohort> {
  const { store } = context;
  const { transform, merge = {}, rescale = false, bothClasses, ...entry } = request;
  const signatures = entry.signatures === undefined ? undefined : await storeSignatures(entry.signatures, context);
  const files = await openFiles(entry, context);
  const read = (columns: OutcomeColumns): Promise<OpenDataset> =>
    storeDataset(store, files, { ...entry, ...columns, labelsOptional: true, expectedGenes });
  const isNamed = (request.label ?? request.time ?? request.event) !== undefined;
  let columns: OutcomeColumns = isNamed ? request : { ...request.trainedOn };
  const stored = await read(columns).catch((error: unknown) => {
    if (!(error instanceof InputError) || isNamed || !Object.values(columns).some(Boolean)) throw error;
    columns = {};
    return read(columns);
  });
  const { dataset, matrix, annotation } = await withSymbols(
    await inFile(files.table, () => ofCellType(store, stored, request.ofType)),
    entry,
    context,
    files.counts,
  );
  if (rescale && matrix.samples < FEWEST_TO_RESCALE) {
    throw new InputError(
      `${files.table.name}: rescaling needs ${FEWEST_TO_RESCALE} samples, and it has ${matrix.samples}.`,
    );
  }
  if (transform === "log2" || transform === "log-cpm") {
    await inFile(files.table, () => refuseNegative(matrix, dataset.samples, transform));
  }
  const merged = new Map(Object.entries(merge).flatMap(([name, labels]) => labels.map((label) => [fold(label), name])));
  const labels = dataset.labels.map((label) => merged.get(fold(label)) ?? label);
  const controls = request.controls && findControls(request.controls, dataset.samples, labels);
  const name = datasetName(files.table.name);
  const { assay } = await planAssay(store, { ...stored, dataset }, { source: entry.source, values: entry.values });
  const cohort: Cohort = {
    ...dataset,
    labels,
    followUp: followUpOf(dataset, columns, (request.time ?? request.event) !== undefined),
    name,
    assay,
    transform,
    rescale,
    controls,
    bothClasses,
    signatures: signatures?.id,
  };
  const id = contentId(cohort);
  await store.write(keys.cohort(id), cohortCodec, cohort);
  return {
    id,
    inputs: hashesOf([...filesOf(files), annotation]),
    objects: [keys.cohort(id), keys.matrix(cohort.matrix), ...(cohort.symbols ? [keys.names(cohort.symbols)] : [])],
  };
}

/** Each sample's survival, where the table has it. Unless that was asked for, a fault in it costs no prediction. */
function followUpOf(dataset: OpenDataset["dataset"], columns: OutcomeColumns, isAsked: boolean): Cohort["followUp"] {
  try {
    const { found } = findOutcome(dataset, columns);
    if (found?.kind !== "survival") return undefined;
    return found.samples.map((sample, row) => ({ sample, label: found.labels[row], value: found.values?.[row] ?? 0 }));
  } catch (error) {
    if (isAsked || !(error instanceof InputError)) throw error;
    return undefined;
  }
}

function findControls(names: string[], ids: string[], labels: string[]): number[] {
  const among = (texts: string[], name: string): number[] =>
    [...texts.keys()].filter((sample) => fold(texts[sample]) === fold(name));
  const found = names.map((name) => [among(ids, name), among(labels, name)].find(({ length }) => length > 0) ?? []);
  const unknown = names.filter((_, index) => found[index].length === 0);
  if (unknown.length > 0)
    throw new InputError(`The cohort has no sample or class ${list(unknown)} to take as a control.`);
  return [...new Set(found.flat())].sort((first, second) => first - second);
}
