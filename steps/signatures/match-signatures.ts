import { nameTypedGenes } from "../../catalog/genes/name-genes.ts";
import { controlOf } from "../../catalog/pairings.ts";
import { isDirectionKnown } from "../../methods/preparation/assay.ts";
import type { Assay } from "../../methods/preparation/assay-schema.ts";
import { type GeneIds, matchGenes } from "../../methods/preparation/match-genes.ts";
import { probeMeans } from "../../methods/preparation/probe-means.ts";
import { type ScoredSignature, type Signature, scoreSignature } from "../../methods/yardsticks/signature.ts";
import { geneValues } from "../../numerics/matrix.ts";

/** Each signature's scores in a prepared table. A gene is found by its id or by any of its names. */
export function scoreSignatures(
  signatures: readonly Signature[],
  table: { samples: number; values: Float32Array | Float64Array },
  names: GeneIds,
): ScoredSignature[] {
  if (signatures.length === 0) return [];
  const genes = [...new Set(signatures.flatMap((signature) => signature.genes))];
  const matches = matchGenes({ genes, symbols: nameTypedGenes(genes).map(({ key }) => key) }, names);
  const probesOf = new Map(genes.map((gene, index) => [gene, matches[index].columns]));
  return signatures.map((signature) => {
    const means = probeMeans(
      table,
      signature.genes.map((gene) => probesOf.get(gene) ?? []),
    );
    return scoreSignature(
      signature,
      signature.genes.map((_, place) => geneValues(means, place)),
    );
  });
}

/** +1 if the first of two classes is the cases, and -1 if the second is. Undefined unless just one is a control. */
export function sideOfCases(
  classes: readonly { name: string; isControl?: boolean }[],
  assays: readonly (Assay | undefined)[],
): number | undefined {
  // Where a higher value may mean less of a gene, a signature's directions can't be followed either.
  if (!assays.every(isDirectionKnown)) return undefined;
  const control = controlOf(classes);
  return control === undefined ? undefined : 2 * control - 1;
}
