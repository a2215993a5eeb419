import { group, range } from "d3-array";
import { list } from "../../catalog/wording.ts";
import type { Discriminant } from "../../discriminant/clusters/signal-data.ts";
import { type Prediction, predictByConsensus, predictByVote } from "../../discriminant/holdout/predict.ts";
import { VOTING_SETS } from "../../discriminant/holdout/vote.ts";
import { isType1 } from "../../discriminant/splits/gene-sets.ts";
import {
  type AlignedCohort,
  alignCohort,
  FEWEST_TO_RESCALE,
  type LabelledMatrix,
  type NamedMatrix,
} from "../../methods/cohort/align-cohort.ts";
import { countCohortErrors, labelOfScore } from "../../methods/cohort/count-cohort-errors.ts";
import { geneValues, type Matrix, scores } from "../../numerics/matrix.ts";
import type { Store } from "../../store/store.ts";
import { CONSENSUS_MODEL } from "../diagnose/tables.ts";
import { setsCodec } from "../split/tables.ts";
import type { OpenCohort } from "./open-cohort.ts";
import type { AppliedPanel } from "./predict-by-panel.ts";
import type { CohortGene, CohortPrediction, CohortResult, CohortSet } from "./tables.ts";

export interface Aligned extends AlignedCohort {
  training: NamedMatrix;
  isRescaled: boolean;
}

export interface SetAnswers extends Pick<CohortResult, "predictions" | "sets" | "genes"> {
  /** The genes of the consensus and of the sets that may vote. */
  asked: Set<number>;
}

/**
 * The sets' coefficients hold only in the training's units. On another scale each gene is moved to the training's mean
 * and deviation at the mix of classes that the panel found; where the panel made no calls, no gene is used.
 */
export function alignForSets(
  training: LabelledMatrix,
  cohort: OpenCohort,
  values: Matrix | undefined,
  panel?: AppliedPanel,
): Aligned {
  const given = values ?? cohort.table;
  const matrix = panel?.isTurned ? { ...given, values: given.values.map((value) => -value) } : given;
  const align = (how: Parameters<typeof alignCohort>[2]): Aligned => ({
    ...alignCohort(training, { names: cohort.names, matrix }, how),
    training,
    isRescaled: how.rescale === true,
  });
  if (!panel || panel.answers.withheld === "too few genes") {
    return align({ rescale: cohort.rescale, isOtherScale: !values });
  }
  const { threshold, scores: own } = panel.answers;
  if (!cohort.rescale && threshold === "training") {
    const asItIs = align({ without: panel.placed?.unlike });
    if (asItIs.scale?.isSame !== false) return asItIs;
  }
  if (!threshold || own.length < FEWEST_TO_RESCALE) return align({ isOtherScale: true });
  const called = [0, 1].map((label) => own.filter((score) => labelOfScore(score) === label).length);
  const trained = [0, 1].map((label) => training.labels.filter((other) => other === label).length);
  return align({
    rescale: true,
    without: panel.placed?.unlike.filter((sample) => Number.isNaN(own[sample])),
    weights: training.labels.map((label) => called[label] / trained[label]),
  });
}

export async function predictBySets(
  store: Store,
  { splits, model }: { splits: { kind: CohortSet["kind"]; key: string }[]; model?: string },
  aligned: Aligned,
  cohort: OpenCohort,
): Promise<SetAnswers> {
  const count = (labels: (number | undefined)[]) =>
    countCohortErrors(labels, cohort.judged, cohort.classes.length, cohort.design);
  const [needed, asked] = [new Set<number>(), new Set<number>()];
  const sets: CohortSet[] = [];
  for (const { kind, key } of splits) {
    for (const [index, set] of (await store.read(key, setsCodec)).filter(isType1).entries()) {
      // Later sets are made of ever weaker genes, so they never take an early one's place.
      const mayVote = index < VOTING_SETS && kind === (sets[0]?.kind ?? kind);
      for (const gene of set.genes) needed.add(gene);
      for (const gene of mayVote ? set.genes : []) asked.add(gene);
      const scored = scoreSet(set, aligned);
      const votes = mayVote && !scored.problem;
      sets.push({ kind, set: index + 1, votes, ...scored, ...count(scored.scores.map(labelOfScore)) });
    }
  }

  const predictions: CohortPrediction[] = [];
  const add = (classifier: CohortPrediction["classifier"], answers: Prediction[]): number =>
    predictions.push({ classifier, answers, ...count(answers.map(({ label }) => label)) });
  if (model) {
    const { features, consensus } = await store.read(model, CONSENSUS_MODEL.codec);
    for (const gene of features.flatMap(({ genes }) => genes)) asked.add(gene);
    const scored = features.map((feature) => ({ ...feature, ...scoreSet(feature, aligned) }));
    add("consensus", predictByConsensus(scored, JSON.parse(consensus)));
  }
  if (sets.length > 0) {
    const ballots = sets.filter(({ votes }) => votes).map((voter) => voter.scores);
    add("vote", predictByVote(ballots, cohort.samples.length));
  }
  const genes = [...new Set([...needed, ...asked])].sort((first, second) => first - second);
  return { predictions, sets, asked, genes: genes.map((gene) => geneRow(gene, aligned, cohort)) };
}

function scoreSet(set: Discriminant, { genes, matrix, training }: Aligned): Pick<CohortSet, "scores" | "problem"> {
  // Two probes of one symbol in a set weigh their difference, which a single stand-in would erase.
  const sharing = group(set.genes, (gene) => genes[gene].columns.join());
  const problemOf = (gene: number): string | undefined => {
    const { problem, columns } = genes[gene];
    return problem ?? (sharing.get(columns.join())?.length === 1 ? undefined : "matched to the same gene");
  };
  const problems = [...group(set.genes.filter(problemOf), problemOf)].map(([problem, own]) => {
    return `${problem}: ${list(own.map((gene) => training.names.genes[gene]))}`;
  });
  if (problems.length > 0) return { scores: range(matrix.samples).map(() => Number.NaN), problem: problems.join("; ") };
  return { scores: [...scores(matrix, set.genes, set)] };
}

function geneRow(gene: number, aligned: Aligned, { names }: OpenCohort): CohortGene {
  const { by, columns, problem, training, cohort } = aligned.genes[gene];
  const values = geneValues(aligned.matrix, gene);
  return {
    gene,
    by: by === "id" || by === "symbol" ? by : undefined,
    matched: columns.map((column) => names.genes[column]),
    problem,
    gaps: problem ? [] : range(values.length).filter((sample) => Number.isNaN(values[sample])),
    training,
    cohort,
  };
}
