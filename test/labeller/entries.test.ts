import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { judgeSeries } from "../../catalog/find/judge-series.ts";
import { geoFields } from "../../catalog/formats/geo-fields.ts";
import { readSeriesHead } from "../../catalog/formats/series-head.ts";
import { entrySettings } from "../../catalog/labeller/proposal.ts";
import { proposeLabels } from "../../catalog/labeller/propose.ts";
import { deriveClasses, derivePairings } from "../../catalog/pairings.ts";
import { file, lines, read, refusal } from "../catalog/reading.ts";
import { samplesOf } from "./series.ts";

/** A series matrix whose one gene has each sample's position. */
function matrix(samples) {
  const ids = samples.map((_, sample) => `GSM${sample}`);
  const rows = samples[0].map(([name], row) => [`!Sample_${name}`, ...samples.map((all) => `"${all[row][1]}"`)]);
  const table = [
    ["!series_matrix_table_begin"],
    ["ID_REF", ...ids],
    ["p", ...ids.keys()],
    ["!series_matrix_table_end"],
  ];
  return lines([["!Series_title", "t"], ["!Sample_geo_accession", ...ids], ...rows, ...table], "\t");
}

function sheetOf(keys) {
  const samples = samplesOf(keys).map((all) => all.map(([, text]) => text.split(": ")[1]));
  const ids = samples.map((_, sample) => `S${sample}`);
  const table = lines([
    ["gene", ...ids],
    ["g1", ...ids.keys()],
    ["g2", ...ids.map((_, sample) => 100 + sample)],
  ]);
  return [table, lines([["sample", ...Object.keys(keys)], ...samples.map((cells, row) => [ids[row], ...cells])])];
}

const classKey = ({ reading }) => reading.find(({ role }) => role === "class").names[0];
const order = (names, entry = {}) => {
  const labels = names.flatMap((name) => [name, name, name]);
  const { classes } = deriveClasses({ labels, samples: labels.map((_, sample) => `s${sample}`) }, entry);
  return derivePairings(classes).map((pair) => pair.map(({ name }) => name).join(" vs "));
};

test("a proposal's entry reads just the samples that it counted, all of one tissue", async () => {
  const sample = fc.record({
    state: fc.constantFrom("SLE", "SLE", "lupus, inactive", "healthy", "healthy", "RA", ""),
    tissue: fc.constantFrom("blood", "Blood", "kidney biopsy"),
    time: fc.constantFrom("day 0", "day 0", "day 7", "NA"),
    source: fc.constantFrom("patient", "patient", "patient", "cell line"),
  });
  let proposed = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(sample, { minLength: 30, maxLength: 60 }), async (dealt) => {
      const samples = dealt.map((keys) => Object.entries(keys).map((pair) => ["characteristics_ch1", pair.join(": ")]));
      const proposals = proposeLabels("lupus", { title: "Lupus", summary: "", design: "", fields: geoFields(samples) });
      for (const proposal of proposals.filter(({ status }) => status === "proposed")) {
        const entry = entrySettings("lupus", proposal);
        const dataset = await read(matrix(samples), { label: entry.label, where: entry.where });
        const [pair] = derivePairings(deriveClasses(dataset, entry).classes);
        const [cases, controls] = pair.map((one) => one.samples.map((place) => dataset.values[place]));
        expect({ cases, controls }).toEqual(proposal.samples);
        const used = [...cases, ...controls].map((place) => dealt[place]);
        expect(new Set(used.map(({ tissue }) => tissue.toLowerCase())).size).toBe(1);
        expect(used.filter(({ source, state }) => source === "cell line" || state === "RA")).toEqual([]);
        proposed++;
      }
    }),
    { seed: 1, numRuns: 25 },
  );
  expect(proposed).toBeGreaterThan(15);
});

test("find gives a value as the file spells it", async () => {
  const heads = [await readSeriesHead(file(matrix(samplesOf({ state: "severe  asthma|healthy" }))).path)];
  const asked = { question: "asthma", organism: "Homo sapiens", minSamples: 0 };
  const { findings } = judgeSeries(asked, { source: "s", name: "s", accession: "GSE1", heads });
  expect(findings).toMatchObject([{ status: "proposed", cases: ["severe  asthma"], controls: ["healthy"] }]);
});

