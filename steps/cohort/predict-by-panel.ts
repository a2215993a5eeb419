import { range } from "d3-array";
import { InputError } from "../../catalog/input-error.ts";
import { controlOf } from "../../catalog/pairings.ts";
import { list } from "../../catalog/wording.ts";
import { applyPanel, type PanelAnswers, type PlacedCohort, placeCohort } from "../../methods/cohort/apply-panel.ts";
import { countCohortErrors, labelOfScore } from "../../methods/cohort/count-cohort-errors.ts";
import { relativeDirection } from "../../methods/cohort/direction.ts";
import type { Controls } from "../../methods/cohort/place-threshold.ts";
import { declaredClasses, type PanelModel } from "../../methods/panels/model.ts";
import type { GeneIds } from "../../methods/preparation/match-genes.ts";
import {
  type ColumnOf,
  canTransform,
  type PreparedValues,
  type Transform,
  type TypicalValues,
  transformed,
} from "../../methods/preparation/preparation.ts";
import { settleAssay } from "../../methods/preparation/settle-assay.ts";
import { comparableDesign, designOf } from "../../methods/statistics/design.ts";
import { scorePerformance } from "../../methods/statistics/performance.ts";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { matchPanel, type PanelMatch } from "./match-panel.ts";
import type { OpenCohort } from "./open-cohort.ts";
import type { CohortPrediction, PanelUse } from "./tables.ts";

export interface AppliedPanel {
  model: PanelModel;
  match: PanelMatch;
  answers: PanelAnswers;
  /** What brought the cohort to the training's scale, or was tried first. */
  transform: Transform | "none";
  placed?: PlacedCohort;
  /** One table has qPCR cycles and the other has not. */
  isTurned: boolean;
}

export function applyToCohort(model: PanelModel, given: OpenCohort, training?: GeneIds): AppliedPanel {
  const cohort = model.outcome ? withoutLabels(given) : given;
  const match = matchPanel(model, cohort, training);
  const { columnOf } = match;
  const members = membersOf(cohort);
  const attempt = (transform: Transform | "none"): Pick<AppliedPanel, "transform" | "placed"> & { values?: Matrix } => {
    const values = transformCohort(cohort, transform, model.preparation.counts, (gene) => match.columnsOf(gene)[0]);
    return { transform, values, placed: values && placeCohort(model, match.withMeans(values), columnOf, members) };
  };
  // Unless the user has said, the new values may have been logged already, or not yet.
  let best = attempt(cohort.transform ?? model.preparation.transform ?? "none");
  for (const other of cohort.transform ? [] : (["none", "log2"] as const)) {
    if (best.placed?.scale.isSame || other === best.transform) continue;
    const next = attempt(other);
    if (next.placed?.scale.isSame) best = next;
  }
  const table = (cohort.transform && best.values) || cohort.table;
  const assay = (table === cohort.table && cohort.assay) || settleAssay(table);
  // A model without an assay was trained on levelled values however few its genes, and expects the same.
  const isTargeted = model.preparation.assay !== undefined && assay.isTargeted;
  const whole = { ...match.withMeans(table), assay: { ...assay, isTargeted } };
  const direction = best.placed?.scale.isSame ? 1 : (relativeDirection(model, whole, assay, columnOf) ?? 0);
  const answers = applyPanel(model, {
    table: whole,
    direction,
    placed: best.placed,
    columnOf,
    members,
    controls: controlsOf(cohort, model),
    rescale: cohort.rescale,
    classesHeld: classesHeld(cohort, members),
  });
  return { model, match, answers, isTurned: direction < 0, transform: best.transform, placed: best.placed };
}

/** Only two classes have a threshold to place, so no other outcome's labels have a part in applying its panel. */
function withoutLabels(cohort: OpenCohort): OpenCohort {
  const unknown = cohort.labels.map(() => undefined);
  return {
    ...cohort,
    labels: unknown.map(() => ""),
    actual: unknown,
    judged: unknown,
    controls: undefined,
    bothClasses: undefined,
  };
}

/** Undefined for values that the transform can't take, such as logarithms. */
export function transformCohort<Gene>(
  { table }: OpenCohort,
  transform: Transform | "none",
  counts: TypicalValues<Gene> | undefined,
  columnOf: ColumnOf<Gene>,
): PreparedValues | undefined {
  if (transform === "none") return table;
  return canTransform(table) ? transformed({ transform, counts }, table, columnOf) : undefined;
}

