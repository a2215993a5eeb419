import { range } from "d3-array";
import * as z from "zod";
import type { Matrix } from "../../numerics/matrix.ts";
import { evenlySpaced } from "../../numerics/vectors.ts";
import { looksLikeCounts } from "./looks-like-counts.ts";
import { FEW_GENES, REFERENCE_GENES, sortedValues, varyingGenes } from "./sample-profiles.ts";

/** What a dataset's numbers are. It is settled once, at loading, without labels. */
export const assaySchema = z.object({
  /** `log` is a logarithm of unknown base, and `other` a few measurements that may each have a unit of their own. */
  kind: z.enum(["counts", "linear", "log2", "log10", "ct", "fractions", "log", "other"]),
  /** The genes do not stand for the transcriptome, so what they share may be the signal. */
  isTargeted: z.boolean(),
  /** How the kind is known. */
  basis: z.enum(["declared", "source", "values"]),
});
export type Assay = z.infer<typeof assaySchema>;

/** No logarithm of an expression level is this high. */
const HIGHEST_LOGARITHM = 50;
/** The 90th to 99th percentile, over the 50th to 90th: 0.8 for a normal, 2.5 for a log-normal. */
const HEAVY_TAIL = 2;

/** What is `stated` wins over what the values look like. */
export function settleAssay(table: Matrix, stated?: Pick<Assay, "kind" | "basis">): Assay {
  const genes = varyingGenes(table);
  return { isTargeted: genes.length < FEW_GENES, ...(stated ?? { kind: kindOf(table, genes), basis: "values" }) };
}

function kindOf(table: Matrix, varying: number[]): Assay["kind"] {
  if (looksLikeCounts(table)) return "counts";
  const genes = evenlySpaced(varying, REFERENCE_GENES);
  const unlogged = range(table.samples).filter((sample) => looksUnlogged(sortedValues(table, genes, sample)));
  if (unlogged.length > table.samples / 2) return "linear";
  return genes.length < FEW_GENES ? "other" : "log";
}

function looksUnlogged(sorted: Float64Array): boolean {
  const [low, middle, high, top] = [0.01, 0.5, 0.9, 0.99].map(
    (share) => sorted[Math.round(share * (sorted.length - 1))],
  );
  const isSkewed = top > HIGHEST_LOGARITHM && top - middle > 2 * (middle - low);
  return (
    isSkewed || (sorted.length >= FEW_GENES && low >= 0 && middle > 0 && top - high > HEAVY_TAIL * (high - middle))
  );
}

/** -1 where a lower value means more. */
export function directionOf({ kind }: Pick<Assay, "kind">): 1 | -1 {
  return kind === "ct" ? -1 : 1;
}
