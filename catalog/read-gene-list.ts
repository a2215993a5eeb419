import { splitSymbols } from "../methods/preparation/gene-symbols.ts";
import type { LocalFile } from "./dataset.ts";
import { detectFormat } from "./formats/detect-format.ts";
import { openGrid } from "./formats/open-grid.ts";
import { inFile } from "./in-file.ts";
import { InputError } from "./input-error.ts";
import { checkLimit, LIMITS } from "./limits.ts";
import { type Meaning, means } from "./table/column-names.ts";
import { cellText } from "./table/table.ts";

/** A header further down than this is a gene that happens to look like one. */
const ROWS_ABOVE_HEADER = 10;

/** Gene symbols: one a line, all on one line, or a table's column that is named as holding them. */
export function readGeneList(file: LocalFile): Promise<string[]> {
  return inFile(file, async () => {
    const rows: string[][] = [];
    let size = 0;
    for await (const { cells } of (await openGrid(file.path, await detectFormat(file))).rows()) {
      size += cells.length;
      checkLimit(size, LIMITS.sheetCells, "cells");
      const texts = cells.map(cellText);
      if (texts.some(Boolean) && !texts[0].startsWith("#")) rows.push(texts);
    }
    const cells = columnMeaning(rows, "symbol") ?? columnMeaning(rows, "gene") ?? plainList(rows);
    const symbols = [...new Set(cells.flatMap(splitSymbols))];
    if (symbols.length === 0) throw new InputError("it lists no gene.");
    return symbols;
  });
}

function columnMeaning(rows: string[][], meaning: Meaning): string[] | undefined {
  for (const [header, names] of rows.slice(0, ROWS_ABOVE_HEADER).entries()) {
    const column = names.findIndex((name) => means(name, meaning));
    if (column >= 0) return rows.slice(header + 1).map((cells) => cells[column] ?? "");
  }
  return undefined;
}

/** A title stays in the list, where it matches no gene. */
function plainList(rows: string[][]): string[] {
  if (rows.filter((cells) => cells.filter(Boolean).length > 1).length <= 1) return rows.flat();
  throw new InputError('it has several columns. Put the heading "symbol" above the one that holds the genes.');
}
