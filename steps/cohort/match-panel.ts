import { mean, range } from "d3-array";
import { namesToMatch } from "../../catalog/genes/name-genes.ts";
import type { PanelModel } from "../../methods/panels/model.ts";
import { distinctIds, type GeneIds, matchGenes } from "../../methods/preparation/match-genes.ts";
import type { ColumnOf } from "../../methods/preparation/preparation.ts";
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
  return new Map([
    ...references.map((gene) => [gene, ""] as const),
    ...named.map((own) => [own.gene, own.symbol] as const),
  ]);
}

/** `training` has all the training table's genes, where the store is at hand: they tell its repeated ids apart. */
export function matchPanel(model: PanelModel, { names, table }: OpenCohort, training?: GeneIds): PanelMatch {
  const needed = genesOfModel(model);
  const own = training ?? namesToMatch([...needed.keys()], [...needed.values()]);
  const matches = matchGenes(own, training ? names : withRepeatsAsTrained(names, needed));
  const hasValues = (column: number): boolean => geneValues(table, column).some((value) => !Number.isNaN(value));
  const columns = new Map<string, number[]>();
  for (const [index, gene] of distinctIds(own.genes).entries()) {
    if (needed.has(gene)) columns.set(gene, matches[index].columns.filter(hasValues));
  }
  const shared = [...columns].filter(([, probes]) => probes.length > 1);
  const added = new Map(shared.map(([gene], index) => [gene, table.genes + index]));
  return {
    columnsOf: (gene) => columns.get(gene) ?? [],
    columnOf: (gene) => added.get(gene) ?? columns.get(gene)?.[0],
    withMeans(given) {
      if (shared.length === 0) return given;
      const { samples } = given;
      const values = new Float64Array(given.values.length + shared.length * samples);
      values.set(given.values);
      for (const [index, [, probes]] of shared.entries()) {
        const means = range(samples).map((sample) => mean(probes, (probe) => values[probe * samples + sample]));
        values.set(
          means.map((value) => value ?? Number.NaN),
          given.values.length + index * samples,
        );
      }
      return { ...given, genes: given.genes + shared.length, values };
    },
  };
}

/** An id that the training table repeated is told apart by its order. Any other that repeats is one gene's probes. */
function withRepeatsAsTrained(names: GeneIds, needed: Map<string, string>): GeneIds {
  return { ...names, genes: distinctIds(names.genes).map((id, column) => (needed.has(id) ? id : names.genes[column])) };
}
