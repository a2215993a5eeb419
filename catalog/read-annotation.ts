import type { LocalFile } from "./dataset.ts";
import { detectFormat } from "./formats/detect-format.ts";
import { openGrid } from "./formats/open-grid.ts";
import { readLines } from "./formats/read-lines.ts";
import { inFile } from "./in-file.ts";
import { InputError } from "./input-error.ts";
import { chooseSymbols, type SymbolColumn, symbolColumns, symbolsIn, whyNoSymbols } from "./symbol-column.ts";
import { filledCells } from "./table/find-header.ts";
import { type Cell, cellText, type Row } from "./table/table.ts";
import { count } from "./wording.ts";

/** Another platform of the same maker shares some ids, controls above all, but not half of them. */
const SHARE_OF_GENES = 0.5;
/** A short table of one's own is confirmed if nearly all of its rows match. */
const SHARE_OF_ROWS = 0.9;
const LONGEST_ID = 100;

/**
 * Each gene's symbol, or "", from a GEO annotation in either layout or from a user's table. An annotation that can't
 * be read, or that belongs to another platform, gives a note and no symbols: it never fails a dataset.
 */
export async function readSymbols(file: LocalFile, genes: string[]): Promise<{ symbols?: string[]; note?: string }> {
  try {
    return await inFile(file, () => matchSymbols(file, genes));
  } catch (error) {
    if (error instanceof InputError) return { note: `No gene symbols from ${error.message}` };
    throw error;
  }
}

async function matchSymbols(file: LocalFile, genes: string[]): Promise<{ symbols: string[]; note?: string }> {
  const wanted = new Set(genes.map(probeKey));
  /** For each column, the symbols of the wanted ids that it holds: tables are keyed by probe, accession or name. */
  const matches: Map<string, string[]>[] = [];
  let columns: SymbolColumn[] = [];
  let names: string[] = [];
  let rows = 0;
  for await (const row of annotationRows(file)) {
    if (columns.length === 0 && filledCells(row) > 1) {
      const cells = row.cells.map(cellText);
      if (names.length === 0) names = cells;
      columns = symbolColumns(cells);
      if (columns.length > 0) {
        names = cells;
        continue;
      }
      // Of two columns the second is the symbol, with a header or without.
      if (cells.length === 2 && wanted.has(probeKey(cells[0]))) columns = [symbolsIn(1)];
    }
    if (columns.length === 0) continue;
    rows++;
    for (const [index, cell] of row.cells.entries()) {
      const key = probeKey(cell);
      if (!wanted.has(key)) continue;
      matches[index] ??= new Map();
      if (matches[index].get(key)?.some(Boolean)) continue;
      matches[index].set(
        key,
        columns.map((symbolOf) => symbolOf(row.cells)),
      );
    }
  }
  if (columns.length === 0) throw new InputError(whyNoSymbols(names));

  const isConfirmed = (found?: Map<string, string[]>): boolean =>
    found !== undefined && (found.size >= SHARE_OF_GENES * wanted.size || found.size >= SHARE_OF_ROWS * rows);
  const best = isConfirmed(matches[0]) ? matches[0] : matches.toSorted((first, second) => second.size - first.size)[0];
  const overlap = `${count(best?.size ?? 0)} of the table's ${count(wanted.size, "id")}`;
  if (!isConfirmed(best)) throw new InputError(`it has only ${overlap}, so it seems to describe another platform.`);
  const symbols = chooseSymbols(genes.map((gene) => best.get(probeKey(gene))));
  if (!symbols) throw new InputError(whyNoSymbols(names));
  return best.size < wanted.size ? { symbols, note: `The annotation ${file.name} has ${overlap}.` } : { symbols };
}

/** R rewrites ids when it makes them column names: 1007_s_at becomes X1007_s_at, and AFFX-BioB becomes AFFX.BioB. */
function probeKey(id: Cell): string {
  const text = String(id);
  if (text.length > LONGEST_ID) return "";
  return text
    .trim()
    .replace(/^X(?=\d)/, "")
    .replace(/[-/]/g, ".");
}

async function* annotationRows(file: LocalFile): AsyncGenerator<Row> {
  const format = await detectFormat(file);
  if (["xlsx", "arrow", "parquet"].includes(format) || !(await isGeoTable(file.path))) {
    yield* (await openGrid(file.path, format)).rows();
    return;
  }
  // GEO quotes nothing, and its descriptions hold stray quotes.
  let open = false;
  for await (const { number, text } of readLines(file.path)) {
    if (/^!platform_table_end/i.test(text)) return;
    open ||= /^!platform_table_begin/i.test(text);
    if (!/^[!^#]/.test(text)) yield { number, cells: text.split("\t") };
  }
  if (open) throw new InputError("the file is cut off: its end marker, !platform_table_end, is missing.");
}

async function isGeoTable(path: string): Promise<boolean> {
  for await (const { text } of readLines(path)) return /^(\^|#ID =|ID\t|GeneID\tSymbol\t)/.test(text);
  return false;
}
