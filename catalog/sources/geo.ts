import { InputError } from "../input-error.ts";
import { quote } from "../wording.ts";

export interface GeoSource {
  /** A series (GSE) or a DataSet (GDS). */
  accession: string;
  platform?: string;
}

/** `geo:GDS507`, `geo:GSE14520`, or one of a series' platforms: `geo:GSE14520-GPL571`. */
export function parseGeo(source: string): GeoSource {
  const typed = source.slice("geo:".length).trim();
  if (!/^(GDS\d{1,9}|GSE\d{1,9}(-GPL\d{1,9})?)$/i.test(typed)) {
    throw new InputError(
      `${quote(typed)} is not a GEO series or DataSet. Write geo:GSE14520, geo:GSE14520-GPL571 or geo:GDS507.`,
    );
  }
  const [accession, platform] = typed.toUpperCase().split("-");
  return { accession, platform };
}

/** A series of one platform does not have it in its file's name, so only the file can tell. */
export function checkSeriesPlatform(source: string, found: string | undefined): void {
  if (!source.startsWith("geo:")) return;
  const { accession, platform } = parseGeo(source);
  if (platform && found && platform !== found) {
    throw new InputError(`${accession} has no platform ${platform}. Its platform is ${quote(found)}.`);
  }
}

/** The GEO accession of a platform, unless the text is some other name for it. */
export function geoPlatform(text: string | undefined): string | undefined {
  return text?.match(/^GPL\d{1,9}$/i)?.[0].toUpperCase();
}

export interface MatrixFiles {
  /** Named only if the series has several. */
  platform?: string;
  /** One file, or the parts of a large one in their order. */
  names: string[];
}

/** The series' matrix files that a page listing its folder names, platform by platform. */
export function matrixFiles(listing: string, accession: string): MatrixFiles[] {
  const pattern = new RegExp(`${accession}(?:-(GPL\\d+))?_series_matrix(?:-(\\d{1,4}))?\\.txt\\.gz`, "g");
  const byPlatform = new Map<string, string[]>();
  for (const [name, platform = "", part = 0] of listing.matchAll(pattern)) {
    const parts = byPlatform.get(platform) ?? [];
    parts[Number(part)] = name;
    byPlatform.set(platform, parts);
  }
  return [...byPlatform.keys()].sort().map((platform) => {
    const [whole, ...parts] = byPlatform.get(platform) ?? [];
    // A part that the page skips is asked for all the same, so that it is never left out in silence.
    const numbered = parts.map((_, index) => String(parts.at(-1)).replace(/\d+(?=\.txt)/, String(index + 1)));
    return { platform: platform || undefined, names: whole ? [whole] : numbered };
  });
}

/** The file of NCBI's own raw counts that a series' download page links to. */
export function countsFile(page: string, series: string): string | undefined {
  return page.match(new RegExp(`${series}_raw_counts_[\\w.]+_NCBI\\.tsv\\.gz`))?.[0];
}

export function humanCountsFile(series: string): string {
  return `${series}_raw_counts_GRCh38.p13_NCBI.tsv.gz`;
}

/** The table of genes that goes with a file of counts, such as Human.GRCh38.p13.annot.tsv.gz. */
export function countsAnnotationFile(counts: string): string {
  const genome = counts.replace(/^.*_raw_counts_|_NCBI.*$/g, "");
  return `${genome.startsWith("GRCm") ? "Mouse" : "Human"}.${genome}.annot.tsv.gz`;
}
