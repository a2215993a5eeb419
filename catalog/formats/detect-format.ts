import type { LocalFile } from "../dataset.ts";
import { InputError } from "../input-error.ts";
import { readBytes } from "./read-bytes.ts";
import { readLines } from "./read-lines.ts";

export type Format = "text" | "h5ad" | "xlsx" | "arrow" | "parquet" | "gct" | "arff" | "series-matrix" | "soft";

const PACKED = /^(425a683\d3141|fd377a58|28b52ffd|377abcaf|1f8b)/;
/** R packs its files in several ways, and then only the name tells. */
const R_DATA = {
  start: /^(580a0000|5244(58|41)3[23]0a|410a3[23]0a)/,
  name: /\.(rds|rda|rdata|robj)(\.(gz|bz2|xz))?$/i,
};
const FROM_R = `it is an R data file. Save its table and its samples as CSV, and run table.csv with --samples samples.csv:
  x <- readRDS("FILE.rds"); write.csv(as.matrix(SummarizedExperiment::assay(x)), "table.csv")
  write.csv(as.data.frame(SummarizedExperiment::colData(x)), "samples.csv")
For an .RData file use x <- get(load("FILE.RData")), and for an ExpressionSet Biobase::exprs(x) and Biobase::pData(x). \
Save single cells as h5ad.`;

/** By the first bytes, in hexadecimal. */
const UNSUPPORTED: [RegExp, string][] = [
  [/^d0cf11e0/, "an old or password-protected Excel file. Save it as plain xlsx or as CSV"],
  [/^46454131/, "a Feather file of version 1. Save it as version 2, the default of pandas and of R's arrow"],
  [PACKED, "packed, and not just once with gzip. Unpack it first"],
];

const LFS_POINTER =
  "it is a Git LFS pointer, not the table. Run `git lfs pull` in its repository, or download the file itself.";

/** The content decides, since names mislead: a GEO file ends in .txt, and many an .xls file is text. */
export async function detectFormat(file: LocalFile): Promise<Format> {
  const start = (await first(readBytes(file.path)))?.toString("hex", 0, 8) ?? "";
  if (start.startsWith("504b0304")) return "xlsx";
  if (/^(4152524f5731|ffffffff)/.test(start)) return "arrow";
  if (start.startsWith("50415231")) return "parquet";
  if (start.startsWith("89484446")) return "h5ad";
  if (R_DATA.start.test(start) || (PACKED.test(start) && R_DATA.name.test(file.name))) throw new InputError(FROM_R);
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
