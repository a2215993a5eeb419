import { InputError } from "../input-error.ts";
import type { Grid, SheetChoice } from "../table/table.ts";
import type { Format } from "./detect-format.ts";
import { textGrid } from "./text-grid.ts";

/** A file as rows of cells. The libraries for xlsx, Arrow and Parquet load only when such a file comes. */
export async function openGrid(path: string, format: Format, choice: SheetChoice = {}): Promise<Grid> {
  if (format === "xlsx") return (await import("./xlsx-grid.ts")).xlsxGrid(path, choice);
  if (format === "arrow") return (await import("./arrow-grid.ts")).arrowGrid(path);
  if (format === "parquet") return (await import("./parquet-grid.ts")).parquetGrid(path);
  if (format === "h5ad") throw new InputError("it is an HDF5 file, where a plain table is needed. Save it as CSV.");
  return textGrid(path);
}
