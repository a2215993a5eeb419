import { basename } from "node:path/posix";
import readWorkbook, { type Sheet } from "read-excel-file/node";
import yauzl from "yauzl";
import { wholeStream } from "../../infra/whole-stream.ts";
import { decoding } from "../in-file.ts";
import { InputError } from "../input-error.ts";
import { fold } from "../labels.ts";
import { checkBytes, checkLimit, LIMITS } from "../limits.ts";
import type { Cell, Grid, SheetChoice } from "../table/table.ts";
import { list, quote } from "../wording.ts";
import { readAllBytes } from "./read-bytes.ts";

/** The start of a row, or of a cell that has content, with its address. */
const ADDRESS = /<(?:\w+:)?(?:row [^>]*?\br=["'](\d+)|c [^>]*?\br=["']([A-Z]+)(\d+)[^>/]*>)/g;
const MERGE = /mergeCell ref=["']([A-Z]+\d+:[A-Z]+\d+)["']/g;
const [WORKBOOK, RELATIONS] = ["xl/workbook.xml", "xl/_rels/workbook.xml.rels"];
const NOTES = /^(read ?me|notes?|info|about|legend)$/i;
const SAMPLES = /^(samples|sample[ _]?(sheet|info)|metadata|coldata|phenotypes?)$/i;
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

export async function xlsxGrid(path: string, choice: SheetChoice): Promise<Grid> {
  const bytes = await readAllBytes(path, LIMITS.xlsxBytes);
  const [merges, sheets] = await decoding("an xlsx workbook", async () => {
    return [await scanWorkbook(bytes), await readWorkbook(bytes)] as const;
  });
  const chosen = chooseSheet(sheets, choice);
  const { data } = chosen;
  for (const range of merges[sheets.indexOf(chosen)] ?? []) fillMerged(data, range);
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

/** A word in merged cells holds for each of them. A title, which is alone in its row, stays one cell. */
function fillMerged(data: Sheet["data"], range: string): void {
  const [[top, left], [bottom, right]] = range.split(":").map((address) => {
    const [, letters, row] = /^([A-Z]+)(\d+)$/.exec(address) ?? [];
    return [Number(row) - 1, columnNumber(letters) - 1];
  });
  const value = data[top]?.[left];
  const isTitle = data[top]?.filter((cell) => cell !== null).length === 1;
  if (value === null || value === undefined || isTitle) return;
  for (const cells of data.slice(top, bottom + 1)) cells.fill(value, left, right + 1);
}

/**
 * The library unpacks everything and fills each sheet's whole rectangle, so both are measured before it starts. It does
 * not tell which cells are merged, so this gives their ranges for each worksheet, in the workbook's order.
 */
async function scanWorkbook(bytes: Buffer): Promise<string[][]> {
  const archive = await yauzl.fromBufferPromise(bytes);
  let unpacked = 0;
  let cells = 0;
  const merges = new Map<string, string[]>();
  const index = new Map<string, string>();
  for await (const entry of archive.eachEntry()) {
    const { fileName } = entry;
    if (!/\.(xml|rels)$/.test(fileName)) continue;
    unpacked += entry.uncompressedSize;
    checkBytes(unpacked, LIMITS.xlsxBytes, "unpacked xlsx data (CSV may be far larger)");
    const xml = await archive.openReadStreamPromise(entry);
    if (fileName === WORKBOOK || fileName === RELATIONS) index.set(fileName, (await wholeStream(xml)).toString());
    else {
      const sheet = await scanSheet(xml);
      cells += sheet.cells;
      merges.set(basename(fileName), sheet.merges);
    }
    checkLimit(cells, LIMITS.xlsxCells, "xlsx cells, empty ones included (CSV may be far larger)");
  }
  if (!index.has(WORKBOOK))
    throw new InputError("it is a zip archive, not an xlsx workbook. Unpack it, or save it as xlsx.");
  const relations = index.get(RELATIONS)?.match(/<[^<>]*>/g) ?? [];
  return [...(index.get(WORKBOOK) ?? "").matchAll(/<(?:\w+:)?sheet [^<>]*?\b\w+:id="([^"]*)"/g)].map(([, id]) => {
    const target = relations.find((tag) => tag.includes(`Id="${id}"`))?.match(/Target="([^"]*)"/)?.[1];
    return merges.get(basename(target ?? "")) ?? [];
  });
}

async function scanSheet(xml: AsyncIterable<Buffer>): Promise<{ cells: number; merges: string[] }> {
  let [rows, lastColumn, unfinished] = [0, "", ""];
  const merges = new Set<string>();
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
    for (const [, range] of text.matchAll(MERGE)) checkLimit(merges.add(range).size, LIMITS.samples, "merged cells");
    // A tag that the chunk cuts in two is seen whole with the next.
    unfinished = text.slice(-200);
  }
  return { cells: rows * columnNumber(lastColumn), merges: [...merges] };
}

function columnNumber(letters: string): number {
  return [...letters].reduce((columns, letter) => 26 * columns + letter.charCodeAt(0) - 64, 0);
}
