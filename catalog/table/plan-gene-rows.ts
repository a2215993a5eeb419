import { greatest } from "d3-array";
import { InputError } from "../input-error.ts";
import { decide } from "../reading.ts";
import { list, quote } from "../wording.ts";
import type { Plan, RowRole } from "./collect-table.ts";
import { isFactKey, keyMeans, nameKey } from "./column-names.ts";
import { isAccession } from "./gene-names.ts";
import { type Hints, isChosen, isClassKey, isFieldKey } from "./hints.ts";
import { isFlagColumn, mayMarkRows } from "./marked-rows.ts";
import { type Matching, matchLoosely, matchPlainly } from "./match-ids.ts";
import { columnsOfMeasure } from "./measures.ts";
import { isMeasured, isMissing, isNumberLike, isText, isWords } from "./number-reader.ts";
import { areWhole, countsRows, isRowNumbers, isUnnamed } from "./row-numbers.ts";
import { type Cell, type Column, cellText, type Header, isBlank } from "./table.ts";

/** Rows that describe the samples stand among so many at the top, unless their names say what they are. */
const LEADING_ROWS = 50;

/** With a row for each gene: which column has the genes' ids, and which of the others are samples. */
export function planGenesInRows(columns: Column[], header: Header, hints: Hints): Omit<Plan, "layout"> {
  const listed = new Set(hints.sheetColumns?.flatMap((cells) => cells.slice(1)));
  const texts = columns.filter(({ index }) => header.types?.[index] === "text");
  const id = findGeneColumn(texts.length > 0 ? texts : columns, listed, hints);
  const rest = columns.filter((column) => column !== id && !(column.index < id.index && isRowNumbers(column)));
  const whyNot = findNonSamples(rest, id, header, listed, hints);
  const samples = rest.filter((column) => !whyNot.has(column));
  const symbols = rest.find((column) => whyNot.has(column) && keyMeans(column.key, "symbol"));
  const leftOut = [...whyNot].filter(([column]) => column !== symbols);
  const numeric = leftOut.flatMap(([{ name }, why]) => (why === ANNOTATION || why === OTHER_MEASURE ? [] : name));
  const hasMeasures = leftOut.some(([, why]) => why === OTHER_MEASURE);
  const lastSample = samples.at(-1)?.index ?? 0;
  // Where the samples are only numbered, as in "Intensity 1", the sheet has the number alone.
  const isNumbered = hasMeasures && hints.sheetColumns && joinedNames(samples, hints).size === 0;
  return {
    header: isNumbered ? { ...header, names: header.names.map((name) => name.replace(/^\D+ (?=\d+$)/, "")) } : header,
    idColumn: id.index,
    valueColumns: samples.map(({ index }) => index),
    symbolColumn: symbols?.index,
    textColumns: leftOut.flatMap(([column]) => (mayMarkRows(column) ? column.index : [])),
    leastWidth: isRagged(header, lastSample) ? Math.max(lastSample, id.index) + 1 : undefined,
    reading: [
      ...decide("gene ids", [id.name], `column ${id.index + 1} of the table`),
      ...decide("symbols", symbols ? [symbols.name] : [], `column ${(symbols?.index ?? 0) + 1} of the table`),
      ...leftOut.flatMap(([{ name }, why]) => decide("left out", [name], why)),
    ],
    notes: [
      ...(numeric.length > 0 ? [`Not taken as samples: ${list([...new Set(numeric)])}.`] : []),
      ...(hasMeasures
        ? [`Of each sample's measures, those like ${quote(samples[0].name)} are taken (--measure).`]
        : []),
    ],
    roleOfRow: (name, cells, genesSoFar, startsWithText) =>
      // A header that comes again is a fault: two files are joined.
      startsWithText && name !== id.name && !isAccession(name) && genesSoFar > 0
        ? "written"
        : roleOfRow(name, cells, genesSoFar, hints),
  };
}

function roleOfRow(name: string, cells: () => Cell[], genesSoFar: number, hints: Hints): RowRole {
  const isLeading = genesSoFar < LEADING_ROWS;
  if (!isLeading && isAccession(name) && name !== hints.label) return "values";
  const key = nameKey(name);
  if (isChosen(key, hints)) return "field";
  // Under a header of several rows, pandas gives the name of its index an empty row.
  if (genesSoFar === 0 && (isWords(cells()) || (keyMeans(key, "gene") && cells().every(isBlank)))) return "field";
  if (isFactKey(key)) return "written";
  return isLeading && !isAccession(name) && cells().some(isText) ? "written" : "values";
}

