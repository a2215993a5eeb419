import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "d3-array";
import { beforeAll, describe, expect, test } from "vitest";
import { PYTHON, RSCRIPT } from "../../bench/programs.ts";
import { simulateOutcome } from "../../bench/simulated-outcomes.ts";
import { judgeOutcome, type OutcomeJudgement, scorePanel } from "../../index.ts";
import { findProgram } from "../../infra/programs.ts";
import { matrixOf } from "../../library/run-steps.ts";
import { placeCohort } from "../../methods/cohort/apply-panel.ts";
import { outcomeType } from "../../methods/outcomes/index.ts";
import { findPanels } from "../../methods/panels/find-panels.ts";
import { withGenesPresent } from "../../methods/panels/missing-genes.ts";
import { namePanel } from "../../methods/panels/model.ts";
import { canSpare } from "../../methods/replication/independent-studies.ts";
import { scratch } from "../support/command.ts";

describe.each(["survival", "classes", "number"])("%s", (kind) => {
  const simulate = (shape) => simulateOutcome(kind, { samples: 120, genes: 60, effect: 1, seed: 1, ...shape });
  let judged: OutcomeJudgement;
  beforeAll(async () => {
    judged = await judgeOutcome(simulate().input, { shuffles: 99 });
  });

  test("planted genes give a signal, and lead the panel and the evidence", () => {
    expect(judged.verdict).toBe("signal");
    expect(Math.max(...judged.panel.genes.slice(0, 3))).toBeLessThan(10);
    expect(Math.max(...judged.evidence.q.slice(0, 10))).toBeLessThan(0.05);
  });

  test("noise gives none, though a batch has other values and a shorter follow-up", async () => {
    const { input } = simulate({ effect: 0, hasBatches: true, samples: 80 });
    expect((await judgeOutcome(input, { shuffles: 99, panelSize: 5 })).verdict).toBe("none");
  });

  test("a held-out sample's values and outcome have no part in its fold's panel", () => {
    const { input, observed } = simulate({ samples: 36 });
    const folds = [range(4).map((fold) => range(fold, 36, 4))];
    const foldsOf = (rows, own) =>
      findPanels({ ...matrixOf({ rows }), genes: 60 }, outcomeType(kind).of(own), { folds, panels: 1 }).repeats[0]
        .folds;
    const labels = kind === "number" ? observed.labels : observed.labels.with(5, Number(observed.labels[5] === 0));
    const before = foldsOf(input.rows, observed);
    const after = foldsOf(input.rows.with(5, input.rows[5].toReversed()), {
      labels,
      values: observed.values?.with(5, 1000),
    });
    expect(after[1]).toEqual(before[1]);
    expect(after[0]).not.toEqual(before[0]);
  });

  test.each([
    ["r", RSCRIPT],
    ["python", PYTHON],
  ])("the manual's %s gives the library's scores", async (language, program) => {
    const cwd = scratch();
    const { rows } = simulate({ samples: 6, seed: 2 }).input;
    writeFileSync(join(cwd, "panel.json"), JSON.stringify(judged.panel.model));
    const lines = [["samples", "type", ...range(60)], ...rows.map((row) => ["S", "x", ...row])];
    writeFileSync(join(cwd, "new.csv"), `${lines.join("\n")}\n`);
    writeFileSync(
      join(cwd, "script"),
      readFileSync("docs/panels.md", "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0],
    );
    const output = execFileSync(await findProgram(program, console.log), ["script"], { cwd, encoding: "utf8" });
    expect(output.trim().split("\n").slice(1).map(Number.parseFloat)).toEqual(
      scorePanel(judged.panel.model, { rows }).map(({ score }) => expect.closeTo(score, 8)),
    );
  });
});

test("a class that shares no batch with another makes several classes confounded", async () => {
  const { input } = simulateOutcome("classes", { samples: 36, genes: 30, effect: 1, seed: 1 });
  const batches = input.classes.map((label) => Number(label === 2));
  expect((await judgeOutcome({ ...input, batches }, { shuffles: 99 })).verdict).toBe("confounded");
});

test("without its last genes, a panel of several classes is refitted to the panel of that size", () => {
  const { input, observed } = simulateOutcome("classes", { samples: 45, genes: 30, effect: 1, seed: 1 });
  const { bySize } = findPanels({ ...matrixOf(input), genes: 30 }, outcomeType("classes").of(observed), { folds: [] });
  const [small, large] = [1, 5].map((place) => namePanel(bySize[place], { ids: range(30).map(String) }));
  const { panel } = withGenesPresent(large, (gene) => small.genes.some((own) => own.gene === gene));
  const numbersOf = ({ genes, intercepts }) => [...genes.flatMap(({ coefficients }) => coefficients), ...intercepts];
  expect(numbersOf(panel)).toEqual(numbersOf(small).map((value) => expect.closeTo(value, 8)));
});

test("a number's unit has no part in judging a cohort's scale", async () => {
  const { input } = simulateOutcome("number", { samples: 60, genes: 30, effect: 1, seed: 1 });
  const { model } = (await judgeOutcome(input, { shuffles: 19, panelSize: 5 })).panel;
  const older = { ...matrixOf({ rows: input.rows.filter((_, one) => input.numbers[one] > 58) }), genes: 30 };
  const [inYears, inDays] = [1, 365].map((unit) => {
    const genes = model.genes.map((gene) => ({ ...gene, coefficient: unit * gene.coefficient }));
    const training = { samples: 60, farthest: 1, landmarks: [] };
    return placeCohort({ ...model, genes, training }, older, Number).scale;
  });
  expect(inYears.isSame).toBe(true);
  expect(inDays.shift).toBeCloseTo(inYears.shift, 10);
});

test("a study of a number can spare a sample that another study has too", () => {
  expect(canSpare({ y: new Int8Array(20).fill(1) }, new Set([0]))).toBe(true);
});
