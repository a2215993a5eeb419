import type { Measure, Performance } from "../../methods/outcomes/measures.ts";
import type { Columns } from "../../store/csv.ts";

/** Three columns for each measure: its value and the limits of its interval. */
export function estimateColumns<Row>(
  measures: readonly Measure[],
  performanceOf: (row: Row) => Performance | undefined,
  prefix = "",
): Columns<Row> {
  return Object.fromEntries(
    measures.flatMap(({ name, column, stem = column }) => [
      [prefix + column, (row: Row) => performanceOf(row)?.[name]?.value],
      [`${prefix}${stem}_lower`, (row: Row) => performanceOf(row)?.[name]?.lower],
      [`${prefix}${stem}_upper`, (row: Row) => performanceOf(row)?.[name]?.upper],
    ]),
  );
}
