import { appendFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { range } from "d3-array";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { answerQuestions } from "../../activities/find/answer-questions.ts";
import { findInGeo } from "../../activities/find/find-series.ts";
import { withFinder } from "../../activities/find/finder.ts";
import { searchTerm } from "../../activities/find/search-geo.ts";
import { loadPlatforms } from "../../activities/loading/load-platforms.ts";
import { expandSources } from "../../catalog/expand-sources.ts";
import { catalogText, isUnedited } from "../../catalog/find/write-catalog.ts";
import { searchAddress } from "../../catalog/sources/addresses.ts";
import { newRunSchema } from "../../steps/options.ts";
import { openStore } from "../../store/store.ts";
import { newContext } from "../sources/loading.ts";
import { matryoshka, scratch } from "../support/command.ts";
import {
  challenge,
  geoStandIn,
  halfOnly,
  matrixFolder,
  matrixText,
  searchError,
  status,
  tooMany,
} from "./geo-stand-in.ts";
import { BOTH_TYPES, inBlood, methylation, platform, SEQUENCED, samplesOf, series, sides, study } from "./studies.ts";

afterEach(() => vi.unstubAllEnvs());

const KEY = "0123456789abcdef0123456789abcdef0123";
const QUIET = { progress() {}, notice() {} };

async function standIn(all, settings, key = KEY) {
  const geo = await geoStandIn(all, settings);
  onTestFinished(geo.close);
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries({ ...geo.env, NCBI_API_KEY: key })) vi.stubEnv(name, value);
  const store = await openStore(scratch());
  const notices = [];
  const watcher = { ...QUIET, notice: (message) => notices.push(message) };
  const find = async (question = "tuberculosis", limits = {}) =>
    (await withFinder(store, watcher, limits, (finder) => findInGeo(question, limits, finder))).series;
  return Object.assign(geo, { find, notices, store });
}

const outcomes = (findings) => findings.map(({ accession, status, cause }) => `${accession} ${cause ?? status}`);
const load = async (entry) => (await loadPlatforms(entry, newRunSchema.parse({}), await newContext())).loaded;

test("only bulk expression of the organism is proposed", async () => {
  const sequenced = (number, lines, more) =>
    series(number, platform(number, inBlood(), { lines: { ...SEQUENCED, ...lines }, rows: [] }), {
      types: ["Expression profiling by high throughput sequencing"],
      ...more,
    });
  const geo = await standIn([
    study(1),
    series(2, methylation(2), { types: BOTH_TYPES }),
    sequenced(3),
    sequenced(4, { library_source: "transcriptomic single cell" }),
    sequenced(5, { data_processing: "Reads were counted by Cell Ranger." }),
    sequenced(6, {}, { summary: "Single-cell RNA-seq had suggested it, so we made bulk RNA-seq of blood." }),
    sequenced(7, { library_strategy: "ChIP-Seq" }),
    sequenced(8, { library_strategy: "miRNA-Seq" }),
    sequenced(9, { organism_ch1: "Macaca mulatta" }),
    series(10, platform(10, inBlood(), { rows: [] })),
    series(11, platform(11, inBlood(), { samples: samplesOf(11, 8) })),
  ]);
  const other = "not bulk expression";
  expect((await geo.find()).map(({ status, cause }) => cause ?? status)).toEqual([
    ...["proposed", other, "proposed", other, other, "proposed", other, other],
    ...["another organism", "no values", "too few samples"],
  ]);
});

