import readWorkbook, { type Sheet } from "read-excel-file/node";
import yauzl from "yauzl";
import { decoding } from "../in-file.ts";
import { InputError } from "../input-error.ts";
import { fold } from "../labels.ts";
import { checkBytes, checkLimit, LIMITS } from "../limits.ts";
import type { Cell, Grid, SheetChoice } from "../table/table.ts";
import { list, quote } from "../wording.ts";
import { readAllBytes } from "./read-bytes.ts";

/** The start of a row, or of a cell that has content, with its address. */
const ADDRESS = /<(?:\w+:)?(?:row [^>]*?\br=["'](\d+)|c [^>]*?\br=["']([A-Z]+)(\d+)[^>/]*>)/g;
const NOTES = /^(read ?me|notes?|info|about|legend)$/i;
const SAMPLES = /^(samples|sample[ _]?(sheet|info)|metadata|coldata|phenotypes?)$/i;
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

export async function xlsxGrid(path: string, choice: SheetChoice): Promise<Grid> {
  const bytes = await readAllBytes(path, LIMITS.xlsxBytes);
  const sheets = await decoding("an xlsx workbook", async () => {
    await checkWorkbook(bytes);
    return readWorkbook(bytes);
  });
  const { data } = chooseSheet(sheets, choice);
  return {
    unit: "row",
    *rows() {
      for (const [index, cells] of data.entries()) yield { number: index + 1, cells: cells.map(toCell) };
    },
  };
}

/** A workbook may hold notes and the sample sheet beside the table. Two tables need a name. */
function chooseSheet(sheets: Sheet[], choice: SheetChoice): Sheet {
  const tables = sheets.filter(
    ({ data }) => data.filter((row) => row.filter((cell) => cell !== null).length > 1).length > 1,
  );
  if (tables.length === 0) throw new InputError("no worksheet has a header and rows below it.");
  const { sheet: name, isSampleSheet = false } = choice;
  const likely = tables.filter(({ sheet }) => !NOTES.test(sheet) && SAMPLES.test(sheet) === isSampleSheet);
  const unnamed = likely.length > 0 ? likely : tables;
  const chosen = name === undefined ? unnamed : tables.filter(({ sheet }) => fold(sheet) === fold(name));
  if (chosen.length === 1) return chosen[0];
  const cause = name === undefined ? "it has several worksheets" : `it has no worksheet ${quote(name)}`;
  const advice = isSampleSheet ? 'Name the sample sheet "samples"' : "Choose the table's with --sheet";
  throw new InputError(`${cause}. ${advice}: ${list(tables.map(({ sheet }) => sheet))}.`);
}

/** Excel turns genes such as SEPT2 into dates. They come back as it shows them, and as it writes them to CSV: 2-Sep. */
function toCell(value: unknown): Cell {
  if (value instanceof Date) return `${value.getUTCDate()}-${MONTHS[value.getUTCMonth()]}`;
  return typeof value === "number" ? value : String(value ?? "");
}

/** The library unpacks everything and fills each sheet's whole rectangle, so both are measured before it starts. */
async function checkWorkbook(bytes: Buffer): Promise<void> {
  const archive = await yauzl.fromBufferPromise(bytes);
  let unpacked = 0;
  let cells = 0;
  let isWorkbook = false;
  for await (const entry of archive.eachEntry()) {
    if (!/\.(xml|rels)$/.test(entry.fileName)) continue;
    isWorkbook ||= entry.fileName === "xl/workbook.xml";
    unpacked += entry.uncompressedSize;
    checkBytes(unpacked, LIMITS.xlsxBytes, "unpacked xlsx data (CSV may be far larger)");
    cells += await countCells(await archive.openReadStreamPromise(entry));
    checkLimit(cells, LIMITS.xlsxCells, "xlsx cells, empty ones included (CSV may be far larger)");
  }
  if (!isWorkbook) throw new InputError("it is a zip archive, not an xlsx workbook. Unpack it, or save it as xlsx.");
}

async function countCells(xml: AsyncIterable<Buffer>): Promise<number> {
  let [rows, lastColumn, unfinished] = [0, "", ""];
  for await (const chunk of xml) {
    const text = unfinished + chunk.toString("latin1");
    for (const [, bareRow, column, row] of text.matchAll(ADDRESS)) {
      if (bareRow) checkLimit(Number(bareRow), LIMITS.lines, "rows");
      else {
        rows = Math.max(rows, Number(row));
        if (column.length > lastColumn.length || (column.length === lastColumn.length && column > lastColumn)) {
          lastColumn = column;
        }
      }
    }
    // A tag that the chunk cuts in two is seen whole with the next.
    unfinished = text.slice(-200);
  }
  return rows * [...lastColumn].reduce((columns, letter) => 26 * columns + letter.charCodeAt(0) - 64, 0);
}
