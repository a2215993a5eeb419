import { sort } from "d3-array";
import { InputError } from "../input-error.ts";
import { checkLimit, checkShape, LIMITS } from "../limits.ts";
import { decide, type Reading } from "../reading.ts";
import { list, quote } from "../wording.ts";
import { concatenate, transpose } from "./assemble-rows.ts";
import { means } from "./column-names.ts";
import { checkWidth } from "./find-header.ts";
import { findMarks } from "./marked-rows.ts";
import { isMissing, isNumberLike, isText, NumberReader } from "./number-reader.ts";
import { quickRows } from "./quick-rows.ts";
import {
  type Cell,
  cellText,
  type Field,
  type Grid,
  type Header,
  isBlank,
  type Layout,
  type Table,
  type Written,
} from "./table.ts";

/** `written`: it could be a gene or a field, so it is kept both as numbers and as text. */
export type RowRole = "values" | "written" | "field";

export interface Plan {
  header: Pick<Header, "names" | "number" | "aliases" | "fieldRows">;
  layout: Layout;
  /** Without one, rows are numbered. */
  idColumn?: number;
  valueColumns: number[];
  /** They describe each row: fields of samples, or what kind of row a gene is. */
  textColumns?: number[];
  /** With genes in columns: those that could be genes or fields. One without any number is a field. */
  writtenColumns?: number[];
  symbolColumn?: number;
  /** Rows may end after so many cells. */
  leastWidth?: number;
  /** With genes in rows. */
  roleOfRow?(name: string, cells: () => Cell[], genesSoFar: number, startsWithText: boolean): RowRole;
  reading?: Reading;
  notes?: string[];
}

/** Once this much is held, the remaining rows are counted, so that too large a table is refused early. */
const VALUES_BEFORE_COUNTING = 20_000_000;
const ROWS_BEFORE_COUNTING = 100_000;

/** A table's body as it stands in the file. */
interface Body {
  ids: string[];
  /** Each row's line. */
  lines: number[];
  rows: Float64Array[];
  /** By column. */
  texts: Map<number, string[]>;
  /** By position among the rows. */
  writtenRows: Map<number, string[]>;
  fieldRows: Field[];
  totals: string[];
  notes: string[];
}

/** For a format that has a row for each gene, and the genes' ids first. */
export const collectGeneRows = (grid: Grid, plan: Omit<Plan, "layout" | "idColumn">): Promise<Table> =>
  collectTable(grid, { ...plan, layout: "genes-in-rows", idColumn: 0 });

/** Streams a table's body into numbers, as planned. */
export async function collectTable(grid: Grid, plan: Plan): Promise<Table> {
  const { header, valueColumns, writtenColumns = [] } = plan;
  const noNumbers = (): InputError => new InputError(`no column holds numbers. The columns are ${list(header.names)}.`);
  if (valueColumns.length + writtenColumns.length === 0) throw noNumbers();
  const numbers = new NumberReader(grid.delimiter);
  const place: Place = (line, column) => `${grid.unit} ${line}, column ${column + 1} (${quote(header.names[column])})`;
  const body = await readBody(grid, plan, numbers, place);
  numbers.finish();
  if (body.rows.length === 0) throw new InputError("it has a header but no rows of values.");

  const asWritten = (cells: string[], placeOf: (index: number) => string): Written => ({
    cells,
    read() {
      const values = Float64Array.from(cells, (cell, index) => numbers.read(cell, () => placeOf(index)));
      numbers.finish();
      return values;
    },
  });
  const assemble = plan.layout === "genes-in-rows" ? fromGeneRows : fromSampleRows;
  const table = assemble(body, plan, asWritten, place);
  if (table.genes.length === 0) throw noNumbers();
  const reading = [...(plan.reading ?? []), ...decide("left out", body.totals, "a total")];
  const totals = body.totals.length > 0 ? [`Left out as rows of totals: ${list(body.totals)}.`] : [];
  return { ...table, reading, notes: [...body.notes, ...totals, ...(plan.notes ?? [])] };
}

type Place = (line: number, column: number) => string;
type AsWritten = (cells: string[], placeOf: (index: number) => string) => Written;
type Assembled = Omit<Table, "notes">;

