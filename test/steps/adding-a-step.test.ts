import { execFileSync, spawn, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { correlation } from "../../numerics/vectors.ts";
import { json, says, smallTable, startWorker } from "../cluster/cluster.ts";
import { example, readCsv, scratch, start } from "../support/command.ts";
import { temporalServer } from "../support/servers.ts";

const copy = scratch();
const main = join(copy, "dist/cli/main.js");
const program = (name) => resolve("node_modules/.bin", name);

function register(file, imported, entries) {
  const text = readFileSync(join(copy, file), "utf8");
  writeFileSync(
    join(copy, file),
    `import { ${entries} } from "${imported}";\n${text.replace(/^\]/m, `  ${entries},\n]`)}`,
  );
}

// A copy of the project, with a step and an outcome added as docs/architecture.md says.
beforeAll(() => {
  for (const name of readdirSync(".").filter(
    (name) => !/^(\.git|node_modules|test|docs|examples|out|\.matryoshka)$/.test(name),
  )) {
    cpSync(name, join(copy, name), { recursive: true });
  }
  symlinkSync(resolve("node_modules"), join(copy, "node_modules"));
  cpSync("test/steps/fixtures/toy", join(copy, "steps/toy"), { recursive: true });
  const step = join(copy, "steps/toy/step.ts");
  writeFileSync(step, readFileSync(step, "utf8").replaceAll("../../../../", "../../"));
  register("steps/index.ts", "./toy/step.ts", "toyStep, toyGroupStep");
  register("steps/views.ts", "./toy/view.tsx", "toyView");
  const stars = readFileSync("test/steps/fixtures/stars.ts", "utf8").replaceAll("../../../", "../../");
  writeFileSync(join(copy, "methods/outcomes/stars.ts"), stars);
  register("methods/outcomes/index.ts", "./stars.ts", "STARS");
  // The workflows know no step, so their bundle stays as it is.
  const parts = { bundle: "buildBundle", dashboard: "buildDashboard", "build-id": "writeBuildId" };
  const script = Object.entries(parts).map(([file, name]) => `await (await import("./${file}.ts")).${name}();`);
  writeFileSync(join(copy, "build/again.ts"), script.join("\n"));
  execFileSync(program("tsx"), ["build/again.ts"], { cwd: copy });
});

test("an array step and a group step bring their flag, files, column and view", () => {
  const cwd = scratch();
  const command = ["run", example("iris.csv"), example("swiss_banknote.csv"), "--steps", "toys", "--toy-gene", "2"];
  execFileSync(process.execPath, [main, ...command], { cwd, env: { ...process.env, TEMPORAL_ADDRESS: "" } });
  expect(readCsv(cwd, "out/arrays/iris.versicolor_vs_virginica/peak.csv")).toEqual([{ peak: "3.8" }]);
  expect(readCsv(cwd, "out/summary.csv").map(({ peak }) => peak)).toEqual(["4.4", "4.4", "3.8", "131"]);
  expect(readCsv(cwd, "out/highest.csv")).toEqual([
    { dataset: "iris", highest: "4.4" },
    { dataset: "swiss_banknote", highest: "131" },
  ]);
  expect(readFileSync(join(cwd, "out/index.html"), "utf8")).toContain("The toy's own section");
});

test("an outcome in one file gets a panel, a verdict and predictions", () => {
  const cwd = scratch();
  const normal = randomNormal.source(randomLcg(1))();
  const table = (name, samples, isLabelled) => {
    const rows = range(samples).map((sample) => {
      const stars = 1 + (sample % 5);
      const values = range(80).map((gene) => (8 + (gene % 6) + 0.3 * normal() + (gene === 7 ? stars : 0)).toFixed(3));
      return [name + sample, ...(isLabelled ? ["*".repeat(stars)] : []), ...values];
    });
    const header = ["id", ...(isLabelled ? ["rating"] : []), ...range(80).map((gene) => `g${gene}`)];
    writeFileSync(join(cwd, `${name}.csv`), [header, ...rows].join("\n"));
  };
  table("films", 40, true);
  table("new", 20, false);
  const run = (...command) =>
    execFileSync(process.execPath, [main, ...command], { cwd, env: { ...process.env, TEMPORAL_ADDRESS: "" } });
  run("run", "films.csv", "--label", "rating");
  const [summary] = readCsv(cwd, "out/summary.csv");
  expect(summary).toMatchObject({ array: "films.stars", verdict: "signal", panel: "g7", holdout_balanced_error: "" });
  expect(Number(summary.holdout_agreement_lower)).toBeGreaterThan(0.9);
  expect(Number(readCsv(cwd, "out/arrays/films.stars/panels.csv")[0].change_per_star)).toBeCloseTo(1, 0);

  expect(String(run("predict", "new.csv", "--panel", "out/arrays/films.stars/panel.json", "--out", "new"))).toContain(
    "A higher score means more stars.",
  );
  const scores = readCsv(cwd, "new/predictions.csv").map(({ score }) => Number(score));
  expect(
    correlation(
      scores,
      range(20).map((sample) => sample % 5),
    ),
  ).toBeGreaterThan(0.9);
});

test("a worker of another build leaves a run alone, and the run says so", async () => {
  const temporal = await temporalServer();
  const env = { TEMPORAL_ADDRESS: temporal.address, MATRYOSHKA_STORE: scratch() };
  const other = spawn(process.execPath, [main, "worker"], { env: { ...process.env, ...env }, stdio: "ignore" });
  onTestFinished(() => other.kill("SIGKILL") && temporal.stop());
  const client = start(["run", smallTable(), "--steps", "lsd"], { env });
  await says(client, /have another version of Matryoshka/);
  const { run } = await json(["status"], { env });
  expect(existsSync(join(env.MATRYOSHKA_STORE, "runs", run, "datasets"))).toBe(false);
  await startWorker(env);
  expect((await client.ended).status).toBe(0);
});

test("the linter refuses a circle of files", () => {
  writeFileSync(join(copy, "cli/hen.ts"), 'import type { Egg } from "./egg.ts";\nexport type Hen = Egg[];\n');
  writeFileSync(join(copy, "cli/egg.ts"), 'import type { Hen } from "./hen.ts";\nexport type Egg = Hen[];\n');
  const { stderr } = spawnSync(program("biome"), ["lint", "--colors=off", "cli/hen.ts"], {
    cwd: copy,
    encoding: "utf8",
  });
  expect(stderr).toMatch(/hen\.ts.*noImportCycles/);
});
