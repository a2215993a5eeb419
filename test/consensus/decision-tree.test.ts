import { expect, test } from "vitest";
import { decisionTree } from "../../discriminant/consensus/decision-tree.ts";
import { seededRandom } from "../../numerics/random.ts";

test("a tree splits half way between classes, and a small leaf gives its classes' shares", () => {
  const points = [1, 2, 3, 4, 10, 11, 12].map((value) => [0, value]);
  const tree = decisionTree.fit({ points, labels: [0, 0, 0, 0, 2, 1, 2], classes: 3 }, seededRandom(1));
  expect(decisionTree.shares(tree, [0, 6.9])).toEqual([1, 0, 0]);
  expect(decisionTree.shares(tree, [0, 7.1])).toEqual([0, 1 / 3, 2 / 3]);
});
