import { existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { seededRandom } from "../../numerics/random.ts";
import { syntheticTable } from "../consensus/tables.ts";
import { csvFiles, matryoshka, readCsv, scratch } from "../support/command.ts";

const GENES = [...Array(120).keys()];
const ARRAY = "arrays/train.ill_vs_normal";
// Synthetic intensities whose logarithms carry the signal.
const table = syntheticTable([30, 30], GENES.length, (label, gene) => 8 + (gene < 30 ? 2 * label : 0));
const intensity = (sample, gene) => 2 ** table.values[gene * table.samples + sample];
const [trained, fresh] = [0, 1].map((side) => [...table.labels.keys()].filter((sample) => sample % 2 === side));

let cwd: string;
let genesOfSets: Record<string, string>[];

function write(name, { samples = fresh, genes = GENES, value = intensity, labels = ["ill", "normal"] } = {}) {
  const rows = samples.map((sample) => [
    `s${sample}`,
    ...(labels ? [labels[table.labels[sample]]] : []),
    ...genes.map((gene) => value(sample, gene)),
  ]);
  const header = ["samples", ...(labels ? ["status"] : []), ...genes.map((gene) => `g${gene}`)];
  writeFileSync(join(cwd, name), [header, ...rows].join("\n"));
  return name;
}

async function predict(file, ...flags) {
  const ended = await matryoshka(["predict", file, "--from", "out", ...flags], { cwd });
  const read = (...path) => readCsv(cwd, "predictions", ...path);
  return { ...ended, read };
}

beforeAll(async () => {
  const first = join(scratch(), "project");
  cwd = scratch();
  write("train.csv", { samples: trained });
  const entry = { source: "train.csv", label: "status", transform: "log2", cohort: write("new.csv") };
  writeFileSync(join(cwd, "catalog.json"), JSON.stringify({ datasets: [entry] }));
  expect((await matryoshka(["run", "catalog.json", "--steps", "sm", "--store", "kept"], { cwd })).status).toBe(0);
  // An export finds its store even after the project has moved.
  renameSync(cwd, first);
  cwd = first;
  genesOfSets = readCsv(cwd, "out", ARRAY, "genes.csv");
});

test("a catalog's cohort is scored by the exported coefficients, after the array's transform", () => {
  const sets = readCsv(cwd, "out", ARRAY, "sets.csv");
  const scores = readCsv(cwd, "out", ARRAY, "cohort-scores.csv");
  expect(scores).toHaveLength(sets.filter(({ type }) => type === "1").length * fresh.length);
  for (const { set, position, score } of scores) {
    const terms = genesOfSets
      .filter((gene) => gene.set === set)
      .map((gene) => gene.coefficient * Math.log2(intensity(fresh[position - 1], gene.position - 1) + 1));
    expect(Number(score)).toBeCloseTo(
      terms.reduce((sum, term) => sum + term, Number(sets[set - 1].intercept)),
      9,
    );
  }
  expect(readCsv(cwd, "out/cohorts.csv")).toMatchObject([{ classifier: "vote", judged: "30", errors: "0" }]);
  expect(readCsv(cwd, "out/summary.csv")[0].cohort_error).toBe("0");
});

test("predict gives the same files with the columns shuffled, and leaves a run's export whole", async () => {
  const before = csvFiles(join(cwd, "out"));
  const { status } = await predict(write("new.tsv", { genes: seededRandom(1).shuffled(GENES) }), "--out", "out");
  expect(status).toBe(0);
  expect(csvFiles(join(cwd, "out"))).toEqual(before);
});

test("samples without classes are predicted, from the store alone", async () => {
  const file = write("unlabelled.csv", { labels: null });
  const { stdout } = await matryoshka(["predict", file, "--store", "kept", "--json"], { cwd });
  const { cohorts, predictions } = JSON.parse(stdout);
  expect(cohorts).toMatchObject([{ scored: 30, judged: 0, error: null }]);
  expect(predictions.map(({ predicted }) => predicted)).toEqual(
    fresh.map((sample) => (sample < 30 ? "ill" : "normal")),
  );
});

test("a missing gene, a missing value and an unknown class are named, and get no score", async () => {
  const [lost, gap] = ["1", "2"].map((set) => genesOfSets.find((gene) => gene.set === set).position - 1);
  const file = write("holes.csv", {
    genes: GENES.filter((gene) => gene !== lost),
    value: (sample, gene) => (sample === fresh[0] && gene === gap ? "NA" : intensity(sample, gene)),
    labels: ["ILL", "unsure"],
  });
  const { status, stdout, read } = await predict(file);
  expect(status).toBe(0);
  expect(stdout).toMatch(new RegExp(`Missing from the cohort.*"g${lost}"`));
  expect(stdout).toMatch(/15 samples labelled "unsure"/);
  expect(read(ARRAY, "cohort-sets.csv").slice(0, 2)).toMatchObject([
    { votes: "false", scored: "0", error: "", problem: `missing: "g${lost}"` },
    { votes: "true", scored: "29", judged: "14", problem: "" },
  ]);
  const unscored = read(ARRAY, "cohort-scores.csv").filter(({ score }) => score === "");
  expect(unscored.map(({ set, sample }) => `${set} ${sample}`)).toEqual([...fresh.map((id) => `1 s${id}`), "2 s1"]);
  expect(read("predictions.csv").slice(0, 2)).toMatchObject([{ voters: "7" }, { voters: "8" }]);
});

test("logarithms are not transformed twice", async () => {
  const file = write("logged.csv", { value: (sample, gene) => Math.log2(intensity(sample, gene) + 1) });
  for (const flags of [[], ["--transform", "none"], ["--rescale"]]) {
    expect((await predict(file, ...flags)).read("cohorts.csv")).toMatchObject([{ scored: "30", errors: "0" }]);
  }
});

test("the sets are bridged at the cohort's mix of classes, and make no calls in one class", async () => {
  const value = (sample, gene) => intensity(sample, gene) * (1 + (gene % 7));
  const uneven = await predict(write("uneven.csv", { value, samples: fresh.slice(0, 19), labels: null }));
  expect(uneven.read("predictions.csv").map(({ predicted }) => predicted)).toEqual(
    fresh.slice(0, 19).map((sample) => (sample < 30 ? "ill" : "normal")),
  );
  const alone = await predict(write("ill.csv", { value, samples: fresh.slice(0, 15), labels: null }), "--rescale");
  expect([alone.status, alone.stdout]).toEqual([1, expect.stringContaining("No calls")]);
  expect(alone.read("predictions.csv").every(({ predicted }) => predicted === "")).toBe(true);
});

test("the training samples are not passed off as a cohort", async () => {
  const { stdout, read } = await predict(write("mixed.csv", { samples: [...trained.slice(10, 20), ...fresh] }));
  expect(stdout).toContain("Not counted in the error: 10 samples that the training had too");
  expect(read("cohorts.csv")).toMatchObject([{ scored: "40", judged: "30" }]);
  expect(read("predictions.csv").findLastIndex(({ in_training }) => in_training === "true")).toBe(9);
});

test.each([
  [["new.csv"], /There is no run in \.matryoshka/],
  [["new.csv", "--from", "out", "--arrays", "other"], /has no array "other"\. It has "train\.ill_vs_normal"/],
])("predict %j is a wrong call", async (args, message) => {
  const { status, stderr } = await matryoshka(["predict", ...args], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(existsSync(join(cwd, ".matryoshka"))).toBe(false);
});
