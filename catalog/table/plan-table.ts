import { InputError } from "../input-error.ts";
import { quote } from "../wording.ts";
import type { Plan } from "./collect-table.ts";
import { keyMeans, nameKey } from "./column-names.ts";
import { columnCells, type Header } from "./find-header.ts";
import { findLayout } from "./find-layout.ts";
import { findSampleColumn } from "./find-sample-column.ts";
import { type Hints, isChosen, isClassKey, isExpectedGene, isFieldKey } from "./hints.ts";
import { isMeasured, isMissing, isNumberLike, isWords } from "./number-reader.ts";
import { areWhole, countsRows, isRowNumbers, isUnnamed } from "./row-numbers.ts";
import type { Column } from "./table.ts";
import { cellText, isBlank } from "./table.ts";

/** A table with more columns holds expression. In a narrower one, age is a variable like any other. */
const MOST_VARIABLES = 100;
/** A class among the first columns stands before the genes. */
const LEADING_COLUMNS = 10;

/** Decides from a table's first rows which way it runs, and what each column is. */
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

  const layout = hints.layout ?? findLayout(used, hints);
  const roles = layout === "genes-in-rows" ? planGenesInRows(used, hints) : planGenesInColumns(used, hints);
  return { header, layout, ...roles };
}

/** A gene can be called "type" or "NO". */
function describesSamples(key: string, cells: () => Column["cells"], hints: Hints): boolean {
  if (!isChosen(key, hints) && keyMeans(key, "class", "id")) return !isMeasured(cells());
  return isFieldKey(key, hints) || keyMeans(key, "sample");
}

type Roles = Omit<Plan, "header" | "layout">;

function planGenesInColumns(columns: Column[], hints: Hints): Roles {
  const id = findSampleColumn(columns, hints);
  // Where the ids are patients', they also say which samples belong together.
  const isPatient = ({ key }: Column): boolean =>
    keyMeans(key, "patient") || key === (hints.patient && nameKey(hints.patient));
  const isRowName = (column: Column, order: number): boolean =>
    (order === 0 && keyMeans(column.key, "rowName")) ||
    (isRowNumbers(column) && !isChosen(column.key, hints) && !isExpectedGene(column.key, hints));
  const rest = columns.filter((column, order) => (column === id ? isPatient(column) : !isRowName(column, order)));
  const named = new Set(rest.filter(({ key, cells }) => describesSamples(key, () => cells, hints)));
  if (rest.length > MOST_VARIABLES) for (const column of covariates(rest, hints)) named.add(column);
  const fields = new Set(rest.filter((column) => named.has(column) || isWords(column.cells)));
  return {
    idColumn: id?.index,
    valueColumns: rest.filter((column) => !fields.has(column)).map(({ index }) => index),
    textColumns: [...fields].map(({ index }) => index),
    wordColumns: [...fields].filter((column) => !named.has(column)).map(({ index }) => index),
  };
}

/** The numbers of an expression table that are not genes: age and the like, totals, and whole numbers before the class. */
function covariates(columns: Column[], hints: Hints): Column[] {
  const classAt = columns.slice(0, LEADING_COLUMNS).findIndex(({ key }) => isClassKey(key, hints));
  return columns.filter(
    ({ key, cells }, order) =>
      keyMeans(key, "demographic", "total") || (order < classAt && areWhole(cells.filter((cell) => !isMissing(cell)))),
  );
}

function planGenesInRows(columns: Column[], hints: Hints): Roles {
  const id = findGeneColumn(columns);
  if (
    hints.sheetColumns?.some((cells) => cells.slice(1).includes(id.name)) &&
    !keyMeans(id.key, "rowName", "gene", "id", "sample")
  ) {
    throw new InputError(
      `its first column is the sample ${quote(id.name)}, so the genes have no ids. Add a column of ids.`,
    );
  }
  const inSheet = new Set(hints.sheetColumns?.flatMap((cells) => cells.slice(1)));
  const rest = columns.filter(({ index }) => index > id.index);
  const isGeneRow = id.cells.map(
    (name, row) => !isFieldKey(nameKey(cellText(name)), hints) && rest.some(({ cells }) => isNumberLike(cells[row])),
  );
  const describesGenes = ({ name, key, cells }: Column): boolean =>
    !inSheet.has(name) &&
    (keyMeans(key, "gene", "symbol", "annotation", "id") || isWords(cells.filter((_, row) => isGeneRow[row])));
  const annotations = new Set(rest.filter(describesGenes));
  return {
    idColumn: id.index,
    valueColumns: rest.filter((column) => !annotations.has(column)).map(({ index }) => index),
    textColumns: [...annotations].map(({ index }) => index),
    symbolColumn: [...annotations].find(({ key }) => keyMeans(key, "symbol"))?.index,
    isFieldRow(name, cells, genesSoFar) {
      const key = nameKey(name);
      if (describesSamples(key, cells, hints) || keyMeans(key, "demographic")) return true;
      // Under a header of several rows, pandas gives the name of its index an empty row.
      return genesSoFar === 0 && (isWords(cells()) || (keyMeans(key, "gene") && cells().every(isBlank)));
    },
  };
}

/** Numbers with gaps are Entrez ids if symbols stand beside them, and otherwise the row numbers of a filtered table. */
function findGeneColumn(columns: Column[]): Column {
  const [first] = columns;
  const next = columns.find((column) => !isRowNumbers(column)) ?? first;
  const isNamed = keyMeans(next.key, "gene", "id") || isUnnamed(next);
  return isNamed && (countsRows(first.cells) || !keyMeans(next.key, "symbol")) ? next : first;
}
