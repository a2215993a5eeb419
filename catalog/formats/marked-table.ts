import { InputError } from "../input-error.ts";
import { namesIn, readHead } from "../table/find-header.ts";
import type { Grid, Header, Row } from "../table/table.ts";
import { cellSplitter } from "./split-rows.ts";
import { lineGrid } from "./text-grid.ts";

/** The table of a GEO file, from the line after `start` to its end marker. Without the marker the file is cut off. */
export async function markedTable(path: string, start: number, end: string): Promise<{ grid: Grid; header: Header }> {
  const split = cellSplitter("\t");
  const grid = lineGrid(path, async function* (lines, quickRow): AsyncGenerator<Row> {
    // A row waits for the next line, so that half a last row is reported as a cut and not as ragged.
    let waiting: Row | undefined;
    let ended = false;
    for await (const { number, text } of lines) {
      if (number <= start) continue;
      if (ended) throw new InputError(`line ${number}: the file goes on after ${end}. Are two files joined?`);
      if (waiting) yield waiting;
      ended = text
        .slice(0, end.length + 1)
        .toLowerCase()
        .includes(end);
      waiting = { number, ...(quickRow?.(text) ?? { cells: split(text) ?? text.split("\t") }) };
    }
    if (!ended) throw new InputError(`the file is cut off: its end marker, ${end}, is missing. Download it again.`);
  });
  const [first, ...body] = await readHead(grid);
  const header = { names: first ? namesIn(first) : [], number: first?.number ?? start, body };
  return { grid: { ...grid, delimiter: "\t" }, header };
}
