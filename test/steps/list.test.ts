import { expect, test } from "vitest";
import * as z from "zod";
import { runSteps } from "../../library/run-steps.ts";
import { checkSteps, joinFields } from "../../steps/check-steps.ts";
import { estimateWork, groupsOf, STEPS, stepsOf } from "../../steps/index.ts";
import { newRunSchema } from "../../steps/options.ts";
import { bindToArray } from "../../steps/records.ts";

const cell = () => 1;

test.each([
  [{ name: "cv" }, 'Two steps are called "cv"'],
  [{ columns: { verdict: cell } }, '"verdict" is defined by both "verdict" and "new"'],
  [{ terminal: { LSD1: cell } }, '"LSD1" is defined by both "sets" and "new"'],
  [{ figures: { sms: z.string() } }, '"sms" is defined by both "sm" and "new"'],
  [{ follows: ["pannels"] }, 'follows "pannels"'],
])("a step with %o is refused", (step, message) => {
  expect(() => checkSteps([...STEPS, { name: "new" }])).not.toThrow();
  expect(() => checkSteps([...STEPS, { name: "new", ...step }])).toThrow(message);
});

test("a step may not take one of the summary's own columns", () => {
  expect(() =>
    joinFields([
      ["summary.csv", { genes: () => 2 }],
      ["new", { genes: cell }],
    ]),
  ).toThrow('"genes"');
});

test("a step before one that it follows is refused", () => {
  const first = STEPS.toSorted((a, b) => (b.name === "verdict") - (a.name === "verdict"));
  expect(() => checkSteps(first)).toThrow('The step "verdict" follows "chance", which must be listed before it.');
});

test("every step declares the steps whose figures and results it reads", async () => {
  const [givers, reads] = [[], []];
  const gathers = new Map(stepsOf("array").map((step) => [step, step.gather]));
  for (const [step, gather] of gathers) {
    const spied =
      (method, log) =>
      (table, ...rest) =>
        log.push([step, `table ${table.name}`]) && method(table, ...rest);
    step.gather = async (job, { keep, read, rows, keysOf, figures, context }) => {
      const given = await gather?.(job, {
        context,
        keep: spied(keep, givers),
        read: spied(read, reads),
        rows: spied(rows, reads),
        keysOf: spied(keysOf, reads),
        figures: new Proxy(figures, { get: (own, name) => reads.push([step, name]) && own[name] }),
      });
      for (const [name, value] of Object.entries(given ?? {})) if (value !== undefined) givers.push([step, name]);
      return given;
    };
  }
  const labels = Array.from({ length: 12 }, (_, sample) => "ab"[sample % 2]);
  const rows = labels.map((_, sample) => [1, 2, 3, 4].map((gene) => 3 * (sample % 2) + Math.sin(sample * gene + gene)));
  const steps = [...newRunSchema.parse({}).steps, "intervals", "compare"];
  try {
    await runSteps({ rows, labels }, { steps });
  } finally {
    for (const [step, gather] of gathers) step.gather = gather;
  }
  const undeclared = reads.flatMap(([step, what]) => {
    const giver = givers.find(([, given]) => given === what)?.[0] ?? step;
    return giver === step || step.follows?.includes(giver.name) ? [] : `${step.name} reads ${what} of ${giver.name}`;
  });
  expect(reads.map(([{ name }, what]) => `${name} ${what}`)).toContain("verdict chanceP");
  expect([...new Set(undeclared)]).toEqual([]);
});

test("an array of another outcome gets only the steps that apply to it, and joins no contrast", () => {
  const options = newRunSchema.parse({});
  const classes = [{ name: "tumour" }, { name: "normal" }];
  const pair = { sampleCount: 100, geneCount: 5000, classes, contrast: "one" };
  const other = { ...pair, outcome: "other" };
  const names = bindToArray(other, options).map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["chance", "panels", "verdict", "cohort"]));
  for (const name of ["lsd", "sm", "bgs", "cv", "holdout", "ward", "df"]) expect(names).not.toContain(name);
  expect(estimateWork(other, options)).toBeLessThan(estimateWork(pair, options));

  const twice = (array) => ["x", "y"].map((name) => ({ array: { ...array, name, dataset: name, study: name } }));
  const [replication] = stepsOf("group");
  expect(groupsOf(replication, twice(pair), options)).toHaveLength(1);
  expect(groupsOf(replication, twice(other), options)).toEqual([]);
});
