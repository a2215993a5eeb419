import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range, sum } from "d3-array";
import { beforeAll, expect, test } from "vitest";
import { simulateOutcome } from "../../bench/simulated-outcomes.ts";
import { readCsv, scratch, start } from "../support/command.ts";

const cwd = scratch();
const GENES = range(60).map((gene) => `g${gene}_at`);
const run = (...command) => start(command, { cwd }).ended;
const rowOf = (file, array) => readCsv(cwd, file).find((row) => row.array === array);

function write(name, kind, seed, describe, scale = (value) => value) {
  const { input } = simulateOutcome(kind, { samples: 90, genes: GENES.length, effect: 1, seed });
  const rows = input.rows.map((row, one) => [
    name + one,
    ...Object.values(describe(input, one)),
    ...row.map((value) => scale(value).toFixed(3)),
  ]);
  writeFileSync(
    join(cwd, `${name}.csv`),
    [["samples", ...Object.keys(describe(input, 0)), ...GENES], ...rows].join("\n"),
  );
}

let ended: { stdout: string };
beforeAll(async () => {
  const followUp = ({ times, events }, one) => ({
    months: times[one],
    vital: events[one] ? "Dead" : "Alive",
    stage: ["I", "II"][one % 2],
  });
  write("first", "survival", 1, followUp);
  write("second", "survival", 2, followUp, (value) => 2 * value - 3);
  write("faulty", "survival", 3, (input, one) => ({ ...followUp(input, one), vital: "Alive" }));
  // The last two classes have the same genes.
  const subtype = ({ classes }, one) => ({ type: classes[one] < 2 ? "AB"[classes[one]] : "CD"[one % 2] });
  write("subtypes", "classes", 4, subtype);
  write("new-subtypes", "classes", 5, subtype);
  const age = ({ numbers }, one) => ({ age: Math.round(numbers[one]) });
  write("ages", "number", 6, age);
  write("new-ages", "number", 7, age);
  const survival = { time: "months", event: "vital" };
  const datasets = [
    { source: "first.csv", ...survival, contrast: "death", adjust: ["stage"], cohort: "second.csv" },
    { source: "second.csv", ...survival, contrast: "death" },
    { source: "faulty.csv", ...survival },
    { source: "subtypes.csv", pairings: ["together"], cohort: "new-subtypes.csv" },
    { source: "ages.csv", label: "age", cohort: "new-ages.csv" },
  ];
  writeFileSync(join(cwd, "all.yaml"), JSON.stringify({ datasets }));
  ended = await run("run", "all.yaml");
});

test("each outcome gets a verdict under the default steps, and a faulty table costs the others nothing", () => {
  expect(ended.stdout).toMatch(/Failed: faulty.*no events/);
  const done = readCsv(cwd, "out/summary.csv").filter(({ status }) => status === "done");
  expect(done.map(({ array, outcome, verdict }) => [array, outcome, verdict].join())).toEqual([
    "first.survival,survival,signal",
    "second.survival,survival,signal",
    "subtypes.together,classes,signal",
    "ages.age,number,signal",
  ]);
});

test("survival has its risk groups and yardsticks, and ranks a cohort on another scale", () => {
  const summary = rowOf("out/summary.csv", "first.survival");
  for (const column of ["holdout_concordance", "all_genes_concordance"])
    expect(Number(summary[column])).toBeGreaterThan(65);
  expect(Number(summary.random_sets_concordance)).toBeLessThan(Number(summary.holdout_concordance));
  expect(Number(summary.adjusted_hazard_ratio)).toBeGreaterThan(1.5);
  const curves = readCsv(cwd, "out/arrays/first.survival/survival-curves.csv");
  const [high, low] = ["high risk", "low risk"].map((name) => curves.filter(({ group }) => group === name));
  expect([high[0].at_risk, low[0].at_risk]).toEqual(["45", "45"]);
  expect(sum(high, ({ events }) => events)).toBeGreaterThan(sum(low, ({ events }) => events));
  expect(Number(readCsv(cwd, "out/arrays/first.survival/gene-evidence.csv")[0].hazard_ratio)).toBeGreaterThan(1.5);
  expect(Number(rowOf("out/cohorts.csv", "first.survival").concordance_lower)).toBeGreaterThan(55);
});

test("two survival studies test each other, and their joint panel predicts", async () => {
  const [pooled] = readCsv(cwd, "out/pooled.csv");
  expect(pooled).toMatchObject({ verdict: "replicates", studies: "2" });
  expect(Number(pooled.hazard_ratio_lower)).toBeGreaterThan(1.3);
  const [joint] = readdirSync(join(cwd, "out/contrasts"));
  const flags = ["--time", "months", "--event", "vital", "--out", "again"];
  expect((await run("predict", "second.csv", "--panel", `out/contrasts/${joint}/panel.json`, ...flags)).status).toBe(0);
  expect(Number(readCsv(cwd, "again/cohorts.csv")[0].concordance)).toBeGreaterThan(65);
});

test("several classes get one call with probabilities, and two that are alike are named", () => {
  expect(rowOf("out/summary.csv", "subtypes.together").not_told_apart).toBe("C and D");
  const right = readCsv(cwd, "out/arrays/subtypes.together/confusion.csv").filter((row) => row.class === row.predicted);
  const error = Number(rowOf("out/summary.csv", "subtypes.together").holdout_balanced_error);
  expect(100 - sum(right, ({ percent }) => percent) / 4).toBeCloseTo(error, 3);
  const calls = readCsv(cwd, "out/predictions.csv").filter(
    (row) => row.array === "subtypes.together" && row.class < "C",
  );
  expect(calls.filter((row) => row.predicted === row.class).length).toBeGreaterThan(55);
  const shares = readCsv(cwd, "out/arrays/subtypes.together/cohort-probabilities.csv").slice(0, 4);
  expect(sum(shares, ({ probability }) => probability)).toBeCloseTo(1, 5);
});

test("catalog counts each sample once, however many questions it stands in", async () => {
  const datasets = [
    { source: "first.csv", label: "stage", time: "months", event: "vital" },
    { source: "subtypes.csv", pairings: ["together", "rest"] },
  ];
  writeFileSync(join(cwd, "counted.yaml"), JSON.stringify({ datasets }));
  expect(JSON.parse((await run("catalog", "counted.yaml", "--json")).stdout).datasets).toMatchObject([
    { samples: 90, class_count: 2, pairings: 2 },
    { samples: 90, class_count: 4, pairings: 5 },
  ]);
});

test("a number is predicted in its own unit", () => {
  const cohort = rowOf("out/cohorts.csv", "ages.age");
  expect(Number(cohort.correlation)).toBeGreaterThan(0.6);
  expect(Number(cohort.absolute_error)).toBeLessThan(8);
  expect(Number(rowOf("out/summary.csv", "ages.age").holdout_absolute_error)).toBeLessThan(8);
});