/** The ids are the first column, after any row numbers. Prose, categories, statistics or a sample there give way. */
function findGeneColumn(columns: Column[], listed: Set<string>, hints: Hints): Column {
  const [first] = columns;
  const next = columns.find((column) => !isRowNumbers(column)) ?? first;
  const isNamed = keyMeans(next.key, "gene", "id") || isUnnamed(next);
  // Numbers with gaps are Entrez ids if symbols stand beside them, and otherwise the row numbers of a filtered table.
  const leading = isNamed && (countsRows(first.cells) || !keyMeans(next.key, "symbol")) ? next : first;
  if (keyMeans(leading.key, "gene", "id", "rowName") && !isProse(leading) && !isMeasured(leading.cells)) return leading;

  const isNumbers = leading.cells.every((cell) => !isText(cell));
  const shapeOf = ({ name }: Column): string => name.replace(/\d+/g, "0");
  const isLikeNext = columns.slice(1, 3).every((next) => shapeOf(next) === shapeOf(leading)) && /\d/.test(leading.name);
  const isSample =
    !keyMeans(leading.key, "sample") &&
    (listed.has(leading.name) || (isNumbers && (isLikeNext || joinedNames(columns, hints).has(leading.name))));
  const later = columns.filter((column) => column !== leading && !isProse(column) && !listed.has(column.name));
  const named = later.filter(({ key, cells }) => keyMeans(key, "gene", "id") && !isMeasured(cells));
  const givesWay =
    isSample ||
    isProse(leading) ||
    (!isNumbers && !mostlyDiffer(leading) && later.some((column) => isWords(column.cells) && mostlyDiffer(column))) ||
    keyMeans(leading.key, "annotation", "statistic") ||
    (isNumbers && (!areWhole(leading.cells) || named.some((column) => column === columns.at(-1))));
  const isStatistic = isNumbers && keyMeans(leading.key, "statistic");
  const mayBeIds = isNumbers && !isSample && !isStatistic && named.length === 0 && !isMeasured(leading.cells);
  if (!givesWay || mayBeIds) return leading;
  const found =
    named.find(({ key }) => !keyMeans(key, "symbol")) ??
    named[0] ??
    later.find((column) => isWords(column.cells) && mostlyDiffer(column));
  if (found || !(isSample || isStatistic)) return found ?? leading;
  const what = `the ${isSample ? "sample" : "statistic"} ${quote(leading.name)}`;
  throw new InputError(`its first column is ${what}, so the genes have no ids. Add a column of ids.`);
}

function mostlyDiffer({ cells }: Column): boolean {
  return new Set(cells).size > cells.length / 2;
}

function isProse({ cells }: Column): boolean {
  return cells.filter((cell) => /\p{L} +\S+ +\S/u.test(cellText(cell))).length > cells.length / 2;
}

const ANNOTATION = "annotation of the genes";
const OTHER_MEASURE = "another measure of the same samples";

/** A column is a sample if the sheet lists it or it has a class. Otherwise its name, and the samples' names, decide. */
function findNonSamples(
  columns: Column[],
  id: Column,
  header: Header,
  listed: Set<string>,
  hints: Hints,
): Map<Column, string> {
  const keys = id.cells.map((name) => nameKey(cellText(name)));
  const isGeneRow = keys.map(
    (key, row) => !isFieldKey(key, hints) && columns.some(({ cells }) => isNumberLike(cells[row])),
  );
  const classRow = keys.findIndex(
    (key, row) => isClassKey(key, hints) && columns.some(({ cells }) => isText(cells[row])),
  );
  const whyNot = new Map<Column, string>();
  const open = (): Column[] => columns.filter((column) => !whyNot.has(column));
  const leaveOut = (why: string, test: (column: Column) => boolean): void => {
    for (const column of open()) if (!listed.has(column.name) && test(column)) whyNot.set(column, why);
  };
  const genesOf = ({ cells }: Column): Column["cells"] => cells.filter((_, row) => isGeneRow[row]);
  leaveOut(ANNOTATION, (one) => (header.types?.[one.index] ?? "sample") !== "sample" || isFlagColumn(one));
  leaveOut(ANNOTATION, (one) => keyMeans(one.key, "gene", "symbol", "annotation", "id") || isWords(genesOf(one)));
  const hasClass = ({ index, cells }: Column): boolean =>
    !isMissing(cells[classRow] ?? header.fieldRows?.[0].values[index]);
  const isStatistic = (column: Column): boolean =>
    keyMeans(column.key, "statistic") && (header.isJoined || !hasClass(column));
  // In a table of means or of fold changes, those are the samples.
  if (!open().every(isStatistic)) leaveOut("a statistic, not a sample", isStatistic);

  const known = hints.sheetColumns && bestMatching(open(), hints);
  const isSample = (one: Column): boolean => (known ? known.idOf.has(one.name) : !header.isJoined && hasClass(one));
  const taken = new Set(columnsOfMeasure(open(), isSample, hints.measure) ?? open());
  for (const column of open()) if (!taken.has(column)) whyNot.set(column, OTHER_MEASURE);

  const joined = hints.sheetColumns
    ? joinedNames(open(), hints)
    : new Set(
        open()
          .filter(hasClass)
          .map(({ name }) => name),
      );
  const areNumbered = [...joined].every((name) => /\d/.test(name));
  const looksLikeSample = ({ name }: Column): boolean => !areNumbered || /\d/.test(name);
  if (joined.size > 1) {
    leaveOut(
      "without a class, and unlike the samples",
      (one) =>
        !joined.has(one.name) && (!looksLikeSample(one) || genesOf(one).some(isText) || genesOf(one).every(isMissing)),
    );
  }
  return whyNot;
}

/** How the best-fitting list of the sheet meets the columns' names. */
function bestMatching(columns: Column[], { sheetColumns = [] }: Hints): Matching | undefined {
  const names = columns.map(({ name }) => name);
  const best = (match: typeof matchPlainly): Matching | undefined =>
    greatest(
      sheetColumns.map((ids) => match(names, ids)),
      (matching) => namesMet(matching).length,
    );
  const plain = best(matchPlainly);
  return plain?.idOf.size === names.length ? plain : best(matchLoosely);
}

const namesMet = (matching?: Matching): string[] => [
  ...(matching?.idOf.keys() ?? []),
  ...(matching?.clashes.flat() ?? []),
];
const joinedNames = (columns: Column[], hints: Hints): Set<string> => new Set(namesMet(bestMatching(columns, hints)));

/** Some tools end a line at its last filled cell. That is a habit of the file, where a lost cell is an accident. */
function isRagged({ names, body }: Header, lastSample: number): boolean {
  const short = body.filter(({ cells }) => cells.length < names.length);
  return short.length > 1 && short.every(({ cells }) => cells.length > lastSample);
}
