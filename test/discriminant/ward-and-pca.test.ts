import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cutTree, ward } from "../../discriminant/clusters/ward.ts";
import { wardAndPca } from "../../discriminant/clusters/ward-and-pca.ts";
import { sampleProducts } from "../../methods/statistics/inner-products.ts";
import { selectGenes } from "../../numerics/matrix.ts";
import { alon, synthetic } from "../support/arrays.ts";
import scipy from "./fixtures/alon-sm1-scipy.json" with { type: "json" };

const close = (table) => table.map((entry) => (Array.isArray(entry) ? close(entry) : expect.closeTo(entry, 8)));
const linkage = ({ merges }) => merges.map(({ left, right, height, size }) => [left, right, height, size]);
const total = (values) => values.reduce((sum, value) => sum + value, 0);

describe("Alon's SM 1 agrees with SciPy", async () => {
  const array = await alon();
  const result = wardAndPca({ ...selectGenes(array, scipy.genes), y: array.y }, { components: 3 });

  test("in both trees", () => {
    expect(linkage(result.sampleTree)).toEqual(close(scipy.sampleLinkage));
    expect(linkage(result.columnTree)).toEqual(close(scipy.geneLinkage));
    expect(result.sampleTree.order).toEqual(scipy.sampleOrder);
  });

  test("in the cut into four clusters", () => {
    const clusters = cutTree(result.sampleTree, 4);
    expect(new Set(clusters).size).toBe(4);
    expect(new Set(clusters.map((cluster, sample) => `${cluster} ${scipy.fourClusters[sample]}`)).size).toBe(4);
  });

  test("in eigenvalues, scores and loadings", () => {
    expect(result.pca.eigenvalues).toEqual(close(scipy.eigenvalues));
    expect(result.pca.scores).toEqual(close(scipy.scores));
    expect(result.pca.loadings).toEqual(close(scipy.loadings));
  });
});

test("a wide table's components rebuild it, and only its first columns are clustered", () => {
  const table = synthetic({ n1: 4, n2: 3, genes: 41 });
  const { pca, standardised, columnTree } = wardAndPca(table, { components: 99, clusteredColumns: 10 });
  expect(pca.eigenvalues).toHaveLength(6);
  expect(total(pca.eigenvalues)).toBeCloseTo(41, 9);
  expect(columnTree.order).toHaveLength(10);
  const rebuilt = [...standardised.values.keys()].map((cell) =>
    total(pca.scores.map((s, k) => (s[cell % 7] * pca.loadings[k][Math.floor(cell / 7)]) / pca.eigenvalues[k] ** 0.5)),
  );
  expect(rebuilt).toEqual(close([...standardised.values]));
});

test("one gene has one component and a tree of one leaf", () => {
  const { pca, columnTree } = wardAndPca(synthetic({ n1: 3, n2: 3, genes: 1 }));
  expect([pca.eigenvalues, pca.loadings]).toEqual(close([[1], [[1]]]));
  expect(columnTree).toEqual({ merges: [], order: [0] });
  expect(cutTree(columnTree, 2)).toEqual([0]);
});

test("with ties and equal samples, the merges still add up to the total sum of squares", () => {
  const points = fc.array(fc.tuple(fc.nat(2), fc.nat(2)), { minLength: 2, maxLength: 15 });
  const property = fc.property(points, (rows) => {
    const columns = [0, 1].map((gene) => rows.map((row) => row[gene]));
    const tree = ward(sampleProducts({ samples: rows.length, genes: 2, values: Float64Array.from(columns.flat()) }));
    const squares = columns.flatMap((column) => column.map((value) => (value - total(column) / rows.length) ** 2));
    expect(total(tree.merges.map(({ height }) => height ** 2 / 2))).toBeCloseTo(total(squares), 9);
    expect(tree.order.toSorted((a, b) => a - b)).toEqual([...rows.keys()]);
  });
  fc.assert(property, { seed: 1 });
});
