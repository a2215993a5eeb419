import { readDataset } from "../../catalog/read-dataset.ts";
import { settleAssay } from "../../methods/preparation/settle-assay.ts";

export { syntheticArray as synthetic } from "../../bench/synthetic-array.ts";

export async function alon() {
  const { samples, genes, values, labels } = await readDataset({
    table: { path: "examples/alon.csv.gz", name: "alon.csv.gz" },
  });
  const y = Int8Array.from(labels, (label) => (label === "normal" ? -1 : 1));
  return { samples: samples.length, genes: genes.length, values, y, sampleIds: samples };
}

export const labelsOf = (n1, n2) => Int8Array.from({ length: n1 + n2 }, (_, sample) => (sample < n1 ? 1 : -1));

/** A small table that stands in for a whole transcriptome, and so is levelled. */
export const asTranscriptome = (table) => ({ ...table, assay: settleAssay(table, { isTargeted: false }) });
