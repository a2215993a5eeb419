import { gzipSync } from "node:zlib";
import { afterEach, expect, test, vi } from "vitest";
import { expandSources } from "../../catalog/expand-sources.ts";
import { downloadPageAddress, isOnNcbi } from "../../catalog/sources/addresses.ts";
import { seededRandom } from "../../numerics/random.ts";
import { asFailure } from "../../tasks/failures.ts";
import { CHALLENGE } from "../find/geo-stand-in.ts";
import { matryoshka, readCsv } from "../support/command.ts";
import { load, newContext } from "./loading.ts";
import { curatedAnnotation, seriesFolder, seriesText, submittedAnnotation } from "./public-files.ts";
import { status, webServer } from "./web-server.ts";

afterEach(() => vi.unstubAllEnvs());

const FOLDER = "/geo/series/GSEnnn/GSE9/matrix/";
const PAGE = "/geo/download/?acc=GSE9";
const COUNTS = "/geo/rnaseq_counts/GSEnnn/GSE9_raw_counts_GRCh38.p13_NCBI.tsv.gz";
const LINKED = "/geo/download/?type=rnaseq_counts&acc=GSE9&format=file&file=GSE9_raw_counts_GRCh38.p13_NCBI.tsv.gz";
const ANNOTATION = "/geo/rnaseq_counts/annot/Human.GRCh38.p13.annot.tsv.gz";
const SYMBOLS = { 7157: "TP53", 672: "BRCA1", 675: "BRCA2", 1956: "EGFR", 2064: "ERBB2", 2099: "ESR1", 3845: "KRAS" };
Object.assign(SYMBOLS, { 4609: "MYC", 5728: "PTEN", 5925: "RB1", 2597: "GAPDH", 4288: "MKI67", 7422: "VEGFA" });
const tabs = (rows) => rows.map((row) => `${row.join("\t")}\n`).join("");
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** Samples with an even number are tumours. */
const matrix = (numbers, rows = [], platform = "GPL1") =>
  tabs([
    ["!Series_supplementary_file", '"ftp://ftp.ncbi.nlm.nih.gov/geo/series/GSEnnn/GSE9/suppl/GSE9_counts.csv.gz"'],
    ["!Sample_geo_accession", ...numbers.map((number) => `"GSM${number}"`)],
    ["!Sample_characteristics_ch1", ...numbers.map((number) => `"tissue: ${number % 2 ? "normal" : "tumour"}"`)],
    ["!Sample_platform_id", ...numbers.map(() => platform)],
    ["!series_matrix_table_begin"],
    ['"ID_REF"', ...numbers.map((number) => `"GSM${number}"`)],
    ...rows,
    ["!series_matrix_table_end"],
  ]);

function rnaSeq(counted, matrices = { "GSE9_series_matrix.txt.gz": matrix(range(1, 24)) }) {
  const random = seededRandom(1);
  const reads = (id, number) => Math.round((id === "4288" && number % 2 === 0 ? 4000 : 1000) + 300 * random.uniform());
  const rows = Object.keys(SYMBOLS).map((id) => [id, ...counted.map((number) => reads(id, number))]);
  const genes = Object.entries(SYMBOLS).map(([id, symbol]) => [id, symbol, '"a stray quote']);
  return {
    ...seriesFolder(FOLDER, matrices),
    [PAGE]: `<html><body>GSE9 <a href="${LINKED.replaceAll("&", "&amp;")}">raw counts</a></body></html>`,
    [COUNTS]: gzipSync(tabs([["GeneID", ...counted.map((number) => `GSM${number}`)], ...rows])),
    [ANNOTATION]: gzipSync(tabs([["GeneID", "Symbol", "Description"], ...genes])),
  };
}

async function mirror(files, faults) {
  const server = await webServer(files, faults);
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("MATRYOSHKA_GEO_URL", server.env.MATRYOSHKA_GEO_URL);
  return server;
}

test("an RNA-seq series ends with symbols and a verdict, through a passing 403", async () => {
  const server = await webServer(rnaSeq(range(1, 24)), { [COUNTS]: [status(403)] });
  const run = await matryoshka(["run", "geo:GSE9", "--label", "tissue"], { env: server.env });
  expect(run.status, run.stdout + run.stderr).toBe(0);
  const [{ array, verdict }] = readCsv(run.cwd, "out/summary.csv");
  expect(verdict).toBe("signal");
  const genes = readCsv(run.cwd, "out/arrays", array, "genes.csv");
  expect(genes.find(({ gene }) => gene === "4288").symbol).toBe("MKI67");
  expect(server.to(COUNTS)).toHaveLength(2);
});

test("each platform takes its own samples of the counts, and a second run asks for nothing", async () => {
  const matrices = {
    "GSE9-GPL1_series_matrix.txt.gz": matrix(range(1, 8)),
    "GSE9-GPL2_series_matrix.txt.gz": matrix(range(9, 16), [], "GPL2"),
  };
  const server = await mirror(rnaSeq(range(2, 16).reverse(), matrices));
  const [entry, context] = [{ source: "geo:GSE9-GPL1" }, await newContext()];
  const dataset = await load(entry, context);
  expect(dataset.samples).toEqual(
    range(2, 8)
      .reverse()
      .map((number) => `GSM${number}`),
  );
  expect(dataset.rows[dataset.genes.indexOf("4288")].map((reads) => (reads > 3000 ? "tumour" : "normal"))).toEqual(
    dataset.labels,
  );
  expect(dataset.notes).toContain('NCBI has no counts of 1 sample: "GSM1".');
  server.requests.length = 0;
  expect(await load(entry, { ...context, run: "2" })).toEqual(dataset);
  expect(server.requests).toEqual([]);
});

