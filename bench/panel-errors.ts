// Whether a panel's own figures are true, on synthetic arrays whose truth is known: npx tsx bench/panel-errors.ts [ARRAYS]
import { mean, range } from "d3-array";
import { twoClasses } from "../methods/outcomes/two-classes.ts";
import { findPanels } from "../methods/panels/find-panels.ts";
import { panelScore } from "../methods/panels/score.ts";
import { prepare, sameColumn } from "../methods/preparation/preparation.ts";
import { scorePerformance } from "../methods/statistics/performance.ts";
import { selectSamples, type TwoClassArray } from "../numerics/matrix.ts";
import { syntheticArray } from "./synthetic-array.ts";

const arrays = Number(process.argv[2] ?? 200);
const GENES = 500;
/** In each class, for the true error. */
const NEW_SAMPLES = 500;
const SHAPES = [
  [10, 10],
  [20, 20],
  [30, 10],
  [50, 50],
  [60, 20],
];
/** How many genes differ, and by how many standard deviations. */
const SIGNALS = [
  [2, 1.5],
  [10, 1],
  [50, 0.6],
  [5, 2],
];

function part(array: TwoClassArray, samples: number[]): TwoClassArray {
  return { ...selectSamples(array, samples), y: Int8Array.from(samples, (sample) => array.y[sample]) };
}

const noise = range(arrays / 2).map((index) => {
  const [n1, n2] = SHAPES[index % SHAPES.length];
  const array = syntheticArray({ n1, n2, genes: GENES, seed: index + 1 });
  const [{ heldOut }] = findPanels(array, twoClasses(array.y), { panels: 1 }).panels;
  return heldOut?.balancedError;
});
console.log(
  JSON.stringify({
    noiseArrays: noise.length,
    error: mean(noise, (error) => error?.value),
    belowFifty: noise.filter((error) => error && error.upper < 50).length,
  }),
);

const trials = range(arrays).map((index) => {
  const [[n1, n2], [planted, effect]] = [SHAPES[index % SHAPES.length], SIGNALS[index % SIGNALS.length]];
  const all = syntheticArray({
    n1: NEW_SAMPLES + n1,
    n2: NEW_SAMPLES + n2,
    genes: GENES,
    planted,
    effect,
    seed: arrays + index,
  });
  const [start, end] = [NEW_SAMPLES, NEW_SAMPLES + n1 + n2];
  const training = part(all, range(start, end));
  const { prepared: trained, panels } = findPanels(training, twoClasses(training.y), { panels: 1 });
  const unseen = part(all, [...range(start), ...range(end, all.samples)]);
  const prepared = prepare(trained.preparation, unseen, sameColumn);
  const scores = range(unseen.samples).map((sample) => panelScore(prepared, panels[0], sample));
  const truth = scorePerformance(unseen.y, [scores]);
  const heldOut = { ...truth, ...panels[0].heldOut };
  const { logOddsPerScore = 0 } = panels[0];
  const covers = (figure: "balancedError" | "auc"): number =>
    100 * Number(heldOut[figure].lower <= truth[figure].value && truth[figure].value <= heldOut[figure].upper);
  return {
    reportedError: heldOut.balancedError.value,
    trueError: truth.balancedError.value,
    errorThatProbabilitiesPromise:
      mean(scores, (score) => 100 / (1 + Math.exp(Math.abs(logOddsPerScore * score)))) ?? 0,
    errorCovered: covers("balancedError"),
    aucCovered: covers("auc"),
  };
});
const figures = Object.keys(trials[0]) as (keyof (typeof trials)[number])[];
console.log(
  JSON.stringify({
    arrays,
    ...Object.fromEntries(figures.map((name) => [name, mean(trials, (trial) => trial[name])])),
  }),
);
