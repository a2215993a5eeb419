import { InputError } from "../input-error.ts";
import type { CumidaDataset } from "./cumida-datasets.ts";
import { withholdCredentials } from "./private-urls.ts";

const PUBLIC_SERVERS = {
  MATRYOSHKA_CUMIDA_URL: "https://sbcb.inf.ufrgs.br/data/cumida",
  MATRYOSHKA_GEO_URL: "https://ftp.ncbi.nlm.nih.gov/geo",
  MATRYOSHKA_GEO_QUERY_URL: "https://www.ncbi.nlm.nih.gov/geo/query/acc.cgi",
  MATRYOSHKA_GEO_SEARCH_URL: "https://eutils.ncbi.nlm.nih.gov/entrez/eutils",
};

type Setting = keyof typeof PUBLIC_SERVERS;

const isOff = (setting: Setting): boolean => process.env[setting] === "off";

/** Which of the servers are off or mirrored, without a mirror's login. What a dataset is loaded from depends on it. */
export function serverSettings(): string[] {
  return Object.keys(PUBLIC_SERVERS).map((setting) => process.env[setting]?.replace(/\/\/.*@/, "//") ?? "");
}

/** Read where the download is made, so a mirror's password is never part of a run. */
function address(setting: Setting, rest: string): string {
  if (isOff(setting)) throw new InputError(`Nothing is downloaded from there, since ${setting} is "off".`);
  const base = process.env[setting] || PUBLIC_SERVERS[setting];
  if (!/^https?:\/\/[^?#]+$/i.test(base) || !URL.canParse(base)) {
    throw new InputError(`${setting} must be "off", or an http or https address without a query.`);
  }
  return withholdCredentials(base.replace(/\/+$/, "") + rest);
}

export function cumidaAddress({ name, tissue }: CumidaDataset): string {
  return address("MATRYOSHKA_CUMIDA_URL", `/Genes/${tissue}/${name.slice(tissue.length + 1)}/${name}.csv`);
}

/** GEO files its records by the thousand: GSE14520 is in GSE14nnn, and GDS507 in GDSnnn. */
const thousandOf = (accession: string): string => accession.replace(/\d{1,3}$/, "nnn");

function geoAddress(kind: string, accession: string, file: string): string {
  return address("MATRYOSHKA_GEO_URL", `/${kind}/${thousandOf(accession)}/${accession}/${file}`);
}

export function matrixFolderAddress(series: string): string {
  return geoAddress("series", series, "matrix/");
}

export function dataSetAddress(dataSet: string): string {
  return geoAddress("datasets", dataSet, `soft/${dataSet}.soft.gz`);
}

export function isOnGeo(url: string): boolean {
  return !isOff("MATRYOSHKA_GEO_URL") && url.startsWith(address("MATRYOSHKA_GEO_URL", "/"));
}

/** GEO's own annotation, which only some platforms have, and then the submitter's table. */
export function annotationAddresses(platform: string): { name: string; address: string }[] {
  if (isOff("MATRYOSHKA_GEO_URL")) return [];
  const name = `${platform}.annot.gz`;
  const curated = { name, address: geoAddress("platforms", platform, `annot/${name}`) };
  if (isOff("MATRYOSHKA_GEO_QUERY_URL")) return [curated];
  const submitted = onWebSite("query/acc.cgi", `?targ=self&acc=${platform}&form=text&view=data`);
  return [curated, { name: `${platform}.txt`, address: submitted }];
}

/** The page that lists a series' files. Nothing, if NCBI's web site is not to be asked. */
export function downloadPageAddress(series: string): string | undefined {
  return isOff("MATRYOSHKA_GEO_QUERY_URL") ? undefined : onWebSite("download/", `?acc=${series}`);
}

/** NCBI's counts of a series or, without `series`, their table of genes. */
export function countsAddress(file: string, series?: string): string {
  return address("MATRYOSHKA_GEO_URL", `/rnaseq_counts/${series ? thousandOf(series) : "annot"}/${file}`);
}

/** The same counts as the web site links to them. */
export function linkedCountsAddress(file: string, series: string): string {
  return onWebSite("download/", `?type=rnaseq_counts&acc=${series}&format=file&file=${file}`);
}

/** One of NCBI's E-utilities. A mirror of GEO's files stands in for these too, and so does turning it off. */
export function searchAddress(utility: "esearch" | "esummary"): string {
  const isMirrored = process.env.MATRYOSHKA_GEO_URL && !process.env.MATRYOSHKA_GEO_SEARCH_URL;
  if (isMirrored) return address("MATRYOSHKA_GEO_URL", `/entrez/eutils/${utility}.fcgi`);
  return address("MATRYOSHKA_GEO_SEARCH_URL", `/${utility}.fcgi`);
}

/** GEO's web site is another server than that of its files. */
function onWebSite(page: "query/acc.cgi" | "download/", query: string): string {
  // Whoever names a mirror does not expect requests to go to NCBI.
  const isMirrored = process.env.MATRYOSHKA_GEO_URL && !process.env.MATRYOSHKA_GEO_QUERY_URL;
  if (isMirrored) return address("MATRYOSHKA_GEO_URL", `/${page}${query}`);
  return address("MATRYOSHKA_GEO_QUERY_URL", page === "download/" ? `/../../${page}${query}` : query);
}

/** NCBI's own servers, and the mirrors that stand in for them. */
export function isOnNcbi(url: string): boolean {
  const { hostname, origin, pathname } = new URL(url);
  const roots = [
    `${process.env.MATRYOSHKA_GEO_URL}/`,
    `${process.env.MATRYOSHKA_GEO_QUERY_URL}/../../`,
    `${process.env.MATRYOSHKA_GEO_SEARCH_URL}/`,
  ];
  const mirrors = roots.filter((root) => URL.canParse(root)).map((root) => new URL(root.replace(/\/+$/, "/")));
  return (
    hostname.endsWith(".ncbi.nlm.nih.gov") ||
    mirrors.some((mirror) => mirror.origin === origin && pathname.startsWith(mirror.pathname))
  );
}
