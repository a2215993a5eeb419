import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { serveDashboard } from "../../report/dashboard/server/serve-dashboard.ts";
import { listRuns } from "../../report/run-reader.ts";
import { openStore } from "../../store/store.ts";
import { filesIn, matryoshka, readCsv, scratch } from "../support/command.ts";
import { predictionsFrom, writeNight } from "./night.ts";

const FIXTURES = "test/upgrade/fixtures";
const versions = readdirSync(FIXTURES).filter((name) => /^\d/.test(name));

/** A later version may add columns and fields. */
function expectAllOf(recorded, now) {
  const files = filesIn(recorded);
  expect(files.length).toBeGreaterThan(1);
  for (const file of files) {
    const parse = file.endsWith(".json") ? JSON.parse : (text) => [text];
    const read = file.endsWith(".csv") ? readCsv : (...path) => parse(readFileSync(join(...path), "utf8"));
    expect(read(now, file), file).toMatchObject(read(recorded, file));
  }
}

describe.each(versions)("the store that version %s left behind", (version) => {
  const folder = resolve(FIXTURES, version);
  const isRecorded = (name) => existsSync(join(folder, name));
  /** In the order in which they ran. */
  const names = ["analyses", "screening", "studies"].filter(isRecorded);

  async function copy() {
    const cwd = scratch();
    cpSync(join(folder, "store"), join(cwd, ".matryoshka"), { recursive: true });
    const store = await openStore(join(cwd, ".matryoshka"));
    const runs = Object.fromEntries((await listRuns(store)).reverse().map((run, index) => [names[index], run]));
    return { cwd, store, runs, commands: writeNight(cwd) };
  }

  test.each(names)("exports every file, row and column of its %s", async (name) => {
    const { cwd, runs } = await copy();
    await matryoshka(["export", runs[name]], { cwd });
    expectAllOf(join(folder, name), join(cwd, "out"));
    expect(JSON.parse(readFileSync(join(cwd, "out/manifest.json"), "utf8")).version).toBe(version);
  });

  test.each(names.slice(1))("shows its %s in the dashboard", async (name) => {
    const { store, runs } = await copy();
    const { server, url } = await serveDashboard(store, 0);
    onTestFinished(() => server.close());
    const payload = async (path) =>
      JSON.parse(gunzipSync(await (await fetch(`${url}runs/${runs[name]}/data/${path}`)).arrayBuffer()));
    const overview = await payload("overview");
    expect(overview.version).toBe(version);
    for (const [index, recorded] of readCsv(folder, name, "summary.csv").entries()) {
      const { array, status, verdict, holdout_balanced_error } = recorded;
      if (status !== "done") continue;
      const { figures } = overview.arrays[index];
      expect(figures.verdict).toBe(verdict);
      expect(overview.arrays[index].summary.holdout_balanced_error).toBeCloseTo(Number(holdout_balanced_error), 6);
      const page = await payload(`arrays/${array}/page?array=${array}`);
      expect(page.sets).toHaveLength(readCsv(folder, name, "arrays", array, "sets.csv").length);
    }
    for (const group of overview.groups) {
      const { contrast } = await payload(`groups/${group.name}/page?array=${group.name}`);
      const recorded = readFileSync(join(folder, name, "contrasts", group.title, "panel.json"), "utf8");
      expect(contrast.model).toMatchObject(JSON.parse(recorded));
    }
    expect(overview.groups).toHaveLength(name === "studies" ? 1 : 0);
  });

  const predictions = Object.entries(predictionsFrom(join(folder, "studies")));
  test.each(predictions.filter(([name]) => isRecorded(`predictions/${name}`)))("predicts %s", async (name, args) => {
    const { cwd } = await copy();
    await matryoshka(["predict", ...args], { cwd });
    const calls = (...path) =>
      readCsv(...path, "predictions.csv").map(({ sample, classifier, predicted, score }) => ({
        sample,
        classifier,
        predicted,
        score: Number(score).toFixed(6),
      }));
    expect(calls(cwd, "predictions")).toEqual(calls(folder, "predictions", name));
  });

  test("predicts as its cohort was scored", async () => {
    const { cwd, runs } = await copy();
    await matryoshka(["predict", "later.csv", "--run", runs.screening, "--arrays", "study"], { cwd });
    const votes = (...path) =>
      readCsv(...path, "predictions.csv").flatMap((row) => (row.classifier === "vote" ? row.predicted : []));
    expect(votes(folder, "screening")).toHaveLength(12);
    expect(votes(cwd, "predictions")).toEqual(votes(folder, "screening"));
  });

  test("serves a new run: what kept its version is not computed again, and the sets are the same", async () => {
    const { cwd, commands } = await copy();
    const draws = join(cwd, ".matryoshka/results/draws");
    const written = () => filesIn(draws).map((file) => [file, statSync(join(draws, file)).mtimeMs]);
    const before = written();
    expect((await matryoshka(commands.screening, { cwd })).stdout).toContain("2 done, 1 failed");
    expect(written()).toEqual(before);
    const genes = (...path) =>
      readCsv(...path, "arrays/study.tumour_vs_normal/genes.csv").map(({ kind, set, gene }) => [kind, set, gene]);
    expect(genes(cwd, "out")).toEqual(genes(folder, "screening"));
  });
});
