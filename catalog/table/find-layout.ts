import { InputError } from "../input-error.ts";
import { quote } from "../wording.ts";
import { keyMeans, nameKey } from "./column-names.ts";
import { type Hints, isClassKey } from "./hints.ts";
import { listIds, matchLoosely } from "./match-ids.ts";
import { isWords } from "./number-reader.ts";
import { areWhole, isRowNumbers } from "./row-numbers.ts";
import { type Column, cellText, type Layout } from "./table.ts";

const CLEAR_LEAD = 4;
const LEADING_COLUMNS = 5;
const NAMES_TRIED = 200;

/** Which way a table runs, from its names and ids. Its shape is no evidence: a clinical table has few columns too. */
export function findLayout(columns: Column[], hints: Hints): Layout {
  const afterRowNames = keyMeans(columns[0].key, "rowName") || isRowNumbers(columns[0]) ? 1 : 0;
  const lastLeading = isRowNumbers(columns[0]) && !areWhole(columns[1].cells) ? 1 : 0;
  const idColumns = columns.filter(({ key }, order) => order <= lastLeading || keyMeans(key, "sample", "id", "gene"));
  const startsWithGenes = keyMeans(columns[afterRowNames].key, "gene");
  // Further columns that number the genes meet any numbers in a sheet.
  const down = idColumns
    .filter(({ index, cells }) => index === columns[0].index || !startsWithGenes || !areWhole(cells))
    .map(({ cells }) => cells.map(cellText));
  const across = (): string[] => columns.slice(1).flatMap(({ name, cells }) => (isWords(cells) ? [] : name));

  const lists = hints.sheetColumns?.filter((column, place) => place === 0 || !numbersReplicates(column));
  const samplesRun = lists && findDirection(lists, across(), down, shareIn);
  if (samplesRun) return samplesRun === "across" ? "genes-in-rows" : "genes-in-columns";
  if (startsWithGenes) return "genes-in-rows";
  const looselyRun = lists && findDirection(lists, across(), down, looseShareIn);
  if (looselyRun) return looselyRun === "across" ? "genes-in-rows" : "genes-in-columns";
  if (hints.hasClassFile && !keyMeans(columns[0].key, "sample")) return "genes-in-rows";
  if (columns.slice(1).some(({ key }) => isClassKey(key, hints))) return "genes-in-columns";
  if (down.flat().some((id) => isClassKey(nameKey(id), hints))) return "genes-in-rows";
  if (isClassKey(columns[0].key, hints)) return "genes-in-columns";
  const genesRun = hints.expectedGenes && findDirection([hints.expectedGenes], across(), down, shareIn);
  if (genesRun) return genesRun === "across" ? "genes-in-columns" : "genes-in-rows";
  if (idColumns.some(({ key }) => keyMeans(key, "sample")) && !hints.sheetColumns) return "genes-in-columns";
  const leading = columns.slice(0, LEADING_COLUMNS);
  if (leading.some(({ key }) => keyMeans(key, "gene"))) return "genes-in-rows";
  throw unknownLayout(columns, down[0], hints);
}

/** A sheet's replicates 1, 2 and 3 are found in any column that numbers the genes. */
function numbersReplicates([name, ...values]: readonly string[]): boolean {
  const key = nameKey(name);
  return (
    keyMeans(key, "technical", "batch") &&
    !key.endsWith(" id") &&
    new Set(values).size < values.length &&
    areWhole(values)
  );
}

function shareIn(ids: readonly string[], names: string[]): number {
  const known = new Set(ids.map((id) => id.toLowerCase()));
  return names.filter((name) => known.has(name.toLowerCase())).length / (names.length || 1);
}

/** A few looser matches are chance. */
function looseShareIn(ids: readonly string[], names: string[]): number {
  const tried = names.slice(0, NAMES_TRIED);
  const { idOf, clashes } = matchLoosely(tried, ids.slice(1));
  const found = idOf.size + clashes.length;
  return found >= Math.max(2, Math.min(tried.length, ids.length) / CLEAR_LEAD) ? found / tried.length : 0;
}

/** Where the ids of one of these lists stand. Numeric ids can stand in both places by chance, and then must fit exactly. */
function findDirection(
  lists: (readonly string[])[],
  across: string[],
  down: string[][],
  shareOf: typeof shareIn,
): "across" | "down" | undefined {
  const share = (names: string[]): number => Math.max(...lists.map((ids) => shareOf(ids, names)));
  const [inHeader, inRows] = [share(across), Math.max(...down.map(share))];
  if (inHeader === inRows) return undefined;
  // A sheet's column comes with its name.
  const fillsHeader = inHeader === 1 && across.length >= lists[0].length - 1;
  if (fillsHeader || inHeader > CLEAR_LEAD * inRows) return "across";
  return inRows === 1 || inRows > CLEAR_LEAD * inHeader ? "down" : undefined;
}

function unknownLayout(columns: Column[], down: string[], hints: Hints): InputError {
  const seen = `The columns are ${listIds(columns.map(({ name }) => name))}; the rows start with ${listIds(down.slice(0, 5))}.`;
  const choose = "--layout genes-in-rows or --layout genes-in-columns";
  if (hints.sheetColumns) {
    const sheet = listIds(hints.sheetColumns[0].slice(0, 5));
    return new InputError(
      `the sample sheet's ids (${sheet}) do not show whether the samples are its rows or its columns. ${seen} ` +
        `Correct the ids, or give ${choose}.`,
    );
  }
  if (hints.labelsOptional) return new InputError(`it is not plain which way the table runs. ${seen} Give ${choose}.`);
  return new InputError(
    `no column or row is named ${quote(hints.label ?? "type")}, so the classes are not known. ${seen} ` +
      "Name the class's column with --label, or give a sample sheet with --samples.",
  );
}
