import { groups, sum } from "d3-array";
import type { CellType } from "../dataset.ts";
import { InputError } from "../input-error.ts";
import { byCodePoint } from "../labels.ts";
import { checkLimit, checkShape, FEWEST_CELLS, LIMITS } from "../limits.ts";
import { decide } from "../reading.ts";
import { transpose } from "../table/assemble-rows.ts";
import type { Table } from "../table/table.ts";
import { count, list, quote } from "../wording.ts";
import { type CellColumns, describesSamples } from "./cell-columns.ts";
import type { ChosenMatrix } from "./choose-matrix.ts";
import { type CellGroups, sampleField } from "./group-cells.ts";
import type { Factor } from "./read-frame.ts";

const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** A table of each sample's sum over all types, which carries each type's own sums. */
export function sumCells(
  matrix: ChosenMatrix,
  grouped: CellGroups,
  { type, label, donor }: CellColumns,
  columns: Factor[],
): Omit<Table, "genes"> {
  const idOf = (sample: number): string => grouped.samples[sample];
  const sorted = grouped.groups.toSorted((one, other) => naturally(idOf(one.sample), idOf(other.sample)));
  const kept = sorted.filter(({ cells }) => cells >= FEWEST_CELLS);
  if (kept.length === 0) throw new InputError(`no donor has ${FEWEST_CELLS} cells of one type, which a sum needs.`);
  const samples = [...new Set(kept.map(({ sample }) => sample))];
  checkShape(samples.length, matrix.genes);
  checkLimit((kept.length + samples.length) * matrix.genes, LIMITS.sums, "sums of cells");

  const sums = new Map(kept.map((group) => [group, new Float64Array(matrix.genes)]));
  matrix.addTo(
    grouped.groupOf.map((group) => group && sums.get(group)),
    (values) => checkCounts(values, matrix),
  );
  const totals = new Map(samples.map((sample) => [sample, new Float64Array(matrix.genes)]));
  for (const [{ sample }, own] of sums) {
    const total = totals.get(sample) ?? [];
    for (let gene = 0; gene < own.length; gene++) total[gene] += own[gene];
  }

  const cellTypes = groups(sorted, (group) => group.type).map(([name, own]): CellType => {
    const summed = own.filter((group) => sums.has(group));
    const rows = summed.flatMap((group) => sums.get(group) ?? []);
    for (const group of summed) sums.delete(group);
    const values = rows.length > 0 ? transpose(rows) : new Float64Array(0);
    return { name, samples: summed.map(({ sample }) => idOf(sample)), values };
  });
  const scant = grouped.samples.filter((_, sample) => !totals.has(sample));
  const why = `fewer than ${FEWEST_CELLS} cells${type ? " of every type" : ""}`;
  const used = sum(kept, ({ cells }) => cells);
  const by = [donor, type].flatMap((column) => (column ? quote(column.name) : [])).join(" and ");
  const facts = columns.filter(({ name }) => name !== type?.name);
  const fields = facts.map((column) => sampleField(column, grouped, samples));
  const pooled = facts.filter((column, place) => !fields[place] && describesSamples(column)).map(({ name }) => name);
  return {
    samples: samples.map(idOf),
    values: transpose([...totals.values()]),
    fields: fields.flatMap((field) => (field ? { ...field, isDonor: field.name === donor?.name } : [])),
    className: label?.name,
    ...(type && { cellTypes: cellTypes.sort((one, other) => byCodePoint(one.name, other.name)) }),
    reading: [...decide("cell types", type ? [type.name] : [], "each is a dataset"), ...decide("left out", scant, why)],
    notes: [
      `The counts of ${count(used)} of ${count(matrix.rows, "cell")} were summed by ${by || "sample"}.`,
      ...(type ? [] : ["All types of cell are summed together. --cell-type names a column that tells them apart."]),
      ...(pooled.length > 0
        ? [`A sum pools cells that differ in ${list(pooled)}. --where or --label parts them.`]
        : []),
      ...(scant.length > 0 ? [`Left out for having ${why}: ${list(scant)}.`] : []),
    ],
  };
}

/** A file that was joined from several can hold counts in its first rows and logarithms further down. */
function checkCounts(values: Float64Array, { name, isWhole }: ChosenMatrix): void {
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (value >= 0 && value <= LIMITS.magnitude && (!isWhole || value === Math.floor(value))) continue;
    throw new InputError(`its matrix ${name} starts as counts do, but also holds ${value}. Choose one with --layer.`);
  }
}
