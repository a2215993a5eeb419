import { mean } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";

/**
 * The one rule for a gene that several probes measure: each sample's mean of those that have a value. Unlike a choice
 * among the probes, it needs no labels and no other sample. The result has a column for each list, NaN for an empty one.
 */
export function probeMeans(
  { samples, values }: { samples: number; values: Float32Array | Float64Array },
  probesOf: readonly (readonly number[])[],
): Matrix {
  const means = new Float64Array(samples * probesOf.length);
  for (const [gene, probes] of probesOf.entries()) {
    if (probes.length === 1) {
      means.set(values.subarray(probes[0] * samples, (probes[0] + 1) * samples), gene * samples);
      continue;
    }
    for (let sample = 0; sample < samples; sample++) {
      means[gene * samples + sample] = mean(probes, (probe) => values[probe * samples + sample]) ?? Number.NaN;
    }
  }
  return { samples, genes: probesOf.length, values: means };
}

/** The table with a further column for each gene of several probes, so that it can still be prepared as a whole. */
export function withProbeMeans<Table extends Matrix>(table: Table, probesOf: readonly (readonly number[])[]): Table {
  const added = probeMeans(
    table,
    probesOf.filter((probes) => probes.length > 1),
  );
  if (added.genes === 0) return table;
  const values = new Float64Array(table.values.length + added.values.length);
  values.set(table.values);
  values.set(added.values, table.values.length);
  return { ...table, genes: table.genes + added.genes, values };
}

/** Each gene's column in `withProbeMeans` of a table with this many `columns`. */
export function columnsWithMeans(columns: number, probesOf: readonly (readonly number[])[]): (number | undefined)[] {
  let next = columns;
  return probesOf.map((probes) => (probes.length > 1 ? next++ : probes.at(0)));
}
