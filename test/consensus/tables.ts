import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { seededRandom } from "../../numerics/random.ts";

export function tableOfRows(rows, labels) {
  const values = Float64Array.from(rows[0].flatMap((_, gene) => rows.map((row) => row[gene])));
  const classes = Math.max(...labels) + 1;
  return { samples: rows.length, genes: rows[0].length, values, labels: Int32Array.from(labels), classes };
}

export function exampleTable(file) {
  const bytes = readFileSync(new URL(`../../examples/${file}`, import.meta.url));
  const lines = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().trim().split("\n").slice(1);
  const rows = lines.map((line) => line.split(","));
  const names = [...new Set(rows.map((row) => row[1]))].sort();
  return tableOfRows(
    rows.map((row) => row.slice(2).map(Number)),
    rows.map((row) => names.indexOf(row[1])),
  );
}

/** Synthetic: bell-shaped noise of standard deviation 1, plus `shift(label, gene)`. */
export function syntheticTable(sizes, genes, shift = () => 0, seed = 1) {
  const random = seededRandom(seed);
  const noise = () => 2 * (random.uniform() + random.uniform() + random.uniform() - 1.5);
  const labels = sizes.flatMap((size, label) => Array(size).fill(label));
  const rows = labels.map((label) => Array.from({ length: genes }, (_, gene) => noise() + shift(label, gene)));
  return tableOfRows(rows, labels);
}
