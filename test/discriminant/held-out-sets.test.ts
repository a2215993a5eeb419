import { expect, test } from "vitest";
import { asInput } from "../../bench/synthetic-array.ts";
import { atypicalSamples, outvotedSamples } from "../../discriminant/clusters/atypical-samples.ts";
import { holdOut } from "../../discriminant/holdout/hold-out.ts";
import { majority } from "../../discriminant/holdout/vote.ts";
import { dfSets } from "../../discriminant/splits/df-sets.ts";
import { wholeSplit } from "../../discriminant/splits/whole-split.ts";
import { judge } from "../../library/judge.ts";
import { standardise } from "../../numerics/standardise.ts";
import { alon, synthetic } from "../support/arrays.ts";

const judgeArray = (array, { patients } = {}) => judge({ ...asInput(array), patients });

test("nothing leaks: a held-out sample's values and label change no gene or coefficient of its fold", async () => {
  const array = await alon();
  const heldOut = [3, 17, 44];
  const before = await holdOut(array, heldOut, 20);
  const changed = {
    ...array,
    values: array.values.map((value, cell) => (cell % array.samples === 17 ? 1e6 * Math.sin(cell) : value)),
    y: array.y.with(17, -array.y[17]),
  };
  const after = await holdOut(changed, heldOut, 20);
  expect(before.sets).toHaveLength(9);
  expect(after.sets).toEqual(before.sets);
  expect([after.vote[0], after.vote[2]]).toEqual([before.vote[0], before.vote[2]]);
  expect((await holdOut(changed, [3, 44], 20)).sets).not.toEqual((await holdOut(array, [3, 44], 20)).sets);
});

test("SM 1 breaks a tied vote", () => {
  expect([majority([-1, 1]), majority([1, -1, -1]), majority([0, 1, -1])]).toEqual([-1, -1, 0]);
});

test("overlapping classes are classified by the soft-margin SVM, and are a signal", async () => {
  const result = await judgeArray(synthetic({ n1: 60, n2: 60, genes: 2, planted: 1, effect: 2 }));
  expect(result.folds.flatMap(({ sets }) => sets)).toEqual([]);
  expect(result.errors.vote.balancedError.value).toBeLessThan(25);
  expect(result).toMatchObject({ verdict: "signal" });
});

test("replicates of noise are no signal, whether or not their patients are known", async () => {
  const array = synthetic({ n1: 8, n2: 8, genes: 150, replicates: 3 });
  expect(await judgeArray(array)).toMatchObject({ verdict: "none", copies: { length: 16 } });
  expect(await judgeArray(array, { patients: array.patients })).toMatchObject({ verdict: "none" });
});

test.each([
  ["five samples a case and one a control", (sample) => (sample < 40 ? sample % 8 : sample)],
  ["five tumour samples and one normal a patient", (sample) => sample % 8],
])("noise with %s does not beat its shuffles", async (_, patientOf) => {
  const array = synthetic({ n1: 40, n2: 8, genes: 100 });
  const { p } = await judgeArray(array, { patients: Array.from(array.y, (_, sample) => `P${patientOf(sample)}`) });
  expect(p).toBeGreaterThan(0.05);
});

test.each([40, 4])("%i planted genes are a signal", async (planted) => {
  const { verdict } = await judgeArray(synthetic({ n1: 20, n2: 20, genes: 400, planted, effect: 2.5 }));
  expect(verdict).toBe("signal");
});

test.each([1, 2, 3])("a mislabelled sample is the only atypical one (seed %i)", async (seed) => {
  const truth = synthetic({ n1: 20, n2: 20, genes: 500, planted: 60, effect: 2.5, seed });
  const atypical = async (y) => {
    const array = standardise({ ...truth, y });
    const { samples } = atypicalSamples(array, y, await wholeSplit(array, { kind: "sm", loops: 20, maxSets: 30 }));
    return [...samples.keys()].filter((sample) => samples[sample].atypical);
  };
  expect(await atypical(truth.y.with(7, -1))).toEqual([7]);
  expect(await atypical(truth.y)).toEqual([]);
});

test("the folds find a wrong label that the SMs were fitted to, and that Ward therefore misses", async () => {
  const truth = synthetic({ n1: 10, n2: 10, genes: 1000, planted: 100 });
  const { folds } = await judgeArray({ ...truth, y: truth.y.with(4, -1) });
  expect(outvotedSamples(folds)).toEqual([4]);
});

test("folds with a single SM clear no sample of being atypical", () => {
  expect(outvotedSamples([{ heldOut: [0, 1], against: [1, 0], sets: [[0]] }])).toBeUndefined();
});

test("DF sets skip constant genes; n - 1 genes separate noise, and a short last block does not", () => {
  const array = synthetic({ n1: 10, n2: 10, genes: 41 });
  array.values.fill(1, 0, 20);
  const blocks = dfSets(standardise(array)).map(({ genes, separable }) => [genes[0], genes.length, separable]);
  expect(blocks).toEqual([
    [1, 19, true],
    [20, 19, true],
    [39, 2, false],
  ]);
});
