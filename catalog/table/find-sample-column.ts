import { isHumanSymbol } from "../genes/human-genes.ts";
import { InputError } from "../input-error.ts";
import { list } from "../wording.ts";
import { keyMeans, nameKey } from "./column-names.ts";
import { type Hints, isClassKey, isExpectedGene, isFieldKey } from "./hints.ts";
import { isMeasured, isNumberLike, isText, isWords } from "./number-reader.ts";
import { areDistinct, areWhole, countsRows, isRowNumbers } from "./row-numbers.ts";
import { type Column, cellText } from "./table.ts";

const EDGE_COLUMNS = 10;

/** The column of sample ids in a table that has a row for each sample, if there is one. */
export function findSampleColumn(columns: Column[], hints: Hints): Column | undefined {
  const [first] = columns;
  const free = columns.filter(({ key }) => hints.label === undefined || key !== nameKey(hints.label));
  // IDS and Nr are genes. Numbers are ids only near an edge of the table, and under a name that is no gene's.
  const nearEdge = new Set([...columns.slice(0, EDGE_COLUMNS), ...columns.slice(-EDGE_COLUMNS)]);
  const holdsIds = (column: Column): boolean =>
    column === first ||
    column.cells.some(isText) ||
    (nearEdge.has(column) &&
      !isMeasured(column.cells) &&
      !isHumanSymbol(column.name) &&
      !isAmongNumbers(column, columns));
  const named =
    free.find((column) => keyMeans(column.key, "sample") && holdsIds(column)) ??
    free.find((column) => keyMeans(column.key, "id") && !isRowNumbers(column) && holdsIds(column));
  if (named) return named;
  if (!free.includes(first) || keyMeans(first.key, "class", "outcome")) return undefined;
  if (isExpectedGene(first.key, hints)) return undefined;
  if (isRowNumbers(first)) return idsAfterRowNumbers(columns, hints) ?? first;
  if (keyMeans(first.key, "rowName")) return first;
  // Whole numbers are ids if they stand before the class or count the rows; otherwise they are the first gene.
  if (standsBeforeClass(first, columns, hints)) return first;
  const areIds = isWords(first.cells) || isFieldKey(first.key, hints) || countsRows(first.cells);
  return areDistinct(first.cells) && (areIds || namesInSheet(first, hints).length > 0) ? first : undefined;
}

/** The first column names the rows already, and this one has numbers on both sides. */
function isAmongNumbers(column: Column, columns: Column[]): boolean {
  const at = columns.indexOf(column);
  return isWords(columns[0].cells) && [at - 1, at + 1].every((beside) => columns[beside]?.cells.some(isNumberLike));
}

function standsBeforeClass(column: Column, columns: Column[], hints: Hints): boolean {
  const next = columns.at(columns.indexOf(column) + 1);
  return next !== undefined && areWhole(column.cells) && !isFieldKey(column.key, hints) && isFieldKey(next.key, hints);
}

function idsAfterRowNumbers(columns: Column[], hints: Hints): Column | undefined {
  const next = columns.find((column) => !isRowNumbers(column));
  if (!next || !areDistinct(next.cells) || isClassKey(next.key, hints) || isExpectedGene(next.key, hints))
    return undefined;
  const areWords = next.cells.filter(isText).length > next.cells.length / 2;
  const areIds = areWords
    ? !isFieldKey(next.key, hints)
    : next !== columns.at(-2) && standsBeforeClass(next, columns, hints);
  if (!hints.sheetColumns) return areIds ? next : undefined;
  const inSheet = namesInSheet(next, hints);
  if (inSheet.length === 0) return undefined;
  if (areWords || inSheet.some((name) => nameKey(name) === next.key)) return next;
  throw ambiguousIds([columns[0], next]);
}

/** The names of the sheet's columns that hold all of this column's first cells. */
function namesInSheet({ cells }: Column, { sheetColumns = [] }: Hints): string[] {
  const ids = cells.map((cell) => cellText(cell).toLowerCase());
  return sheetColumns.flatMap((column) => {
    const held = new Set(column.map((id) => id.toLowerCase()));
    return ids.every((id) => held.has(id)) ? column[0] : [];
  });
}

export function ambiguousIds(columns: { name: string }[]): InputError {
  return new InputError(
    `the sample ids could be ${list(columns.map(({ name }) => name))}. Name their column "sample".`,
  );
}
