import { readNumbers } from "../../catalog/trait-values.ts";
import { countCohortErrors } from "../../methods/cohort/count-cohort-errors.ts";
import { outcomeType } from "../../methods/outcomes/index.ts";
import type { Performance } from "../../methods/outcomes/measures.ts";
import type { PanelModel } from "../../methods/panels/model.ts";
import { designOf } from "../../methods/statistics/design.ts";
import type { OpenCohort } from "./open-cohort.ts";
import { type AppliedPanel, panelUse } from "./predict-by-panel.ts";
import type { CohortPrediction } from "./tables.ts";

/** With fewer, no measure has an interval worth showing. */
const FEWEST_JUDGED = 5;

/**
 * For survival, a number or several classes. On another scale a single score still puts the samples in order, but it is
 * no longer the predicted number, and several classes get no call.
 */
export function outcomePrediction(applied: AppliedPanel, cohort: OpenCohort, name: string): CohortPrediction {
  const { model, answers } = applied;
  const { call } = outcomeType(model.outcome);
  const isAsTrained = answers.threshold === "training";
  const scores = answers.scores.map((score, sample) =>
    Number.isNaN(score) || (call && !isAsTrained) ? undefined : (answers.allScores?.[sample] ?? [score]),
  );
  const calls = scores.map((own) => own && call?.(own, model.logOddsPerScore));
  const labels = calls.map((own) => own?.label);
  const use = panelUse(applied, cohort, name);
  return {
    classifier: "panel",
    answers: scores.map((own, sample) => ({
      label: labels[sample],
      shares: calls[sample]?.probabilities ?? [],
      score: own?.[labels[sample] ?? 0],
    })),
    ...(call ? countCohortErrors(labels, cohort.judged, model.classes.length, cohort.design) : { judged: 0 }),
    ...(!call && measuresOf(model, cohort, scores, isAsTrained)),
    scored: scores.filter(Boolean).length,
    panel: {
      ...use,
      threshold: isAsTrained ? "training" : undefined,
      withheld: answers.scores.every(Number.isNaN) ? use.withheld : undefined,
    },
  };
}

/** What the other notes don't say. */
export function outcomeNotes({ panel, measures, scored }: CohortPrediction): string[] {
  const isBridged = !panel?.threshold && !panel?.withheld;
  if (panel?.outcome === "classes") {
    return isBridged ? ["No calls: several classes can be called only on the training's scale."] : [];
  }
  return [
    isBridged && "The scores only put the samples in order.",
    !measures &&
      scored >= FEWEST_JUDGED &&
      `To test the scores, name ${panel?.outcome === "survival" ? "--time and --event" : "--label"}.`,
  ].filter((note) => note !== false);
}

function measuresOf(
  { outcome }: PanelModel,
  cohort: OpenCohort,
  scores: (number[] | undefined)[],
  isAsTrained: boolean,
): { judged: number; measures?: Performance } {
  const numbers = readNumbers(cohort.labels) ?? [];
  const known =
    outcome === "survival"
      ? (cohort.followUp ?? [])
      : numbers.flatMap((value, sample) => (value === undefined ? [] : { sample, label: 0, value }));
  const judged = known.filter(({ sample }) => scores[sample] && !cohort.reused?.includes(sample));
  if (judged.length < FEWEST_JUDGED) return { judged: 0 };
  const samples = judged.map(({ sample }) => sample);
  const { absoluteError, ...measures } = outcomeType(outcome)
    .of({ labels: judged.map(({ label }) => label), values: judged.map(({ value }) => value) })
    .performance([samples.map((sample) => scores[sample]?.[0] ?? 0)], designOf(cohort.design, samples));
  return { judged: judged.length, measures: { ...measures, ...(isAsTrained && { absoluteError }) } };
}
