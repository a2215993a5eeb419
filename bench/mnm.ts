/**
 * Times the banknotes' 63 MNMs against the big-M program on HiGHS, in seconds of CPU.
 * `npx tsx bench/mnm.ts [SECONDS]` stops the big-M program once it has used that long in all.
 */
import { readDataset } from "../catalog/read-dataset.ts";
import { type Highs, withHighs, withModel } from "../discriminant/kernel/highs.ts";
import { rightSamples } from "../discriminant/mnm/right-samples.ts";
import { fitModels } from "../discriminant/models/fit-models.ts";
import { type StandardisedArray, standardise } from "../numerics/standardise.ts";

const BIG_M = 10_000;
const SECONDS_A_MODEL = 30;

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** min Σe with y·f(x) >= 1 - M·e. Returns the errors of its hyperplane, counted outside the solver. */
function bigM(highs: Highs, array: StandardisedArray, genes: number[]): number {
  const { samples, y } = array;
  const free = genes.length + 1;
  const numCols = free + samples;
  const columns = (ofPlane: number, ofError: number): number[] =>
    Array.from({ length: numCols }, (_, column) => (column < free ? ofPlane : ofError));
  const rows = [...y.keys()];
  const values = rows.flatMap((row) => [
    ...genes.map((gene) => y[row] * array.values[gene * samples + row]),
    y[row],
    BIG_M,
  ]);
  const indices = rows.flatMap((row) => [...genes.keys(), genes.length, free + row]);
  const starts = [...rows, samples].map((row) => row * (free + 1));
  const program = {
    numCols,
    numRows: samples,
    colCost: columns(0, 1),
    colLower: columns(-Infinity, 0),
    colUpper: columns(Infinity, 1),
    integrality: Int32Array.from(columns(0, 1)),
    rowLower: rows.map(() => 1),
    rowUpper: rows.map(() => Infinity),
    matrix: { format: "csr" as const, numRows: samples, numCols, starts, indices, values },
  };
  const solution = withModel(highs, program, (model) => {
    model.options.set({ time_limit: SECONDS_A_MODEL });
    model.run();
    return Array.from(model.getSolution().colValue);
  });
  return y.length - rightSamples(array, genes, { coefficients: solution, intercept: solution[genes.length] }).length;
}

const path = "examples/swiss_banknote.csv";
const { samples, genes, values, labels } = await readDataset({ table: { path, name: path } });
const y = Int8Array.from(labels, (label) => (label === "counterfeit" ? 1 : -1));
const banknotes = standardise({ samples: samples.length, genes: genes.length, values, y });

const started = cpuSeconds();
const fits = await fitModels(banknotes, { maxSize: genes.length, budget: 1e8 });
const ours = cpuSeconds() - started;
const proven = fits.filter(({ mnm, mnmLower }) => mnm === mnmLower).length;
console.log(`Matryoshka: ${proven} of ${fits.length} models proven in ${ours.toFixed(2)} s`);

const limit = Number(process.argv[2] ?? Infinity);
await withHighs((highs) => {
  const loaded = cpuSeconds();
  let tried = 0;
  let right = 0;
  for (const fit of fits) {
    if (cpuSeconds() - loaded > limit) break;
    tried++;
    if (bigM(highs, banknotes, fit.genes) === fit.mnm) right++;
  }
  const theirs = cpuSeconds() - loaded;
  console.log(`Big M on HiGHS: ${tried} models in ${theirs.toFixed(0)} s, ${right} of them with the least NM`);
  console.log(`Ratio: ${tried < fits.length ? "at least " : ""}${(theirs / ours).toFixed(0)}`);
});
