import { basename } from "node:path";

const TABLE_EXTENSION = /\.(csv|tsv|tab|txt|xlsx|gct|arff|arrow|arrows|feather|ipc|parquet|pq|soft|h5ad)(\.gz)?$/i;
const GCT_EXTENSION = /\.gct(\.gz)?$/i;
/** Hidden files, Excel's lock files, GEO's platform annotations, and the prose that comes with data. */
const NOT_DATA = /^(\.|~\$|readme|(GPL\d+(-\d+)?|licen[cs]e|changelog|citation|notes|manifest|md5sums?)\.)/i;
const BESIDE_COUNTS =
  /(\.(bam|bai|cram|fastq|fq|h5|json|log|summary|md5)(\.gz)?|Log\.(\w+\.)?out|SJ\.out\.tab)$|tx2gene/i;

/** A file's name without its folder and its known extensions. */
export function datasetName(fileName: string): string {
  const name = basename(fileName);
  return name.replace(TABLE_EXTENSION, "").replace(/\.gz$/i, "") || name;
}

/** Whether a scan of a folder should take this file for a table. */
export function isTableFile(fileName: string): boolean {
  return TABLE_EXTENSION.test(fileName) && !NOT_DATA.test(basename(fileName));
}

/** Tools end these names in many ways, so only what lies beside such files is ruled out: reads, logs and summaries. */
export function mayBeSampleFile(fileName: string): boolean {
  return !NOT_DATA.test(fileName) && !BESIDE_COUNTS.test(fileName);
}

export function isSoftFile(fileName: string): boolean {
  return /\.soft(\.gz)?$/i.test(fileName);
}

/** Where the classes of a GCT file may be, likeliest first. Other files have no such place. */
export function classFileBeside(fileName: string): string[] {
  if (!GCT_EXTENSION.test(fileName)) return [];
  return [".cls", ".CLS", ".cls.gz"].map((extension) => fileName.replace(GCT_EXTENSION, extension));
}
