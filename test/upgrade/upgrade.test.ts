import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { serveDashboard } from "../../report/dashboard/server/serve-dashboard.ts";
import { listRuns } from "../../report/run-reader.ts";
import { openStore } from "../../store/store.ts";
import { filesIn, matryoshka, readCsv, scratch } from "../support/command.ts";
import { writeNight } from "./night.ts";

const FIXTURES = "test/upgrade/fixtures";
const versions = readdirSync(FIXTURES).filter((name) => /^\d/.test(name));

describe.each(versions)("the store that version %s left behind", (version) => {
  const folder = join(FIXTURES, version);

  async function copy() {
    const cwd = scratch();
    cpSync(join(folder, "store"), join(cwd, ".matryoshka"), { recursive: true });
    const store = await openStore(join(cwd, ".matryoshka"));
    const [screening, analyses] = await listRuns(store);
    return { cwd, store, runs: { screening, analyses }, commands: writeNight(cwd) };
  }

  test.each(["screening", "analyses"])("exports every file, row and column of its %s", async (name) => {
    const { cwd, runs } = await copy();
    await matryoshka(["export", runs[name]], { cwd });
    const files = filesIn(join(folder, name));
    expect(files).toContain("summary.csv");
    for (const file of files) {
      // A later version may add columns.
      const read = file.endsWith(".csv") ? readCsv : (...path) => [readFileSync(join(...path), "utf8")];
      expect(read(cwd, "out", file), file).toMatchObject(read(folder, name, file));
    }
    expect(JSON.parse(readFileSync(join(cwd, "out/manifest.json"), "utf8")).version).toBe(version);
  });

  test("shows in the dashboard", async () => {
    const { store, runs } = await copy();
    const { server, url } = await serveDashboard(store, 0);
    const payload = async (path) =>
      JSON.parse(gunzipSync(await (await fetch(`${url}runs/${runs.screening}/data/${path}`)).arrayBuffer()));
    const overview = await payload("overview");
    const [{ name, figures }] = overview.arrays;
    const page = await payload(`arrays/${name}/page?array=${name}`);
    server.close();
    const [recorded] = readCsv(folder, "screening/summary.csv");
    expect([overview.version, figures.verdict]).toEqual([version, recorded.verdict]);
    expect(page.sets).toHaveLength(readCsv(folder, "screening/arrays", name, "sets.csv").length);
  });

  test("predicts as its cohort was scored", async () => {
    const { cwd } = await copy();
    await matryoshka(["predict", "later.csv", "--arrays", "study"], { cwd });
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
