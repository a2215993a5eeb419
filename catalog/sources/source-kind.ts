import { unescape as percentDecode } from "node:querystring";

export type SourceKind = "file" | "url" | "s3" | "geo" | "cumida" | "question";

export function sourceKind(source: string): SourceKind {
  if (/^(https?|ftp):\/\//i.test(source)) return "url";
  if (/^s3:\/\//i.test(source)) return "s3";
  if (/^geo:/i.test(source)) return "geo";
  if (/^find:/i.test(source)) return "question";
  return /^cumida(:|$)/i.test(source) ? "cumida" : "file";
}

/** NCBI and EBI publish ftp:// links, and serve the same files as https://. */
export function asHttps(address: string): string {
  return address.replace(/^ftp:/i, "https:");
}

/** The name of the file at an address. GEO's download links give it as `file` in their query. */
export function remoteFileName(address: string): string {
  if (sourceKind(address) === "s3") return lastPart(address);
  const { pathname, searchParams, hostname } = new URL(address);
  return lastPart(searchParams.get("file") ?? percentDecode(pathname)) || hostname;
}

function lastPart(path: string): string {
  return path.split("/").findLast(Boolean) ?? "";
}