async function readBody(grid: Grid, plan: Plan, numbers: NumberReader, place: Place): Promise<Body> {
  const { header, valueColumns, idColumn, writtenColumns = [] } = plan;
  const byGene = plan.layout === "genes-in-rows";
  const checkRows = (rows: number): void =>
    byGene ? checkShape(valueColumns.length, rows) : checkShape(rows, valueColumns.length + writtenColumns.length);
  const keptColumns = sort([...(plan.textColumns ?? []), ...writtenColumns, plan.symbolColumn ?? []].flat());
  checkLimit(keptColumns.length, LIMITS.fields, "columns of text");
  const texts = new Map(keptColumns.map((column): [number, string[]] => [column, []]));
  const body: Body = {
    ids: [],
    lines: [],
    rows: [],
    texts,
    writtenRows: new Map(),
    fieldRows: [],
    totals: [],
    notes: [],
  };
  const { ids, rows, writtenRows } = body;

  const countAt = Math.min(ROWS_BEFORE_COUNTING, Math.ceil(VALUES_BEFORE_COUNTING / valueColumns.length));
  const { delimiter = " " } = grid;
  const quickRow = delimiter === " " ? undefined : quickRows(delimiter, header.names.length, valueColumns, numbers);
  const endsOnValue = [...valueColumns, ...writtenColumns].includes(header.names.length - 1);
  for await (const row of grid.rows(quickRow)) {
    if (row.number <= header.number || (!row.quick && row.cells.every(isBlank))) continue;
    if (!row.quick) checkWidth(row, header.names.length, grid.unit, plan.leastWidth);
    const id = idColumn === undefined ? "" : cellText(row.cells[idColumn]);
    const valueCells = (): Cell[] => {
      const cells = row.quick?.allCells() ?? row.cells;
      return valueColumns.map((column) => cells[column]);
    };
    const genesSoFar = rows.length - writtenRows.size;
    const role =
      plan.roleOfRow?.(id, valueCells, genesSoFar, !row.quick && isText(row.cells[valueColumns[0]])) ?? "values";
    const written = role === "values" ? undefined : valueCells().map(cellText);
    if (written && (role === "field" || isOnlyText(written))) {
      const whyNotGene = role === "written" && genesSoFar > 0 ? "it holds no numbers" : undefined;
      checkLimit(
        body.fieldRows.push({ name: id || "group", values: written, whyNotGene }),
        LIMITS.fields,
        "rows of text",
      );
      continue;
    }
    // A gene's row under that name is judged later, with the other names.
    const title = byGene ? (id ? "" : cellText(row.cells[0])) : id;
    if (title && means(title, "total")) {
      body.totals.push(title);
      continue;
    }
    // A number in place of a lost id could be joined to another sample's row in a sheet.
    checkRows(ids.push(idColumn === undefined ? String(ids.length + 1) : id || `(${grid.unit} ${row.number})`));
    body.lines.push(row.number);
    // A cut within the last value leaves a valid table, and whole files can lack the line end too.
    if (row.isUnended && endsOnValue && isNumberLike((row.quick?.allCells() ?? row.cells)[header.names.length - 1])) {
      body.notes.push(`Line ${row.number} has no line end. Check that the file is not cut off within its last value.`);
    }
    for (const [column, cells] of texts) cells.push(cellText(row.cells[column]));
    if (written && writtenRows.size < LIMITS.fields) {
      writtenRows.set(rows.length, written);
      rows.push(roughNumbers(written));
    } else rows.push(row.quick?.values ?? readValues(row.cells, valueColumns, numbers, (at) => place(row.number, at)));
    if (rows.length === countAt && grid.rowNumbers) {
      let total = rows.length;
      for await (const number of grid.rowNumbers()) if (number > row.number) checkRows(++total);
    }
  }
  return body;
}

function fromGeneRows(
  body: Body,
  { header, valueColumns, symbolColumn, textColumns = [] }: Plan,
  asWritten: AsWritten,
  place: Place,
): Assembled {
  const written = [...body.writtenRows].map(([gene, cells]): [number, Written] => [
    gene,
    asWritten(cells, (sample) => place(body.lines[gene], valueColumns[sample])),
  ]);
  const above = (header.fieldRows ?? []).map(({ name, values }) => ({
    name,
    values: valueColumns.map((column) => values[column]),
  }));
  const symbols = body.texts.get(symbolColumn ?? -1)?.map((symbol) => (isMissing(symbol) ? "" : symbol));
  const kinds = textColumns.map((column) => ({ name: header.names[column], values: body.texts.get(column) ?? [] }));
  return {
    ...findMarks(body.ids, kinds),
    genes: body.ids,
    samples: valueColumns.map((column) => header.names[column]),
    values: concatenate(body.rows),
    fields: [...above, ...body.fieldRows],
    written: new Map(written),
    ...(symbols && { symbols }),
  };
}

function fromSampleRows(body: Body, plan: Plan, asWritten: AsWritten, place: Place): Assembled {
  const { header, valueColumns, writtenColumns = [] } = plan;
  const numeric = new Set(writtenColumns.filter((column) => !isOnlyText(body.texts.get(column) ?? [])));
  const columns = numeric.size === 0 ? valueColumns : sort([...valueColumns, ...numeric]);
  const values = transpose(
    body.rows,
    [...columns.keys()].filter((gene) => !numeric.has(columns[gene])),
    columns.length,
  );
  const [written, fields]: [Map<number, Written>, Field[]] = [new Map(), []];
  for (const [column, cells] of body.texts) {
    if (numeric.has(column)) {
      const gene = columns.indexOf(column);
      written.set(
        gene,
        asWritten(cells, (sample) => place(body.lines[sample], column)),
      );
      values.set(roughNumbers(cells), gene * cells.length);
    } else fields.push({ name: header.names[column], alias: header.aliases?.[column], values: cells });
  }
  const genes = columns.map((column) => header.names[column]);
  const middle = columns[columns.length >> 1];
  const fences = [...body.texts.keys()].filter((column) => !numeric.has(column));
  const [before = -1, after = Number.POSITIVE_INFINITY] = [
    fences.findLast((one) => one < middle),
    fences.find((one) => one > middle),
  ];
  const fencedOff = new Set([...columns.keys()].filter((gene) => columns[gene] < before || columns[gene] > after));
  return { genes, samples: body.ids, values, fields, written, fencedOff, numbered: plan.idColumn === undefined };
}

function isOnlyText(cells: string[]): boolean {
  return !cells.some(isNumberLike);
}

/** Good enough to be judged by. A column that stays a gene is read again, with all checks. */
function roughNumbers(cells: string[]): Float64Array {
  return Float64Array.from(cells, (cell) => (isMissing(cell) ? Number.NaN : Number(cell.replace(",", "."))));
}

function readValues(
  cells: Cell[],
  columns: number[],
  numbers: NumberReader,
  placeOf: (column: number) => string,
): Float64Array {
  const values = new Float64Array(columns.length);
  let column = 0;
  const place = (): string => placeOf(column);
  for (let index = 0; index < values.length; index++) {
    column = columns[index];
    values[index] = numbers.read(cells[column], place);
  }
  return values;
}
