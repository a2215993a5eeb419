import { max, median, min, range } from "d3-array";
import { geneValues, type Matrix, selectSamples } from "../../numerics/matrix.ts";
import { dot } from "../../numerics/vectors.ts";
import { probabilityOf } from "../outcomes/two-classes.ts";
import { CLIP } from "../panels/candidates.ts";
import { withGenesPresent } from "../panels/missing-genes.ts";
import type { NamedPanel, PanelModel } from "../panels/model.ts";
import { scoresOfModel } from "../panels/score.ts";
import { directionOf } from "../preparation/assay.ts";
import type { Measurements } from "../preparation/measurements.ts";
import { type ColumnOf, type PreparedValues, prepare } from "../preparation/preparation.ts";
import { prepareWhole } from "../preparation/preparer.ts";
import { type BridgedScores, bridgeScores } from "./bridge.ts";
import { domainPs, isOutsideDomain, unlikeTraining } from "./domain.ts";
import { FEWEST_TO_COMPARE, isCentred, judgeScale, type Scale, type TrainedGene } from "./judge-scale.ts";
import { levelByPanel } from "./level-by-panel.ts";
import type { Controls } from "./place-threshold.ts";

/** New samples as the model's preparation leaves them. */
export interface PlacedCohort {
  prepared: Matrix;
  scale: Scale;
  /** On the training's scale: the samples that are unlike any there, as of another tissue or a failed array. */
  unlike: number[];
  /** Where the table lacks the genes that tell a sample's depth or brightness: what was done instead. */
  levels?: "assumed" | "estimated";
}

export interface PanelAnswers {
  /** Positive means the first class. NaN is no score. */
  scores: number[];
  /** With the training's threshold: all of each sample's scores, of which several classes have one each. */
  allScores?: number[][];
  /** The first class's, where the training's calibration holds. */
  probabilities?: (number | undefined)[];
  /** Where the threshold comes from. Without one, only the scores' order means something. */
  threshold?: "training" | "mixture" | "controls";
  /** Why there is none. */
  withheld?: "one class" | "too few samples" | "too few genes" | "unknown direction";
  /** The genes that were read. */
  used: string[];
  replaced: { gene: string; by: string }[];
  dropped: string[];
}

/** With less of the panel, stand-ins included, it is another test. */
const LEAST_SHARE_OF_GENES = 1 / 3;
/** In standard deviations: a gene that all samples put this far out is in other units. */
const OTHER_UNITS = 8;

/** `table` has been transformed as the training table was. Its genes without any value must have no column. */
export function placeCohort(
  model: PanelModel,
  table: PreparedValues,
  columnOf: ColumnOf,
  members?: readonly number[],
): PlacedCohort {
  const asGiven = prepare({ ...model.preparation, transform: undefined }, table, columnOf);
  const lacksLevels = asGiven.assumesLevels;
  const levelled = lacksLevels ? levelByPanel(model, asGiven, columnOf) : undefined;
  const prepared = levelled ?? asGiven;
  const levels = lacksLevels ? ((levelled && "estimated") ?? "assumed") : undefined;
  const judged = members ? selectSamples(prepared, members) : prepared;
  const known = new Map([...trainedGenesOf(model), ...(model.training?.landmarks ?? [])].map((own) => [own.gene, own]));
  const genes = [...known.values()].flatMap((trained) => {
    const column = columnOf(trained.gene);
    return column === undefined ? [] : [{ ...trained, column, values: geneValues(judged, column) }];
  });
  if (genes.length === 0 || !model.training || model.standardised)
    return { prepared, levels, unlike: [], scale: { isSame: false, shift: 0 } };
  const scale = judgeScale(genes, model.training);
  if (isCentred(genes.map(({ column }) => geneValues(table, column)))) scale.isSame = false;
  const { domain } = model.training;
  const ps = domain && scale.isSame ? domainPs(domain, prepared, columnOf) : [];
  if (isOutsideDomain(members?.map((sample) => ps[sample]) ?? ps)) scale.isSame = false;
  return { prepared, levels, scale, unlike: unlikeTraining(ps) };
}

