import { groups } from "d3-array";
import type { Case } from "./cases.ts";

/** A time at which some follow-up ended. */
export interface CurvePoint {
  time: number;
  /** Just before it. */
  atRisk: number;
  events: number;
  censored: number;
  /** Kaplan and Meier's share still without the event, just after it. */
  survival: number;
  /** Nelson and Aalen's cumulative hazard. */
  hazard: number;
}

export function survivalCurve(cases: readonly Case[]): CurvePoint[] {
  let [left, survival, hazard] = [cases.length, 1, 0];
  return groups(cases, ({ time }) => time)
    .sort(([first], [second]) => first - second)
    .map(([time, ended]) => {
      const [atRisk, events] = [left, ended.filter(({ isEvent }) => isEvent).length];
      left -= ended.length;
      survival *= 1 - events / atRisk;
      hazard += events / atRisk;
      return { time, atRisk, events, censored: ended.length - events, survival, hazard };
    });
}

/**
 * Each sample's event, 1 or 0, less the events expected in its time. A gene's product with these is the score of its
 * Cox regression. Samples that are in no block get 0.
 */
export function martingaleResiduals(blocks: readonly Case[][], samples: number): Float64Array {
  const residuals = new Float64Array(samples);
  for (const cases of blocks) {
    const expected = new Map(survivalCurve(cases).map(({ time, hazard }) => [time, hazard]));
    for (const { samples: own, time, isEvent } of cases) {
      for (const sample of own) residuals[sample] = Number(isEvent) - (expected.get(time) ?? 0);
    }
  }
  return residuals;
}