/** Undefined unless the labels name both a class of the panel and some other class. */
function membersOf({ labels, actual, controls = [] }: OpenCohort): number[] | undefined {
  const members = range(labels.length).filter(
    (sample) => labels[sample] === "" || actual[sample] !== undefined || controls.includes(sample),
  );
  const hasBothKinds = members.length < labels.length && actual.some((label) => label !== undefined);
  return hasBothKinds ? members : undefined;
}

/** Labels say which classes are there, but never which of the two a sample is in. */
function classesHeld({ actual, bothClasses }: OpenCohort, members?: number[]): 1 | 2 | undefined {
  const held = new Set(members?.map((sample) => actual[sample]) ?? actual);
  if (held.size === 1 && !held.has(undefined)) return 1;
  return bothClasses || (held.has(0) && held.has(1)) ? 2 : undefined;
}

function controlsOf({ controls, actual, classes }: OpenCohort, model: PanelModel): Controls | undefined {
  if (!controls) return undefined;
  const labelled = new Set(controls.flatMap((sample) => actual[sample] ?? []));
  const labels = labelled.size > 0 ? [...labelled] : [controlOf(declaredClasses(model)) ?? []].flat();
  if (labels.length !== 1) {
    throw new InputError(`Which class are the controls? Label them all as one of ${list(classes)}.`);
  }
  return { samples: controls, side: labels[0] === 0 ? 1 : -1 };
}

export function panelPrediction(applied: AppliedPanel, cohort: OpenCohort, name: string): CohortPrediction {
  const { scores, probabilities, threshold } = applied.answers;
  const labels = scores.map((score) => (threshold ? labelOfScore(score) : undefined));
  const answers = scores.map((score, sample) => {
    const probability = probabilities?.[sample];
    const shares = probability === undefined ? [] : [probability, 1 - probability];
    return { label: labels[sample], shares, score: Number.isNaN(score) ? undefined : score };
  });
  return {
    classifier: "panel",
    answers,
    ...countCohortErrors(labels, cohort.judged, 2, cohort.design),
    scored: answers.filter(({ score }) => score !== undefined).length,
    auc: aucOf(scores, cohort),
    panel: panelUse(applied, cohort, name),
  };
}

/** It needs no threshold. */
function aucOf(scores: number[], { judged, design }: OpenCohort): CohortPrediction["auc"] {
  const samples = range(scores.length).filter(
    (sample) => judged[sample] !== undefined && !Number.isNaN(scores[sample]),
  );
  const y = Int8Array.from(samples, (sample) => (judged[sample] === 0 ? 1 : -1));
  if (!y.includes(1) || !y.includes(-1)) return undefined;
  return scorePerformance(y, [samples.map((one) => scores[one])], comparableDesign(y, designOf(design, samples))).auc;
}

export function panelUse(
  { model, match, answers, placed }: AppliedPanel,
  { names, table }: OpenCohort,
  name: string,
): PanelUse {
  const { threshold, withheld, replaced, dropped } = answers;
  const genes = model.genes.map(({ gene, symbol, standIns }) => {
    const standIn = standIns.find((other) => replaced.some((one) => one.gene === gene && one.by === other.gene));
    const columns = dropped.includes(gene) ? [] : match.columnsOf(standIn?.gene ?? gene);
    const lacks = (sample: number): boolean =>
      columns.length > 0 && columns.every((column) => Number.isNaN(geneValues(table, column)[sample]));
    return {
      gene,
      symbol,
      problem: problemOf(columns.length > 0 && !standIn, match.columnsOf(gene).length > 0),
      standIn: standIn && (standIn.symbol || standIn.gene),
      matched: columns.map((column) => names.genes[column]),
      gaps: range(table.samples).filter(lacks),
    };
  });
  // The training's error is that of these very genes, with each sample's depth or brightness known.
  const isAsTrained = threshold === "training" && !placed?.levels && genes.every(({ problem }) => !problem);
  const heldOut = isAsTrained ? model.heldOut?.balancedError : undefined;
  return { name, outcome: model.outcome, genes, threshold, withheld, verdict: model.verdict, heldOut };
}

function problemOf(isUsed: boolean, isPresent: boolean): PanelUse["genes"][number]["problem"] {
  if (isUsed) return undefined;
  return isPresent ? "unusable" : "missing";
}
