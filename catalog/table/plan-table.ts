import { InputError } from "../input-error.ts";
import { decide } from "../reading.ts";
import type { Plan } from "./collect-table.ts";
import { isFactKey, keyMeans, nameKey } from "./column-names.ts";
import { columnCells } from "./find-header.ts";
import { findLayout } from "./find-layout.ts";
import { findSampleColumn } from "./find-sample-column.ts";
import { isAccession } from "./gene-names.ts";
import { type Hints, isChosen, isClassKey, isExpectedGene } from "./hints.ts";
import { isText } from "./number-reader.ts";
import { planGenesInRows } from "./plan-gene-rows.ts";
import { isRowNumbers } from "./row-numbers.ts";
import { type Column, type Header, isBlank } from "./table.ts";

/**
 * Decides from a table's first rows which way it runs, where its ids are, and what must be kept as it is written. Which
 * of its numbers are genes is decided once all are read.
 */
export function planTable(header: Header, hints: Hints): Plan {
  const columns = header.names.map((name, index) => ({
    index,
    name,
    key: nameKey(name),
    cells: columnCells(header.body, index),
  }));
  const used = columns.filter(({ name, cells }) => name !== "" || !cells.every(isBlank));
  if (used.length < 2) throw new InputError("it has a single column. Cells are parted by commas, tabs or semicolons.");
  const unnamed = used.slice(1).find(({ name }) => name === "");
  if (unnamed) throw new InputError(`column ${unnamed.index + 1} has values but no name in the header.`);

  const layout = hints.layout ?? declaredLayout(header, used, hints) ?? findLayout(used, hints);
  const plan = layout === "genes-in-rows" ? planGenesInRows : planGenesInColumns;
  return { header, layout, ...plan(used, header, hints) };
}

/** Orange has a row for each sample. Groups stand above samples, unless a column of the header is itself the class. */
function declaredLayout(
  { marks, types, fieldRows }: Header,
  columns: Column[],
  hints: Hints,
): Plan["layout"] | undefined {
  if (types) return "genes-in-rows";
  if (marks) return "genes-in-columns";
  if (!fieldRows || hints.sheetColumns || hints.expectedGenes) return undefined;
  return columns.some(({ key }) => isClassKey(key, hints)) ? undefined : "genes-in-rows";
}

function planGenesInColumns(columns: Column[], { marks }: Header, hints: Hints): Omit<Plan, "header" | "layout"> {
  const id = findSampleColumn(columns, hints);
  // Where the ids are patients', they also say which samples belong together.
  const isPatient = ({ key }: Column): boolean =>
    keyMeans(key, "patient") || key === (hints.patient && nameKey(hints.patient));
  const isRowName = (column: Column): boolean =>
    (column === columns[0] && keyMeans(column.key, "rowName")) ||
    (isRowNumbers(column) && !isChosen(column.key, hints) && !isExpectedGene(column.key, hints));
  const chosen = new Set([hints.label, hints.patient, hints.batch].map((name) => name && nameKey(name)));
  const [valueColumns, textColumns, writtenColumns]: number[][] = [[], [], []];
  const rowNames: string[] = [];
  for (const column of columns) {
    const { index, name, key, cells } = column;
    if (column === id) {
      if (isPatient(column)) textColumns.push(index);
    } else if (isRowName(column)) rowNames.push(name);
    else if (marks?.[index] || (chosen.has(key) && isChosen(key, hints))) textColumns.push(index);
    else if (cells.some(isText) || (!isAccession(name) && isFactKey(key))) writtenColumns.push(index);
    else valueColumns.push(index);
  }
  const reading = [
    ...decide("sample ids", id ? [id.name] : [], `column ${(id?.index ?? 0) + 1} of the table`),
    ...decide("left out", rowNames, "row numbers"),
  ];
  return { idColumn: id?.index, valueColumns, textColumns, writtenColumns, reading };
}
