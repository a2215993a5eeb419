import { classSizes } from "../../methods/statistics/regression/class-labels.ts";
import { selectSamples } from "../../numerics/matrix.ts";
import { seededRandom } from "../../numerics/random.ts";
import { type ChosenFeature, chooseFeatures, type FeatureOptions, pointsOf } from "./choose-features.ts";
import { CLASSIFIERS, type Classifier } from "./classifiers.ts";
import { type Answer, answerOf, consult, fitConsensus } from "./consensus.ts";
import { decisionTree } from "./decision-tree.ts";
import { pairwiseSvm } from "./pairwise-svm.ts";
import { type ClassTable, type Learner, normalised, type Point } from "./points.ts";
import { plainSom } from "./self-organising-map.ts";

export interface FoldResult {
  chosen: ChosenFeature[];
  /** For each held-out sample. */
  answers: Record<Classifier, Answer>[];
}

/** Screens, ranks, scales and fits without the held-out samples, and then classifies them. */
export function testFold(
  table: ClassTable,
  heldOut: readonly number[],
  options: FeatureOptions & { seed: number },
  stream: string,
): FoldResult {
  const { classes } = table;
  const held = new Set(heldOut);
  const kept = [...table.labels.keys()].filter((sample) => !held.has(sample));
  const labels = kept.map((sample) => table.labels[sample]);
  const known = { ...selectSamples(table, kept), labels: Int32Array.from(labels), classes };
  const chosen = new Set(labels).size > 1 ? chooseFeatures(known, options).chosen : [];
  if (chosen.length === 0) {
    // One class, or no feature that varies: the classes' sizes are all there is to go on.
    const guess = answerOf(normalised(classSizes(known)));
    const guesses = Object.fromEntries(CLASSIFIERS.map((name) => [name, guess])) as Record<Classifier, Answer>;
    return { chosen, answers: heldOut.map(() => guesses) };
  }

  const training = { points: pointsOf(known, chosen), labels, classes };
  const baseline = <Fitted>(learner: Learner<Fitted>): ((point: Point) => Answer) => {
    const fitted = learner.fit(training, seededRandom(options.seed, `${stream} baseline`));
    return (point) => answerOf(learner.shares(fitted, point));
  };
  const consensus = fitConsensus(training, options.seed, stream);
  const [som, tree, svm] = [baseline(plainSom), baseline(decisionTree), baseline(pairwiseSvm)];
  const answers = pointsOf(selectSamples(table, heldOut), chosen).map((point) => ({
    ...consult(consensus, point),
    som: som(point),
    tree: tree(point),
    svm: svm(point),
  }));
  return { chosen, answers };
}
