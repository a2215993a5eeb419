import { expect, test, vi } from "vitest";
import { longRunAdvice } from "../../cli/show-progress.ts";
import { activityOf, estimateTimeLeft } from "../../report/progress.ts";
import { estimateWork } from "../../steps/index.ts";
import { newRunSchema } from "../../steps/options.ts";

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
  const { secondsLeft } = estimateTimeLeft([array], new Set(), 0);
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

test("an array that would take days says so, with the steps that would not", () => {
  const options = newRunSchema.parse({});
  const array = (name, size) => ({ name, ...size, work: estimateWork(size, options) });
  const small = array("small", { sampleCount: 100, geneCount: 20_000 });
  expect(longRunAdvice([small], options)).toBeUndefined();
  const advice = longRunAdvice([small, array("cohort", { sampleCount: 4300, geneCount: 60_000 })], options);
  expect(advice).toMatch(/^cohort: roughly .* The steps lsd,[\w,]*panels[\w,]* come first/);
});
