import type { LocalFile } from "../dataset.ts";
import { InputError } from "../input-error.ts";
import { readBytes } from "./read-bytes.ts";
import { readLines } from "./read-lines.ts";

export type Format = "text" | "xlsx" | "arrow" | "parquet" | "gct" | "arff" | "series-matrix" | "soft";

/** By the first bytes, in hexadecimal. */
const UNSUPPORTED: [RegExp, string][] = [
  [/^d0cf11e0/, "an old or password-protected Excel file. Save it as plain xlsx or as CSV"],
  [/^46454131/, "a Feather file of version 1. Save it as version 2, the default of pandas and of R's arrow"],
  [/^89484446/, "an HDF5 file. Save the table as Feather or CSV"],
  [/^(580a0000|524458)/, "an R data file. Save the table with write.csv or arrow::write_feather"],
  [/^(425a683\d3141|fd377a58|28b52ffd|377abcaf|1f8b)/, "packed, and not just once with gzip. Unpack it first"],
];

const LFS_POINTER =
  "it is a Git LFS pointer, not the table. Run `git lfs pull` in its repository, or download the file itself.";

/** The content decides, since names mislead: a GEO file ends in .txt, and many an .xls file is text. */
export async function detectFormat(file: LocalFile): Promise<Format> {
  const start = (await first(readBytes(file.path)))?.toString("hex", 0, 8) ?? "";
  if (start.startsWith("504b0304")) return "xlsx";
  if (/^(4152524f5731|ffffffff)/.test(start)) return "arrow";
  if (start.startsWith("50415231")) return "parquet";
  const unsupported = UNSUPPORTED.find(([magic]) => magic.test(start));
  if (unsupported) throw new InputError(`it is ${unsupported[1]}.`);

  const line = (await first(readLines(file.path)))?.text.trimStart();
  if (line === undefined) throw new InputError("the file is empty.");
  if (line.includes("\0")) throw new InputError("it is not text in UTF-8, or in UTF-16 with a byte-order mark.");
  if (/^<(!doctype|html|\?xml|head|body)/i.test(line)) throw new InputError("it is a web page or XML, not a table.");
  if (/^version https:\/\/(git-lfs|hawser)\./.test(line)) throw new InputError(LFS_POINTER);
  if (/^"?!(series|sample)_/i.test(line)) return "series-matrix";
  if (/^\^(database|dataset|series|platform|sample|annotation)\b/i.test(line)) return "soft";
  if (/^"?#\d\.\d"?[\s,;]*$/.test(line)) return "gct";
  return /^@relation\b/i.test(line) || /\.arff(\.gz)?$/i.test(file.name) ? "arff" : "text";
}

async function first<Item>(items: AsyncIterable<Item>): Promise<Item | undefined> {
  for await (const item of items) return item;
  return undefined;
}
