import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import Papa from "papaparse";
import { beforeAll, describe, expect, test } from "vitest";
import { screen } from "../../index.ts";
import { csvFiles, example, matryoshka, readCsv, scratch, start } from "../support/command.ts";
import { s3Server } from "../support/servers.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";

const STEPS = ["--steps", "lsd,sm,bgs,cv,mnm"];
const EXAMPLES = ["alon.csv.gz", "swiss_banknote.csv", "iris.csv"].map(example);

describe("the examples", () => {
  let run = null;
  let out = "";
  const summaryOf = (name) => readCsv(out, "summary.csv").find(({ array }) => array === name);
  beforeAll(async () => {
    run = await matryoshka(["run", ...EXAMPLES, ...STEPS, "--threads", "1"]);
    out = join(run.cwd, "out");
  });

  test("give the known sets", () => {
    expect(run.status).toBe(0);
    expect(summaryOf("alon.tumor_vs_normal")).toMatchObject({
      n1: "40",
      n2: "22",
      lsd: "true",
      sms: "108",
      bgss: "168",
    });
    expect(summaryOf("iris.versicolor_vs_virginica")).toMatchObject({
      lsd: "false",
      mnm: "1",
      mnm_lower: "1",
      sms: "0",
    });
    const genes = readCsv(out, "arrays/swiss_banknote.counterfeit_vs_genuine/genes.csv");
    const firstBgs = genes.filter(({ kind, set }) => kind === "bgs" && set === "1");
    expect(firstBgs.map(({ gene }) => gene)).toEqual(["Bottom", "Diagonal"]);
    expect(run.stdout).toMatch(/alon\.tumor_vs_normal .* 108 +168/);
    expect(run.stdout).toMatch(/noise/);
  });

  const alon = () => {
    const text = gunzipSync(readFileSync(example("alon.csv.gz"))).toString();
    const [, ...lines] = Papa.parse(text, { skipEmptyLines: true }).data;
    return { rows: lines.map((cells) => cells.slice(2).map(Number)), labels: lines.map((cells) => cells[1]) };
  };

  test("export hyperplanes that make exactly `mnm` errors on the file's own values", () => {
    const { rows, labels } = alon();
    const genes = readCsv(out, "arrays/alon.tumor_vs_normal/genes.csv");
    for (const { kind, set, intercept, mnm } of readCsv(out, "arrays/alon.tumor_vs_normal/sets.csv")) {
      const members = genes.filter((gene) => gene.kind === kind && gene.set === set);
      const score = (row) => members.reduce((sum, gene) => sum + gene.coefficient * row[gene.position - 1], +intercept);
      const errors = rows.filter((row, sample) => (labels[sample] === "tumor" ? 1 : -1) * score(row) <= 0);
      expect(errors).toHaveLength(Number(mnm));
    }
  });

  test("give the same sets through the library", async () => {
    const { classes, sms, bgss, lsd1 } = await screen(alon(), { steps: ["cv"] });
    const sets = readCsv(out, "arrays/alon.tumor_vs_normal/sets.csv").filter(({ type }) => type === "1");
    expect([classes, lsd1]).toEqual([["tumor", "normal"], Number(summaryOf("alon.tumor_vs_normal").lsd1)]);
    expect([...sms, ...bgss].map(({ intercept, m2 }) => [intercept, m2])).toEqual(
      sets.map(({ intercept, m2 }) => [Number(intercept), Number(m2)]),
    );
  });

  test("give the same bytes with two threads and S3", async () => {
    const s3 = await s3Server();
    const other = await matryoshka(["run", ...EXAMPLES, ...STEPS, "--threads", "2", "--store", "s3://lab/x"], s3);
    await s3.stop();
    expect(csvFiles(join(other.cwd, "out"))).toEqual(csvFiles(out));
  });
});

test("three broken files of twenty fail alone, each with its cause", async () => {
  const folder = scratch();
  for (let seed = 1; seed <= 17; seed++) writeTable(folder, `good${seed}.csv`, syntheticCsv({ seed }));
  writeTable(folder, "cut.csv.gz", gzipSync(syntheticCsv()).subarray(0, 600));
  writeTable(folder, "text.csv", syntheticCsv().replace(/(S4,normal,)[\d.]+/, "$1high"));
  writeTable(folder, "single.csv", syntheticCsv().replaceAll("normal", "tumour"));
  const { status, stdout, stderr, cwd } = await matryoshka(["run", folder, ...STEPS]);

  const summary = readCsv(cwd, "out/summary.csv");
  const failed = summary.filter((row) => row.status === "failed");
  expect([status, summary.filter((row) => row.status === "done").length]).toEqual([1, 17]);
  expect(failed.map(({ error }) => error)).toEqual([
    expect.stringMatching(/cut\.csv\.gz.*cut off/),
    expect.stringMatching(/single\.csv.*class/),
    expect.stringMatching(/text\.csv.*"high"/),
  ]);
  for (const { error } of failed) expect(stdout).toContain(error);
  expect(stdout + stderr).not.toMatch(/Trying again|\n\s+at /);
});

