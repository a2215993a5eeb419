import { InputError } from "../input-error.ts";
import { checkShape } from "../limits.ts";
import { collectGeneRows } from "../table/collect-table.ts";
import { means } from "../table/column-names.ts";
import { namesIn, readHead } from "../table/find-header.ts";
import type { Table } from "../table/table.ts";
import { count } from "../wording.ts";
import { textGrid } from "./text-grid.ts";

/** GCT 1.2, and 1.3 with its further columns about genes and rows about samples. */
export async function readGct(path: string): Promise<Table> {
  const grid = await textGrid(path);
  const [, sizeRow, headerRow] = await readHead(grid);
  const sizes = sizeRow?.cells.join(" ").trim().split(/\s+/).map(Number) ?? [];
  if (!headerRow || sizes.length < 2 || !sizes.every((size) => Number.isInteger(size) && size >= 0)) {
    throw new InputError("line 2 of a GCT file gives the numbers of genes and samples, and a header follows it.");
  }
  const [genes, samples, annotations = 1, fields = 0] = sizes;
  checkShape(samples, genes);
  const names = namesIn(headerRow);
  if (names.length !== 1 + annotations + samples) {
    const found = names.length - 1 - annotations;
    throw new InputError(`line ${sizeRow.number} promises ${count(samples, "sample")}, but the header has ${found}.`);
  }

  const textColumns = [...names.keys()].slice(1, 1 + annotations);
  let rows = 0;
  const { symbols, ...table } = await collectGeneRows(grid, {
    header: { names, number: headerRow.number },
    valueColumns: [...names.keys()].slice(1 + annotations),
    symbolColumn: textColumns.find((column) => means(names[column], "symbol")) ?? textColumns[0],
    roleOfRow: () => (rows++ < fields ? "field" : "values"),
  });
  if (rows - fields !== genes) {
    const cause = rows - fields < genes ? " Is the file cut off?" : "";
    throw new InputError(
      `line ${sizeRow.number} promises ${count(genes, "gene")}, but there are ${count(rows - fields)}.${cause}`,
    );
  }
  // The description is a symbol in some files, and prose or the id again in others.
  const areSymbols = symbols?.every((symbol) => !symbol.replaceAll(" /// ", "").includes(" "));
  const addAnything = symbols?.some((symbol, gene) => symbol !== "" && symbol !== table.genes[gene]);
  return areSymbols && addAnything ? { ...table, symbols } : table;
}
