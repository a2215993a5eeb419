import { expect, test } from "vitest";
import { isHopeless, tallySet } from "../../discriminant/method1/count-perfect.ts";
import { drawTrainingSamples } from "../../discriminant/method1/draws.ts";
import { Method1 } from "../../discriminant/method1/method1.ts";
import { wholeSplit } from "../../discriminant/splits/whole-split.ts";
import { synthetic } from "./tables.ts";

test.each([
  { seed: 1, samples: 20, folds: 10 },
  { seed: 2, samples: 30, folds: 10 },
  { seed: 3, samples: 50, folds: 4 },
  { seed: 4, samples: 24, folds: 60 },
])("a split of noise that ends early has counted every set with M2 = 0: %o", async ({ folds, ...shape }) => {
  const array = synthetic({ ...shape, genes: 10_000 });
  const draws = drawTrainingSamples(array.y, folds, 1);
  const all = await wholeSplit(array, { kind: "sm", loops: 20 });
  const perfect = all.filter((genes) => new Method1(array, genes).errors(draws).testErrors.every((count) => !count));

  const tally = { perfect: 0, excess: 0 };
  const onSet = (genes) => tallySet(tally, array, genes, draws);
  const followed = await wholeSplit(array, { kind: "sm", loops: 20, onSet, isEnough: () => isHopeless(tally, draws) });
  expect(perfect.length).toBeGreaterThan(0);
  expect(tally.perfect).toBe(perfect.length);
  expect(followed).toEqual(all.slice(0, followed.length));
  expect(followed.length).toBeLessThan(0.95 * all.length);
});