test("a catalog's names stay text, stay apart and stay inside the export", async () => {
  const cwd = scratch();
  for (const [seed, lab] of ["north", "south"].entries()) {
    mkdirSync(join(cwd, lab));
    writeTable(join(cwd, lab), "study.csv", syntheticCsv({ seed }).replace("g1,", "=1+1,"));
  }
  const wide = syntheticCsv({ genes: 3000 });
  writeTable(cwd, "twice.csv", `${wide}${wide.split("\n")[1].replace("S1,tumour", "again,normal")}\n`);
  const datasets = ["north", "south/study.csv", { source: "twice.csv", name: "../../@up" }, "gone.csv"];
  writeFileSync(join(cwd, "catalog.yaml"), JSON.stringify({ datasets }));
  const { status, stdout } = await matryoshka(["run", "catalog.yaml", ...STEPS, "--json"], { cwd });

  const [north, south, twice, gone] = JSON.parse(stdout).arrays;
  expect(status).toBe(1);
  expect(north.dataset).toMatch(/^study-\w{6}$/);
  expect(south.array).not.toBe(north.array);
  expect(twice).toMatchObject({ array: "up.tumour_vs_normal", lsd: false, mnm: 1, mnm_lower: 1 });
  expect(gone.error).toMatch(/gone\.csv: there is no such file/);
  expect(readCsv(cwd, "out/arrays", north.array, "genes.csv").find(({ position }) => position === "1").gene).toBe(
    "'=1+1",
  );

  writeFileSync(join(cwd, "out/arrays", north.array, "mine.txt"), "the user's own");
  await matryoshka(["run", "twice.csv", "--steps", "lsd"], { cwd });
  const isThere = (...path) => existsSync(join(cwd, "out/arrays", ...path));
  expect([isThere(south.array), isThere(north.array, "sets.csv"), isThere(north.array, "mine.txt")]).toEqual([
    false,
    false,
    true,
  ]);
});

test.each([
  [["run"], /missing required argument/],
  [["run", "nowhere.csv"], /no file or folder nowhere\.csv/],
  [["run", example("iris.csv"), "--steps", "sm,svm"], /--steps: .*"bgs"/],
  [["run", example("iris.csv"), "--folds", "ten"], /--folds/],
  [["run", example("iris.csv"), "--threads", "0"], /--threads/],
])("%j is a wrong call", async (args, message) => {
  const { status, stderr } = await matryoshka(args);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("an export does not overwrite another program's files", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "index.html"), "a home page");
  const { status, stderr } = await matryoshka(["run", example("iris.csv"), "--steps", "lsd", "--out", folder]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/index\.html is not part of an export/)]);
  expect(readFileSync(join(folder, "index.html"), "utf8")).toBe("a home page");
});

test("a run outlives the reader of its output", async () => {
  const { child, ended } = start(["run", example("iris.csv"), "--steps", "lsd"]);
  child.stdout.destroy();
  const { status, stderr } = await ended;
  expect([status, stderr]).toEqual([0, expect.not.stringContaining("EPIPE")]);
});

test("a missing Temporal program is named", async () => {
  const { stderr, status } = await matryoshka(["run", example("iris.csv")], {
    env: { MATRYOSHKA_TEMPORAL_BIN: "/none" },
  });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/MATRYOSHKA_TEMPORAL_BIN names \/none/)]);
});

test.each([
  [{ rows: [[1], [2]], labels: ["a"] }, /2 rows, but 1 labels/],
  [{ rows: [[1], [2], [3], [4], [5], [Infinity]], labels: [..."aaabbb"] }, /Row 5, column 0/],
  [{ rows: Array(9).fill([1]), labels: [..."aaabbbccc"] }, /one of two classes/],
])("the library refuses bad input", async (input, message) => {
  await expect(screen(input)).rejects.toThrow(message);
});
