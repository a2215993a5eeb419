import pMap from "p-map";
import type { CellType, Dataset } from "../../catalog/dataset.ts";
import type { DatasetFiles, ReadOptions } from "../../catalog/read-dataset.ts";
import { eventOf } from "../../catalog/table/hints.ts";
import { contentId, keys, type Versioned } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { namesCodec } from "../../store/tables/array.ts";
import { datasetCodec, type StoredDataset } from "../../store/tables/dataset.ts";
import { matrixCodec, type StoredMatrix } from "../../store/tables/matrix.ts";
import type { SourceFile } from "./source-file.ts";

/** Raise it when the same files would be read otherwise. A table that reads as before keeps its results. */
const TABLE_READERS: Versioned = { name: "dataset", version: 3 };

export interface DatasetSources {
  table: SourceFile;
  parts?: SourceFile[];
  counts?: SourceFile;
  classes?: SourceFile;
  samples?: SourceFile;
}

export interface OpenDataset {
  dataset: StoredDataset;
  matrix: StoredMatrix;
}

/** Reads a table into the store, unless the same files have been read in the same way before. */
export async function storeDataset(store: Store, files: DatasetSources, given: ReadOptions): Promise<OpenDataset> {
  const options = { ...given, label: given.label ?? eventOf(given)?.key };
  const { label, patient, batch, layout, sheet, platform, labelsOptional, expectedGenes } = options;
  const { asGenes, notGenes, variables } = options;
  const key = keys.result(TABLE_READERS, {
    files,
    label,
    where: options.where,
    time: options.time,
    event: options.event,
    patient,
    batch,
    layout,
    sheet,
    platform,
    labelsOptional,
    expectedGenes,
    measure: options.measure,
    layer: options.layer,
    cellType: options.cellType,
    asGenes,
    notGenes,
    variables,
    // With it, a series is read whatever GEO says that it holds.
    isDeclared: options.values && true,
    // Only the join with a sheet depends on it.
    exclude: files.samples && options.exclude,
  });
  const stored = await findDataset(store, key);
  if (stored) return stored;

  const { readDataset } = await import("../../catalog/read-dataset.ts");
  const { genes, values, symbols, cellTypes, ...facts } = await readDataset(await fetchAll(files), options);
  const asMatrix = (own: Pick<Dataset, "samples" | "values">): StoredMatrix => ({
    samples: own.samples.length,
    values: own.values,
    geneIds: () => genes,
  });
  async function storeMatrix(own: StoredMatrix): Promise<string> {
    const id = contentId(genes, own.values);
    await store.write(keys.matrix(id), matrixCodec, own);
    return id;
  }
  const storeType = async ({ name, ...own }: CellType) => ({
    name,
    samples: own.samples,
    matrix: own.samples.length > 0 ? await storeMatrix(asMatrix(own)) : undefined,
  });
  const matrix = asMatrix({ samples: facts.samples, values });
  const dataset = {
    ...facts,
    matrix: await storeMatrix(matrix),
    symbols: symbols && (await storeNames(store, symbols)),
    cellTypes: cellTypes && (await pMap(cellTypes, storeType, { concurrency: 1 })),
  };
  await store.write(key, datasetCodec, dataset);
  return { dataset, matrix };
}

export async function fetchAll({ table, parts, counts, classes, samples }: DatasetSources): Promise<DatasetFiles> {
  return {
    table: await table.fetch(),
    parts: parts && (await pMap(parts, (part) => part.fetch(), { concurrency: 1 })),
    counts: await counts?.fetch(),
    classes: await classes?.fetch(),
    samples: await samples?.fetch(),
  };
}

async function findDataset(store: Store, key: string): Promise<OpenDataset | undefined> {
  const dataset = await store.find(key, datasetCodec);
  if (!dataset || (dataset.symbols && !(await store.holdsIntact(keys.names(dataset.symbols))))) return undefined;
  for (const key of matricesOfTypes(dataset)) if (!(await store.holdsIntact(key))) return undefined;
  const matrix = await store.find(keys.matrix(dataset.matrix), matrixCodec);
  return matrix && { dataset, matrix };
}

export const matricesOfTypes = ({ cellTypes = [] }: StoredDataset): string[] =>
  cellTypes.flatMap(({ matrix }) => (matrix ? keys.matrix(matrix) : []));

export async function storeNames(store: Store, names: string[]): Promise<string> {
  const id = contentId(names);
  await store.write(keys.names(id), namesCodec, names);
  return id;
}