/**
 * The coefficients solve covariance · b ∝ differences, and put two classes' means 2 apart. Other scores have units of
 * their own, so there a difference spans a standard deviation of the score each way.
 */
function trainedGenesOf({ genes, covariance, outcome }: PanelModel): (TrainedGene & { gene: string })[] {
  const coefficients = genes.map(({ coefficient }) => coefficient);
  const gaps = covariance.map((row) => dot(row, coefficients));
  const variance = dot(gaps, coefficients);
  return genes.map((own, place) => ({
    gene: own.gene,
    level: own.centre,
    difference: (2 * gaps[place]) / (outcome ? Math.sqrt(variance) : variance),
    spread: spreadOf(own),
  }));
}

function spreadOf({ lower, upper }: { lower: number; upper: number }): number {
  return (upper - lower) / (2 * CLIP);
}

export interface PanelRequest {
  /** The cohort's values as they came, for a bridge. */
  table: Measurements;
  /** Whether they run the same way as the training's file. 0 is unknown. */
  direction?: 1 | -1 | 0;
  /** Absent where they can't be transformed as the training table's were. */
  placed?: PlacedCohort;
  columnOf: ColumnOf;
  controls?: Controls;
  /** The samples that may be of the two classes, if some are known not to be. A bridge takes only these. */
  members?: readonly number[];
  /** Bridge even a cohort that seems to be on the training's scale. */
  rescale?: boolean;
  /** How many of the classes the cohort is known to hold. It moves no score and no threshold. */
  classesHeld?: 1 | 2;
}

/** The training's threshold where it holds, one placed in the cohort where that can be done, and otherwise none. */
export function applyPanel(model: PanelModel, request: PanelRequest): PanelAnswers {
  const { placed, columnOf, controls, rescale } = request;
  if (!placed?.scale.isSame || (model.outcome && rescale)) return bridge(model, request).answers;
  // Only two classes have a threshold that could be placed anew.
  if (!model.outcome && (controls || rescale || placed.scale.isDoubtful)) {
    // Where the batch may differ, a sample may be unlike the training's for that alone.
    const refused = rescale || placed.scale.isDoubtful ? [] : placed.unlike;
    const members = (request.members ?? range(request.table.samples)).filter((sample) => !refused.includes(sample));
    const { answers, showsTwoGroups } = bridge(model, refused.length > 0 ? { ...request, members } : request);
    // The training's threshold is still a fair one, so it gives way only to a gap that the scores show.
    if (answers.threshold === "controls" || (answers.threshold && showsTwoGroups)) return answers;
  }
  return scoreAsTrained(model, placed, columnOf);
}

function reduce(
  panel: NamedPanel,
  isUsable: (gene: string) => boolean,
): Pick<PanelAnswers, "used" | "replaced" | "dropped"> & { panel?: NamedPanel } {
  const reduced = withGenesPresent(panel, isUsable);
  if (!reduced) return { used: [], replaced: [], dropped: panel.genes.map(({ gene }) => gene) };
  const used = reduced.panel.genes.map(({ gene }) => gene);
  const isEnough = used.length >= LEAST_SHARE_OF_GENES * panel.genes.length;
  return { ...reduced, used, panel: isEnough ? reduced.panel : undefined };
}

/** Each sample's score is its own: a gap in one changes the panel for that sample only. */
function scoreAsTrained(model: NamedPanel, { prepared, unlike }: PlacedCohort, columnOf: ColumnOf): PanelAnswers {
  const measured = model.genes.flatMap((own) => [own, ...own.standIns]);
  const columns = new Map(
    measured.flatMap((own) => {
      const column = columnOf(own.gene);
      const values = column === undefined ? undefined : geneValues(prepared, column);
      return values && !isInOtherUnits(own, values) ? [[own.gene, values] as const] : [];
    }),
  );
  const { panel, ...genes } = reduce(model, (gene) => columns.has(gene));
  const allScores = range(prepared.samples).map((sample) => {
    if (unlike.includes(sample)) return [Number.NaN];
    const value = (gene: string): number => columns.get(gene)?.[sample] ?? Number.NaN;
    const whole = panel ? scoresOfModel(panel, ({ gene }) => value(gene)) : [Number.NaN];
    const own = Number.isNaN(whole[0]) && reduce(model, (gene) => !Number.isNaN(value(gene))).panel;
    return own ? scoresOfModel(own, ({ gene }) => value(gene)) : whole;
  });
  const scores = allScores.map(([first]) => first);
  if (!panel) return { ...genes, scores, withheld: "too few genes" };
  const probabilities = scores.map((score) => (Number.isNaN(score) ? undefined : probabilityOf(panel, score)));
  return { ...genes, scores, allScores, probabilities, threshold: "training" };
}