test.each([
  ["lists them", {}],
  ["is absent", { [PAGE]: undefined }],
  ["is a challenge", { [PAGE]: CHALLENGE }],
])("counts that the file server lacks come by the web site's link, if its page %s", async (_, page) => {
  const files = rnaSeq(range(1, 24));
  await mirror({ ...files, [LINKED]: files[COUNTS], [COUNTS]: undefined, [ANNOTATION]: undefined, ...page });
  expect((await load({ source: "geo:GSE9" })).symbols).toEqual(Object.values(SYMBOLS));
});

test("a challenge is named as such, for counts, a folder and an annotation, and is asked once", async () => {
  const server = await mirror({ ...rnaSeq(range(1, 24)), [COUNTS]: undefined, [PAGE]: CHALLENGE });
  await expect(load({ source: "geo:GSE9" })).rejects.toThrow(/no counts of this series.*challenge \(CAPTCHA\)/);
  expect(server.to(PAGE)).toHaveLength(1);
  server.files[FOLDER] = CHALLENGE;
  await expect(load({ source: "geo:GSE9" })).rejects.toThrow(/GSE9: .* answered with a challenge/);
  Object.assign(server.files, seriesFolder(FOLDER, { "GSE9_series_matrix.txt.gz": seriesText("GPL5") }));
  server.files[Object.keys(submittedAnnotation("GPL5", "A"))[0]] = CHALLENGE;
  expect((await load({ source: "geo:GSE9" })).notes.join()).toMatch(/GPL5 is behind a challenge/);
});

test("a series that NCBI has not counted names its files as https://, and is asked for again", async () => {
  const files = rnaSeq(range(1, 24));
  const server = await mirror({ ...files, [COUNTS]: undefined, [PAGE]: "<html>GSE9_series_matrix.txt.gz</html>" });
  const context = await newContext();
  await expect(load({ source: "geo:GSE9" }, context)).rejects.toThrow(/https:\/\/ftp\.ncbi\S+GSE9_counts\.csv\.gz/);
  server.files[COUNTS] = files[COUNTS];
  expect((await load({ source: "geo:GSE9" }, { ...context, run: "2" })).samples).toHaveLength(24);
});

test("a matrix in parts is read whole, whatever the order of its probes, and never with a part missing", async () => {
  const probes = (numbers) => [
    ["a_at", ...numbers],
    ["b_at", ...numbers.map((number) => -number)],
  ];
  const part = (number) => `GSE9-GPL1_series_matrix-${number}.txt.gz`;
  const files = {
    [part(2)]: matrix(range(5, 7), probes(range(5, 7)).reverse()),
    [part(1)]: matrix(range(1, 4), probes(range(1, 4))),
    "GSE9-GPL2_series_matrix.txt.gz": seriesText("GPL2"),
  };
  await mirror(seriesFolder(FOLDER, files));
  const { rows, labels } = await load({ source: "geo:GSE9-GPL1" });
  expect(rows).toEqual(probes(range(1, 7)).map((row) => row.slice(1)));
  expect(labels).toEqual(range(1, 7).map((number) => (number % 2 ? "normal" : "tumour")));
  await mirror(seriesFolder(FOLDER, { [part(2)]: files[part(2)] }));
  await expect(load({ source: "geo:GSE9-GPL1" })).rejects.toThrow(/matrix-1\.txt\.gz: .* 404/);
});

test.each([403, 404])("a %i from NCBI is left for later attempts and rounds", async (code) => {
  await mirror({}, { [FOLDER]: [status(code)] });
  const failure = asFailure(await load({ source: "geo:GSE9" }).catch((error) => error), 1);
  expect([failure.nonRetryable, failure.type]).toEqual([false, code === 403 ? "DownloadError" : "ContentError"]);
});

test("an annotation that was missing is asked for by the next run, and not again by the same", async () => {
  const server = await mirror(seriesFolder(FOLDER, { "GSE9_series_matrix.txt.gz": seriesText("GPL571") }));
  const [entry, context] = [{ source: "geo:GSE9" }, await newContext()];
  expect((await load(entry, context)).symbols).toBeUndefined();
  Object.assign(server.files, curatedAnnotation("GPL571", "A"));
  expect((await load(entry, context)).symbols).toBeUndefined();
  expect((await load(entry, { ...context, run: "2" })).symbols[0]).toBe("A0");
});

test("addresses, without a request: ftp:// is https://, and the counts lie beside the query page", async () => {
  const [{ source }] = await expandSources(["ftp://ftp.ncbi.nlm.nih.gov/geo/a.csv.gz"], {});
  expect([source, isOnNcbi(source)]).toEqual(["https://ftp.ncbi.nlm.nih.gov/geo/a.csv.gz", true]);
  vi.stubEnv("MATRYOSHKA_GEO_URL", undefined);
  expect(downloadPageAddress("GSE9")).toBe("https://www.ncbi.nlm.nih.gov/geo/download/?acc=GSE9");
});
