import { readFileSync } from "node:fs";
import type { TwoClassArray } from "../../numerics/matrix.ts";

export function arrayOfRows(rows: number[][], labels: number[]): TwoClassArray {
  const values = Float64Array.from(rows[0].flatMap((_, gene) => rows.map((row) => row[gene])));
  return { samples: rows.length, genes: rows[0].length, values, y: Int8Array.from(labels) };
}

export function exampleArray(file: string, classes: string[], variables?: number[], samples?: number): TwoClassArray {
  const rows = readFileSync(new URL(`../../examples/${file}`, import.meta.url), "utf8")
    .split("\n")
    .map((line) => line.split(","))
    .filter((row) => classes.includes(row[1]))
    .slice(0, samples);
  return arrayOfRows(
    rows.map((row) => (variables?.map((variable) => row[variable + 2]) ?? row.slice(2)).map(Number)),
    rows.map((row) => (row[1] === classes[0] ? 1 : -1)),
  );
}
