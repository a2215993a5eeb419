import { applyTransform } from "../../catalog/prepare-values.ts";
import { selectValues } from "../../catalog/select-values.ts";
import { type AlignedCohort, alignCohort, type NamedMatrix } from "../../discriminant/cohort/align-cohort.ts";
import { keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { type ArrayRef, namesCodec, selectionCodec } from "../../store/tables/array.ts";
import type { Cohort } from "../../store/tables/cohort.ts";
import { cohortCodec } from "../../store/tables/cohort.ts";
import { matrixCodec } from "../../store/tables/matrix.ts";

export interface OpenCohort {
  cohort: Cohort;
  /** The cohort's own gene ids. */
  geneIds: string[];
  training: NamedMatrix & { sampleIds: string[] };
  aligned: AlignedCohort;
}

/** A cohort, transformed and lined up with an array's genes. */
export async function openCohort(
  store: Store,
  id: string,
  { array, symbols }: Pick<ArrayRef, "array" | "symbols">,
): Promise<OpenCohort> {
  const namesOf = async (names?: string): Promise<string[] | undefined> =>
    names === undefined ? undefined : store.read(keys.names(names), namesCodec);

  const selection = await store.read(keys.selection(array), selectionCodec);
  const dataset = await store.read(keys.matrix(selection.matrix), matrixCodec);
  const training = {
    names: { genes: dataset.geneIds(), symbols: await namesOf(symbols) },
    matrix: selectValues(dataset, selection),
    sampleIds: selection.sampleIds,
  };

  const cohort = await store.read(keys.cohort(id), cohortCodec);
  const stored = await store.read(keys.matrix(cohort.matrix), matrixCodec);
  const geneIds = stored.geneIds();
  const matrix = { samples: stored.samples, genes: geneIds.length, values: stored.values };
  if (cohort.transform) applyTransform(matrix, cohort.samples, cohort.transform);
  const names = { genes: geneIds, symbols: await namesOf(cohort.symbols) };
  return { cohort, geneIds, training, aligned: alignCohort(training, { names, matrix }, cohort.rescale) };
}
