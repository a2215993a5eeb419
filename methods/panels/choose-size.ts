import { sum } from "d3-array";
import type { Outcome, Scores } from "../outcomes/outcome.ts";
import { numericTarget, type Target } from "../outcomes/target.ts";
import { type Design, unitsOf } from "../statistics/design.ts";
import type { Candidates } from "./candidates.ts";
import { growPanels } from "./select.ts";

/** Held-out errors are noisy, so another size must beat the presumed one by this margin. */
const STANDARD_ERRORS = 1.5;

/**
 * The panel is presumed to end with its last gene that stands out, or where none does, to be the largest.
 * `repeats[r][k]` holds held-out scores of the panel of k + 1 genes.
 */
export function chooseSize(
  outcome: Outcome,
  design: Design,
  samples: number[],
  repeats: readonly Float64Array[][],
  candidates: Candidates,
): number {
  const target = outcome.target(design, samples);
  const { weights } = target;
  const lossesOf = (scores: Scores): Float64Array =>
    outcome.losses?.(scores, target) ?? squaredErrors(scores, target, design, samples);
  const losses = repeats[0].map((_, place) =>
    repeats.map((bySize) => lossesOf(bySize[place])).reduce((total, own) => total.map((loss, one) => loss + own[one])),
  );
  const units = unitsOf(design, samples);
  const genes = growPanels(candidates, losses.length).at(-1)?.genes ?? [];
  const standOut = candidates.standOut();
  const presumed = losses[genes.findLastIndex((gene) => standOut.includes(gene))] ?? losses[losses.length - 1];
  const bounds = losses.map((loss) => {
    const excess = (sample: number): number => loss[sample] - presumed[sample];
    const usual = sum(samples, (sample) => weights[sample] * excess(sample));
    const deviations = units.map((members) => sum(members, (sample) => weights[sample] * (excess(sample) - usual)));
    return usual + STANDARD_ERRORS * Math.sqrt(sum(deviations, (deviation) => deviation ** 2));
  });
  return bounds.indexOf(Math.min(...bounds)) + 1;
}

/** Of the standardised score, so that their mean falls as its correlation with the target rises. */
function squaredErrors(scores: Scores, { columns: [wanted] }: Target, design: Design, samples: number[]): Float64Array {
  return numericTarget(scores, design, samples).columns[0].map((score, sample) => (score - wanted[sample]) ** 2);
}
