import { bisectRight, groups, range, sum } from "d3-array";
import { balancedWeights, type Design, effectiveSize } from "./design.ts";
import { type Estimate, wilson } from "./wilson.ts";

/** In percent. A panel that works gives most samples a probability near 0 or 100. */
const EDGES = [0, 10, 35, 65, 90, 100];

/** The samples whose probability of the first class lies in one band. All figures are in percent. */
export interface CalibrationBand {
  from: number;
  to: number;
  samples: number;
  predicted: number;
  observed: Estimate;
}

/** The probabilities take both classes to be equally likely beforehand, so each class weighs the same. */
export function calibration(y: Int8Array, probabilities: readonly number[], design: Design): CalibrationBand[] {
  const weights = balancedWeights(y, design);
  const counted = range(y.length).filter((sample) => weights[sample] > 0);
  return groups(counted, (sample) => bisectRight(EDGES.slice(1, -1), 100 * probabilities[sample]))
    .sort(([first], [second]) => first - second)
    .map(([band, own]) => {
      const meanOf = (value: (sample: number) => number): number =>
        sum(own, (sample) => weights[sample] * value(sample)) / sum(own, (sample) => weights[sample]);
      return {
        from: EDGES[band],
        to: EDGES[band + 1],
        samples: own.length,
        predicted: 100 * meanOf((sample) => probabilities[sample]),
        observed: wilson(
          meanOf((sample) => Number(y[sample] > 0)),
          effectiveSize(weights, design, own),
        ),
      };
    });
}
