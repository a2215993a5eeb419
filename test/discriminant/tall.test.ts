import { afterEach, expect, test, vi } from "vitest";
import { DenseSolver } from "../../discriminant/kernel/dense-solver.ts";
import { Multipliers } from "../../discriminant/kernel/multipliers.ts";
import { RoughSolver } from "../../discriminant/kernel/rough-solver.ts";
import { Tableau } from "../../discriminant/kernel/tableau.ts";
import { checkLsd } from "../../discriminant/splits/check-lsd.ts";
import { wholeSplit } from "../../discriminant/splits/whole-split.ts";
import { allGenes, synthetic } from "./tables.ts";

afterEach(() => vi.restoreAllMocks());

const TALL = { seed: 1, samples: 410, genes: 640 };

/** By pivots alone, each applied at once: the way that the other tests compare with HiGHS. */
async function plainly(ask) {
  vi.spyOn(DenseSolver.prototype, "isLarge").mockReturnValue(false);
  vi.spyOn(Tableau.prototype, "inBlocks").mockImplementation((pivots) => pivots());
  const pivot = vi.spyOn(Tableau.prototype, "pivot");
  const answer = await ask();
  const pivots = pivot.mock.calls.length;
  vi.restoreAllMocks();
  return { answer, pivots };
}

test.each(["sm", "bgs"])("a rough start gives the same %s sets in far fewer pivots", async (kind) => {
  const array = synthetic(TALL);
  const split = () => wholeSplit(array, { kind, loops: 20 });
  const plain = await plainly(split);
  const [pivot, restart] = [vi.spyOn(Tableau.prototype, "pivot"), vi.spyOn(DenseSolver.prototype, "restart")];
  expect(plain.answer.length).toBeGreaterThan(1);
  expect(await split()).toEqual(plain.answer);
  expect(pivot.mock.calls.length).toBeLessThan(0.7 * plain.pivots);
  expect(restart).not.toHaveBeenCalled();
});

test.each([
  { values: "binary", copies: true },
  { values: "sparseCounts", repeats: true },
  { values: "heavyTails", scaled: true },
  { genes: 200, samples: 620 },
])("the LSD check gives the same answer and least norm on %o", async (kind) => {
  const array = synthetic({ ...TALL, ...kind });
  const { answer } = await plainly(() => checkLsd(array));
  const restart = vi.spyOn(DenseSolver.prototype, "restart");
  const { separable, norm = 0 } = await checkLsd(array);
  expect(separable).toBe(kind.genes === undefined);
  expect(norm).toBeCloseTo(answer.norm ?? 0, 6);
  expect(restart).not.toHaveBeenCalled();
});

test.each([
  ["nothing", () => ({ genes: [], bySample: [] })],
  ["nonsense", (array) => ({ genes: allGenes(array), bySample: Array.from(array.y, (_, sample) => 1 + sample) })],
])("a rough solution of %s costs time alone", async (_name, spoiled) => {
  const array = synthetic(TALL);
  const expected = await checkLsd(array);
  const { genes, bySample } = spoiled(array);
  vi.spyOn(RoughSolver.prototype, "round").mockReturnValue({ genes, multipliers: Multipliers.of(array, bySample) });
  expect((await checkLsd(array)).genes).toEqual(expected.genes);
});

test("a rough start leaves the LSD check fewer pivots than there are samples", async () => {
  const array = synthetic({ ...TALL, samples: 500, genes: 800 });
  const pivot = vi.spyOn(Tableau.prototype, "pivot");
  expect((await checkLsd(array)).separable).toBe(true);
  expect(pivot.mock.calls.length).toBeLessThan(array.samples);
});

test("the rough solution does not swing among a split's last, weakest genes", async () => {
  const pivot = vi.spyOn(Tableau.prototype, "pivot");
  await wholeSplit(synthetic({ seed: 2, samples: 500, genes: 3600 }), { kind: "sm", loops: 20 });
  // A threshold that follows the coefficients all the way takes 29,000.
  expect(pivot.mock.calls.length).toBeLessThan(23_000);
});