function isInOtherUnits(gene: { lower: number; upper: number; centre: number }, values: Float64Array): boolean {
  const distance = median(values, (value) => Math.abs(value - gene.centre)) ?? 0;
  return values.length >= FEWEST_TO_COMPARE && distance > OTHER_UNITS * spreadOf(gene);
}

type Bridged = { answers: PanelAnswers } & Pick<BridgedScores, "showsTwoGroups">;

function bridge(model: PanelModel, request: PanelRequest): Bridged {
  const { table, members, controls } = request;
  if (!members) return bridgeAll(model, request);
  const placeOf = new Map(members.map((sample, place) => [sample, place]));
  const { answers, showsTwoGroups } = bridgeAll(model, {
    ...request,
    table: { ...selectSamples(table, members), assay: table.assay },
    controls: controls && { ...controls, samples: controls.samples.flatMap((sample) => placeOf.get(sample) ?? []) },
  });
  const scores = range(table.samples).map((sample) => answers.scores[placeOf.get(sample) ?? -1] ?? Number.NaN);
  return { answers: { ...answers, scores }, showsTwoGroups };
}

function bridgeAll(
  model: PanelModel,
  { table, columnOf, controls, classesHeld, direction = 1 }: PanelRequest,
): Bridged {
  const varyingColumn: ColumnOf = (gene) => {
    const column = columnOf(gene);
    const values = column === undefined ? [] : geneValues(table, column);
    return table.samples === 1 || min(values) !== max(values) ? column : undefined;
  };
  const { panel, ...genes } = reduce(model, (gene) => varyingColumn(gene) !== undefined);
  const blank = range(table.samples).map(() => Number.NaN);
  if (!panel || !direction) {
    const withheld = panel ? "unknown direction" : "too few genes";
    return { answers: { ...genes, scores: blank, withheld }, showsTwoGroups: false };
  }
  const prepared = prepareWhole({ ...table, impute: "median" });
  // Each preparation turns what it takes for cycles, and only the model's may count.
  const turn = direction * directionOf(model.preparation.assay) * directionOf(prepared.preparation.assay);
  const columns = genes.used.flatMap((gene) => columnOf(gene) ?? []);
  const { scores, placed, why, showsTwoGroups } = bridgeScores({
    cohort: turn > 0 ? prepared : { ...prepared, values: prepared.values.map((value) => -value) },
    columns,
    weights: panel.genes.map((own) => own.coefficient * spreadOf(own)),
    landmarks: (model.training?.landmarks ?? []).flatMap((landmark) => {
      const column = varyingColumn(landmark.gene);
      return column === undefined ? [] : { ...landmark, column };
    }),
    controls,
    hasBothClasses: classesHeld === 2,
  });
  // Standardised by itself, a lone sample would always score 0.
  const isMeasured = (sample: number): boolean =>
    table.samples > 1 &&
    columns.filter((column) => !Number.isNaN(geneValues(table, column)[sample])).length >=
      LEAST_SHARE_OF_GENES * model.genes.length;
  const own = Array.from(scores, (score, sample) => (isMeasured(sample) ? score : Number.NaN));
  const outcome =
    placed === "mixture" && classesHeld === 1
      ? ({ withheld: "one class" } as const)
      : { threshold: placed, withheld: why };
  return { answers: { ...genes, scores: own, ...outcome }, showsTwoGroups };
}
