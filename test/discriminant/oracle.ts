import { withHighs, withModel } from "../../discriminant/kernel/highs.ts";

/** Solves y·f(x) >= 1 on HiGHS, in the primal form that the product never uses. Undefined if infeasible. */
function solve(array, rows, extra) {
  const numCols = rows[0].length;
  const data = {
    numCols,
    numRows: rows.length,
    colUpper: new Array(numCols).fill(Infinity),
    rowLower: rows.map(() => 1),
    rowUpper: rows.map(() => Infinity),
    matrix: {
      format: "csr",
      numRows: rows.length,
      numCols,
      starts: [...rows.keys(), rows.length].map((row) => row * numCols),
      indices: rows.flatMap((row) => [...row.keys()]),
      values: rows.flat(),
    },
    ...extra,
  };
  return withHighs((highs) =>
    withModel(highs, data, (model) => {
      const { optimal, infeasible } = highs.constants.modelStatus;
      const { modelStatus } = model.run();
      if (modelStatus === infeasible) return undefined;
      if (modelStatus !== optimal)
        throw new Error(`HiGHS ended with status ${modelStatus} on ${array.samples} samples.`);
      return { objective: model.getObjectiveValue(), values: Array.from(model.getSolution().colValue) };
    }),
  );
}

/** The least Σ cost·|b| with its coefficients, or undefined if the genes do not separate the samples. */
export async function leastCost(array, genes, { costs = genes.map(() => 1), samples = [...array.y.keys()] } = {}) {
  const rows = samples.map((sample) => {
    const row = [...genes.map((gene) => array.values[gene * array.samples + sample]), 1];
    return [...row, ...row.map((value) => -value)].map((value) => value * array.y[sample]);
  });
  const colCost = [...costs, 0, ...costs, 0];
  const solution = await solve(array, rows, { colCost, colLower: colCost.map(() => 0) });
  if (!solution) return undefined;
  const coefficients = genes.map((_, column) => solution.values[column] - solution.values[column + genes.length + 1]);
  return { cost: solution.objective, coefficients };
}

export async function separates(array, genes, samples) {
  return (await leastCost(array, genes, { samples })) !== undefined;
}

/** The least of direction·b over all hyperplanes with y·f(x) >= 1. The widest one, and only it, gives |b|² for b. */
export async function leastAlong(array, genes, direction, samples) {
  const rows = samples.map((sample) => {
    return [...genes.map((gene) => array.values[gene * array.samples + sample]), 1].map(
      (value) => value * array.y[sample],
    );
  });
  const length = Math.hypot(...direction);
  // The box only keeps rounding in `direction` from making the program unbounded.
  const box = [...genes.map(() => 10 * length), Infinity];
  const colCost = [...direction.map((value) => value / length), 0];
  return (
    length * (await solve(array, rows, { colCost, colLower: box.map((bound) => -bound), colUpper: box })).objective
  );
}

/** Both splits as docs/method/splits.md defines them, one plain LP at a time. */
export async function split(array, kind) {
  let left = [...array.scales.keys()].filter((gene) => array.scales[gene] > 0);
  const sets = [];
  const support = (genes, { coefficients }) =>
    genes.map((gene, column) => ({ gene, size: Math.abs(coefficients[column]) })).filter(({ size }) => size > 1e-9);
  for (let first = await leastCost(array, left); first; first = await leastCost(array, left)) {
    let used = support(left, first);
    for (let before = Infinity; used.length < before; ) {
      before = used.length;
      const genes = used.map(({ gene }) => gene);
      used = support(genes, await leastCost(array, genes, { costs: used.map(({ size }) => 1 / size) }));
    }
    let set = used.map(({ gene }) => gene);
    for (const { gene } of kind === "bgs" ? used.toSorted((a, b) => a.size - b.size) : []) {
      const rest = set.filter((other) => other !== gene);
      if (await separates(array, rest)) set = rest;
    }
    sets.push(set);
    left = left.filter((gene) => !set.includes(gene));
  }
  return sets;
}