describe("the control", () => {
  test.each([
    "WT",
    "mock",
    "sham",
    "DMSO",
    "HC",
    "None",
    "HealthyControl",
    "wild-type",
    "shCtrl",
    "nontumour",
    "adjacent",
  ])("%s is class 2", (name) => expect(order([name, "zzz"])).toEqual([`zzz vs ${name}`]));

  test("healthy people come before untreated patients, and two marks before one", () => {
    expect(order(["healthy", "untreated"])).toEqual(["untreated vs healthy"]);
    expect(order(["DMSO WT", "DMSO mutant"])).toEqual(["DMSO mutant vs DMSO WT"]);
  });

  test("that an entry names goes before any name", () => {
    expect(order(["benign", "normal", "tumor"], { control: "Benign" })).toEqual([
      "tumor vs normal",
      "tumor vs benign",
      "normal vs benign",
    ]);
    expect(() => order(["a", "b"], { control: "c" })).toThrow(/no class "c" \(--control\). The classes are "a"/);
  });
});

describe("without a question", () => {
  test.each([
    [{ stage: "I|II|I|II", tissue: "tumor|tumor|normal|normal" }, "tissue"],
    [{ "disease state": "x|x|healthy|healthy", "p53 status": "normal|mutant|normal|mutant" }, "disease state"],
    [{ verdict: "carcinoma|carcinoma|normal|normal", ward: "a|b|a|b" }, "verdict"],
  ])("%j has its class in %s, in a series and in a sheet", async (keys, label) => {
    const [table, samples] = sheetOf(keys);
    expect(classKey(await read(matrix(samplesOf(keys))))).toBe(label);
    expect(classKey(await read(table, { samples }))).toBe(label);
  });

  test.each([
    { "Ethnic group": "a|b" },
    { "genetic ancestry": "a|b", "donor sex": "f|m" },
    { disease: "x|healthy|x|healthy", tissue: "blood|blood|skin|skin" },
    { disease: "x|healthy|x|healthy", agent: "LPS|LPS|none|none" },
    { disease: "x|x|healthy", "sample type": "tumor|normal|normal" },
  ])("%j has no plain class", async (keys) => {
    expect(await refusal(matrix(samplesOf(keys)))).toMatch(/not plain.*--label/);
  });

  test("the endings of ordinals are no classes", async () => {
    const titles = "1st 21st 31st 4th 5th 6th".split(" ").map((hour) => [["title", `Cells ${hour} hour`]]);
    expect(await refusal(matrix(titles))).toMatch(/--label/);
  });
});

describe("where", () => {
  const [table, samples] = sheetOf({
    disease: "x|healthy|y|healthy",
    tissue: "blood|Blood|skin|skin",
    dose: "1.0|1.0|2.0|",
  });

  test("leaves the other samples out before the class is chosen", async () => {
    const dataset = await read(table, { samples, where: { Tissue: "skin", dose: ["2", ""] }, label: "disease" });
    const kept = [8, 9, 10, 11, 12, 13, 14, 15];
    expect([...dataset.values]).toEqual([...kept, ...kept.map((sample) => 100 + sample)]);
    expect(dataset.reading).toContainEqual(
      expect.objectContaining({ count: 8, why: 'samples whose "tissue" is not "skin"' }),
    );
    // An entry's `merge` may name a label that only those others have.
    expect(deriveClasses(dataset, { merge: { ill: ["x", "y"] } }).classes.map(({ name }) => name)).toEqual([
      "healthy",
      "ill",
    ]);
    expect(classKey(await read(table, { samples, where: { tissue: "blood" } }))).toBe("disease");
  });

  test.each([
    [{ organ: "skin" }, /nothing is named "organ" \(--where\)/],
    [
      { tissue: ["skin", "bloood"] },
      /no sample's "tissue" is "bloood" \(--where\). It has "blood" \(8\), "skin" \(8\)/,
    ],
    [{ tissue: "skin", disease: "x" }, /no sample meets all/],
  ])("%j is refused", async (where, message) => {
    expect(await refusal(table, { samples, where })).toMatch(message);
  });
});
