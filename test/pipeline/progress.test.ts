import { expect, test, vi } from "vitest";
import { groupJob } from "../../activities/bookkeeping/pending-jobs.ts";
import { headline, longRunAdvice } from "../../cli/show-progress.ts";
import { activityOf, estimateTimeLeft, workOfGroups } from "../../report/progress.ts";
import { estimateWork } from "../../steps/index.ts";
import { newRunSchema } from "../../steps/options.ts";
import { memoryNeeded } from "../../worker/memory-budget.ts";

const done = (step, activity, share) => ({
  subject: "a",
  step,
  share,
  activity,
  state: "done",
  fraction: 1,
  attempt: 1,
  updated: 0,
});

test("a short run that is half done after 12 s has about as long to go", () => {
  const now = vi.spyOn(Date, "now").mockReturnValue(12_000);
  const array = { name: "a", status: "running", array: { work: 1.5 }, fraction: 0.5 };
  const { secondsLeft } = estimateTimeLeft([array], [], new Set(), 0);
  now.mockRestore();
  expect(Math.abs(secondsLeft - 12)).toBeLessThan(2);
});

test("an array's progress weighs each unit by its share and each step by its cost", () => {
  const costs = new Map(Object.entries({ sm: 1, chance: 3 }));
  const shuffled = Array.from({ length: 4 }, (_, index) => done("chance", `split ${index}`, 0.25));
  expect(activityOf([done("sm", "sm", 1)], costs, false).fraction).toBe(0.25);
  expect(activityOf([done("sm", "sm", 1), ...shuffled.slice(2)], costs, false).fraction).toBe(0.625);
  expect(activityOf([done("sm", "sm", 1), ...shuffled], costs, false).fraction).toBe(1);
});

test("an array that would take hours says so, with the steps that would not", () => {
  const options = newRunSchema.parse({});
  const array = (name, size) => ({ name, ...size, work: estimateWork(size, options) });
  const small = array("small", { sampleCount: 100, geneCount: 20_000 });
  expect(longRunAdvice([small], options)).toBeUndefined();
  const advice = longRunAdvice([small, array("cohort", { sampleCount: 4300, geneCount: 60_000 })], options);
  expect(advice).toMatch(/^cohort: roughly .* The steps lsd,[\w,]*panels[\w,]* come first/);
});

const studies = Array.from({ length: 15 }, (_, index) => {
  const names = { name: `s${index}`, dataset: `s${index}` };
  const classes = [{ name: "tumor" }, { name: "normal" }];
  const array = { ...names, classes, contrast: "liver", sampleCount: 100, geneCount: 54_675, work: 4 };
  return { ...names, status: "done", fraction: 1, array };
});
const contrast = { name: "replication~liver", title: "liver", step: "replication" };

test("a contrast is work that is left, from before it is planned until it ends or is found stored", () => {
  const options = newRunSchema.parse({});
  const progress = (groups, reused = new Set()) => {
    const work = workOfGroups({ arrays: studies, groups, options }, reused);
    return { groups, ...estimateTimeLeft(studies, work, reused, Date.now() - 60_000) };
  };
  const foreseen = progress([]);
  const running = progress([{ ...contrast, status: "running", fraction: 0.5 }]);
  expect(foreseen.fraction).toBeLessThan(0.8);
  expect(running.fraction).toBeCloseTo((1 + foreseen.fraction) / 2);
  expect(running.secondsLeft).toBeGreaterThan(10);
  expect(headline(running)).toMatch(/^15 of 15 arrays done, 0 of 1 contrasts done, \d\d%/);
  for (const status of ["done", "failed"]) expect(progress([{ ...contrast, status, fraction: 1 }]).fraction).toBe(1);
  expect(progress([{ ...contrast, status: "done", fraction: 1 }], new Set([contrast.name])).secondsLeft).toBe(0);
});

test("a contrast waits for the memory of all of its own arrays, and of no others", () => {
  const needed = (arrays) => memoryNeeded(groupJob("run", contrast, arrays, {}));
  // These 15 studies were measured at 1.28 GB.
  expect(needed(studies.map(({ array }) => array)) / 1.28e9).toBeCloseTo(1.05, 1);
  expect(needed([{ sampleCount: 20, geneCount: 300 }])).toBeLessThan(210e6);
});

test("an activity that goes through the steps in turn has done those before its own", () => {
  const costs = new Map(Object.entries({ sm: 1, chance: 2, finish: 1 }));
  const inTurn = (step, fraction) => ({ ...done(step, "whole"), state: "running", isInTurn: true, fraction });
  const fractionOf = (...rows) => activityOf(rows, costs, false).fraction;
  expect(fractionOf(done("plan", "plan"))).toBe(0);
  expect(fractionOf(inTurn("sm", 0.5))).toBe(0.125);
  expect(fractionOf(inTurn("chance", 0.5))).toBe(0.5);
  expect(fractionOf(inTurn("finish", 0))).toBe(0.75);
  // Gathering what others have computed neither adds to it nor takes it back.
  expect(fractionOf(done("sm", "sm", 1), done("chance", "part", 0.5), inTurn("sm", 0.5))).toBe(0.5);
});

test("the pass that gives the answers first earns its own cost, and not that of the steps which it skips", () => {
  const costs = new Map(Object.entries({ sm: 4, chance: 4, finish: 2 }));
  const first = new Map(Object.entries({ chance: 1, finish: 0 }));
  const fractionOf = (areGiven, ...rows) => activityOf(rows, costs, false, { costs: first, areGiven }).fraction;
  const answered = { ...done("finish", "1"), isInTurn: true, isPartial: true };
  expect(fractionOf(false, { ...done("chance", "1", 1), isPartial: true, fraction: 0.5 })).toBe(0.05);
  expect(fractionOf(false, answered)).toBe(0.1);
  expect(fractionOf(true, answered)).toBe(0.1);
  expect(fractionOf(true, answered, done("sm", "1", 1))).toBe(0.5);
  expect(fractionOf(true, { ...done("finish", "1"), isInTurn: true })).toBe(1);
});
