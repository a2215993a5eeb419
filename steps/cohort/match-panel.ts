import { namesToMatch } from "../../catalog/genes/name-genes.ts";
import type { PanelModel } from "../../methods/panels/model.ts";
import { distinctIds, type GeneIds, matchGenes } from "../../methods/preparation/match-genes.ts";
import type { ColumnOf } from "../../methods/preparation/preparation.ts";
import { columnsWithMeans, withProbeMeans } from "../../methods/preparation/probe-means.ts";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import type { OpenCohort } from "./open-cohort.ts";

export interface PanelMatch {
  /** The cohort's columns for a gene of the model: none, one, or several probes. */
  columnsOf(gene: string): number[];
  /** Its column in `withMeans(table)`. */
  columnOf: ColumnOf;
  /** The table with a further column for each gene that several probes measure. */
  withMeans<Table extends Matrix>(table: Table): Table;
}

/** Every gene that a model may read, with its symbol where it has one. */
export function genesOfModel({ genes, training, preparation }: PanelModel): Map<string, string> {
  const references = [...(preparation.references?.genes ?? []), ...(preparation.counts?.genes ?? [])];
  const named = [...genes.flatMap((own) => [own, ...own.standIns]), ...(training?.landmarks ?? [])];
  const lists = [training?.domain ?? [], training?.fingerprints ?? []].flat();
  return new Map([
    ...references.map((gene) => [gene, ""] as const),
    ...lists.flatMap((list) => list.genes.map((gene, place) => [gene, list.symbols?.[place] ?? ""] as const)),
    ...named.map((own) => [own.gene, own.symbol] as const),
  ]);
}

/** `training` has all the training table's genes, where the store is at hand: they tell its repeated ids apart. */
export function matchPanel(model: PanelModel, { names, table }: OpenCohort, training?: GeneIds): PanelMatch {
  const needed = genesOfModel(model);
  const own = training ?? namesToMatch([...needed.keys()], [...needed.values()]);
  // A joint panel's ids are no probes: it was tested on all of a gene's, whichever of them bears its name.
  const sought = model.standardised
    ? { ...own, genes: own.genes.map((id, gene) => (own.symbols?.[gene] ? "" : id)) }
    : own;
  const matches = matchGenes(sought, training ? names : withRepeatsAsTrained(names, needed));
  const hasValues = (column: number): boolean => geneValues(table, column).some((value) => !Number.isNaN(value));
  const columns = new Map<string, number[]>();
  for (const [index, gene] of distinctIds(own.genes).entries()) {
    if (needed.has(gene)) columns.set(gene, matches[index].columns.filter(hasValues));
  }
  const probes = [...columns.values()];
  const places = columnsWithMeans(table.genes, probes);
  const placeOf = new Map([...columns.keys()].map((gene, index) => [gene, places[index]]));
  return {
    columnsOf: (gene) => columns.get(gene) ?? [],
    columnOf: (gene) => placeOf.get(gene),
    withMeans: (given) => withProbeMeans(given, probes),
  };
}

/** An id that the training table repeated is told apart by its order. Any other that repeats is one gene's probes. */
function withRepeatsAsTrained(names: GeneIds, needed: Map<string, string>): GeneIds {
  return { ...names, genes: distinctIds(names.genes).map((id, column) => (needed.has(id) ? id : names.genes[column])) };
}