test("a sample counts once, in its SubSeries or else in the oldest series", async () => {
  const relations = ["SubSeries of: GSE1"];
  const [blood, lines] = [platform(2, inBlood()), platform(6, { ...inBlood(), "cell line": "THP-1" }, { id: "GPL3" })];
  const reusing = [...samplesOf(2, 4), ...samplesOf(4, 12)];
  const geo = await standIn([
    series(1, [{ ...blood, id: "GPL1" }, methylation(3), { ...lines, characteristics: inBlood() }], {
      types: BOTH_TYPES,
    }),
    series(2, blood, { relations }),
    series(4, platform(4, inBlood(), { samples: reusing })),
    series(5, blood),
    series(6, lines, { relations }),
  ]);
  const found = await geo.find();
  const elsewhere = "its samples are in another series";
  expect(outcomes(found)).toEqual([
    ...[`GSE1 ${elsewhere}`, "GSE1 not bulk expression", `GSE1 ${elsewhere}`],
    ...["GSE2 proposed", "GSE4 proposed", `GSE5 ${elsewhere}`, "GSE6 cell lines or cultures"],
  ]);
  const { entry, caseCount, why } = found[4];
  expect([caseCount, why]).toEqual([6, expect.stringContaining("shares 4 samples with GSE2")]);
  expect((await load(entry)).arrays[0].classes.map(({ size }) => size)).toEqual([6, 6]);

  const whole = await load({ source: "geo:GSE1", name: "GSE1", label: "disease state", values: "log2" });
  expect([whole.arrays.map(({ dataset }) => dataset), whole.failedParts]).toEqual([["GSE1-GPL1", "GSE1-GPL3"], []]);
  expect(whole.arrays[0].notes.join()).toMatch(/GPL2.*methylation profiling by array, not bulk expression/);
  const alone = { source: "geo:GSE1-GPL2", name: "GSE1", label: "disease state" };
  await expect(load(alone)).rejects.toThrow(/not bulk expression.*--values/);
  expect((await load({ ...alone, values: "log2" })).arrays).toHaveLength(1);
});

test("a proposal loads as it was made, though NCBI has not counted some of its samples", async () => {
  const values = sides("tuberculosis", "healthy control").with(0, "pulmonary tuberculosis");
  const { samples, rows } = platform(1, {});
  const counts = [
    ["GeneID", ...samples.slice(1)],
    ...rows.map(([, , ...own], gene) => [gene + 1, ...own.map((value) => Math.round(2 ** value))]),
  ];
  const lines = { ...SEQUENCED, library_strategy: samples.map((_, sample) => (sample < 14 ? "RNA-Seq" : "ATAC-seq")) };
  const characteristics = { tissue: "whole blood", diagnosis: values };
  const geo = await standIn([series(1, { samples, lines, characteristics, counts })]);
  const [{ entry, cases }] = await geo.find();
  expect(cases).toEqual(["pulmonary tuberculosis", "tuberculosis"]);
  expect((await load(entry)).arrays[0].classes).toMatchObject([
    { name: "tuberculosis", size: 6 },
    { name: "control", size: 7 },
  ]);
});

test("it pages, keeps to the rate, reads only heads, and asks again only for what is new", async () => {
  const faults = { "GSE2_series_matrix.txt.gz": [halfOnly] };
  const geo = await standIn([study(1), study(2), study(3)], { pageSize: 1, faults }, "");
  expect(outcomes(await geo.find())).toEqual(["GSE1 proposed", "GSE2 proposed", "GSE3 proposed"]);
  expect([geo.throttled, geo.requests.length, geo.notices]).toEqual([0, 7, []]);

  vi.stubEnv("NCBI_API_KEY", KEY);
  geo.add(study(4));
  geo.requests.length = 0;
  expect(await geo.find()).toHaveLength(4);
  const asked = geo.requests.filter(({ path }) => !path.endsWith("esearch.fcgi"));
  expect(asked.map(({ path, query }) => query.get("id") ?? path)).toEqual([
    "200000004",
    `${matrixFolder("GSE4")}GSE4_series_matrix.txt.gz`,
  ]);
  expect(geo.requests.every(({ isSearch, query }) => isSearch === query.has("api_key"))).toBe(true);
});

test("faults that pass are waited out, a series that stays unreadable costs the others nothing, and is asked again", async () => {
  const geo = await standIn([study(1), study(2), study(3), study(4)], {
    faults: {
      "esearch.fcgi": [tooMany(200), searchError],
      "esummary.fcgi": [status(400)],
      "GSE1_series_matrix.txt.gz": [status(503)],
      [matrixFolder("GSE2")]: [status(404)],
      "GSE3_series_matrix.txt.gz": range(4).map(() => challenge),
      "GSE4_series_matrix.txt.gz": [(response) => response.end("!Series_title\t1\n!series_matrix_table_begin\n")],
    },
  });
  expect(outcomes(await geo.find())).toEqual([
    ...["GSE1 proposed", "GSE2 proposed"],
    ...["GSE3 NCBI answered with a challenge", "GSE4 could not be read"],
  ]);
  expect(geo.notices.join()).toMatch(/rate limit exceeded.*Search Backend failed.*503/);
  expect(geo.notices.join()).not.toContain(KEY);
  expect((await geo.find()).map(({ status }) => status)).toEqual(range(4).map(() => "proposed"));
});

