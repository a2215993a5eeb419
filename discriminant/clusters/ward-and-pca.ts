import { geneProducts, sampleProducts } from "../../methods/statistics/inner-products.ts";
import { type PrincipalComponents, pca } from "../../methods/statistics/pca.ts";
import type { Matrix, TwoClassArray } from "../../numerics/matrix.ts";
import { standardise } from "../../numerics/standardise.ts";
import { type Dendrogram, ward } from "./ward.ts";

export interface WardAndPca {
  /** What the heat map shows: every column with mean 0 and standard deviation 1. */
  standardised: Matrix;
  /** Over all columns. */
  sampleTree: Dendrogram;
  /** Over the first `columnTree.order.length` columns. */
  columnTree: Dendrogram;
  /** Over all columns. */
  pca: PrincipalComponents;
}

/** The column tree grows with the square of this, and no heat map shows more. A split's first sets are its best. */
const CLUSTERED_COLUMNS = 500;

/** The papers' third validation, for the values of a set's genes or for the signal data. */
export function wardAndPca(
  table: TwoClassArray,
  { clusteredColumns = CLUSTERED_COLUMNS, components = 5 } = {},
): WardAndPca {
  const { samples, genes, values } = standardise(table);
  const standardised = { samples, genes, values };
  const columns = Math.min(genes, clusteredColumns);
  const ofSamples = sampleProducts(standardised);
  return {
    standardised,
    sampleTree: ward(ofSamples),
    columnTree: ward(geneProducts({ samples, genes: columns, values: values.subarray(0, columns * samples) })),
    pca: pca(standardised, components, ofSamples),
  };
}