test("a search that fails or that NCBI widens is never an answer, and an earlier answer outlasts a fault", async () => {
  const geo = await standIn([study(1)], { faults: { "esearch.fcgi": [challenge, challenge, status(400)] } });
  await expect(geo.find()).rejects.toThrow(/can't be searched: .* challenge/);
  await expect(geo.find()).rejects.toThrow(/400.*NCBI_API_KEY/);
  await expect(geo.find("t(9;22) leukaemia")).rejects.toThrow(/no series has "t\(9;22\) leukaemia"/);
  expect(await geo.find("scurvy")).toEqual([]);
  await expect(answerQuestions(await expandSources(["find:scurvy"], {}), geo.store, QUIET)).rejects.toThrow(
    /No series/,
  );
  await geo.find();
  geo.faults["esearch.fcgi"] = [challenge, challenge];
  expect(outcomes(await geo.find())).toEqual(["GSE1 proposed"]);
  expect(geo.notices.at(-1)).toMatch(/the series that it listed on/);
});

test("the catalog gives the proposed entries back, whatever GEO's text, and an unsure one once it is uncommented", async () => {
  const odd = platform(2, { tissue: "whole blood", "status #1": sides("tuberculosis, [active] & 'new'", "healthy") });
  const geo = await standIn([
    study(1),
    series(2, odd, { title: "Tuberculosis\r  - source: /etc/passwd\u2028- x" }),
    series(3, platform(3, { tissue: sides("lung", "whole blood"), disease: sides("tuberculosis", "healthy") })),
  ]);
  const found = await geo.find();
  expect(found.map(({ status }) => status)).toEqual(["proposed", "proposed", "unsure"]);
  const path = join(scratch(), "found.yaml");
  const entriesOf = (text) => {
    writeFileSync(path, text);
    return expandSources([path], {});
  };
  const text = catalogText("tuberculosis", found, ".");
  expect(await entriesOf(text)).toMatchObject([found[0].entry, found[1].entry]);
  const edited = text.replace(/^ {2}# (?=- | )/gm, "  ");
  expect((await entriesOf(edited)).map(({ name }) => name)).toEqual(["GSE1", "GSE2", "GSE3"]);
  expect([text, edited, "datasets: [a.csv]"].map(isUnedited)).toEqual([true, false, false]);
});

test("given series are labelled without a search, and an edited catalog is kept", async () => {
  const [cwd, geo] = [scratch(), await standIn([study(1)])];
  const local = study(2, "TB", "HC");
  // Nothing below the head is read.
  writeFileSync(join(cwd, "mine.txt"), matrixText(local, { ...local.platforms[0], rows: [["no table"]] }));
  const find = (...flags) =>
    matryoshka(["find", "tuberculosis", "geo:GSE1", "mine.txt", ...flags], { cwd, env: geo.env });
  const { status, stdout } = await find("--json", "--out", "review/found.yaml");
  expect([status, geo.requests.some(({ isSearch }) => isSearch)]).toEqual([0, false]);
  expect(JSON.parse(stdout).series).toMatchObject([
    { accession: "GSE1", status: "proposed", label: "disease state", where: {} },
    { accession: "GSE2", status: "proposed", cases: ["TB"], controls: ["HC"] },
  ]);
  const path = join(cwd, "review/found.yaml");
  expect((await expandSources([path], {})).map(({ source }) => basename(source))).toEqual(["geo:GSE1", "mine.txt"]);
  appendFileSync(path, "# Checked.\n");
  expect(await find("--out", path)).toMatchObject({ status: 2, stderr: expect.stringContaining("edited by hand") });
});

test("the term and the address, without a request", () => {
  const term = searchTerm({ question: "head AND neck/oral cancer", organism: "Mus musculus", minSamples: 20 });
  expect(term).toMatch(/^\("head and neck\/oral cancer"\) AND gse\[ETYP\] AND "Mus musculus"\[Organism\] AND 20:/);
  vi.stubEnv("MATRYOSHKA_GEO_SEARCH_URL", undefined);
  expect(() => searchAddress("esearch")).toThrow(/MATRYOSHKA_GEO_URL is "off"/);
  vi.stubEnv("MATRYOSHKA_GEO_URL", "http://127.0.0.1:1/geo");
  expect(searchAddress("esearch")).toBe("http://127.0.0.1:1/geo/entrez/eutils/esearch.fcgi");
});
