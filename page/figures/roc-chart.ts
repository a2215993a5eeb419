import * as Plot from "@observablehq/plot";
import type { RocPoint } from "../../methods/statistics/roc.ts";
import type { Chart } from "./drawing.ts";

export const ROC_CAPTION =
  "A curve shows what each threshold on the score would give. Towards the top left is better; the dashed line is guessing.";

/** The axes' titles say which samples are counted. */
export function rocChart(curves: { points: RocPoint[]; colour: string }[], xLabel: string, yLabel: string): Chart {
  const axis = { domain: [0, 100], percent: true, ticks: [0, 25, 50, 75, 100], grid: true };
  return {
    inset: 6,
    x: { ...axis, label: `${xLabel} (%)` },
    y: { ...axis, label: `${yLabel} (%)` },
    marks: [
      Plot.link([1], { x1: 0, y1: 0, x2: 1, y2: 1, strokeDasharray: "4 4", strokeOpacity: 0.5 }),
      curves.map(({ points, colour }) =>
        Plot.line(points, {
          x: "falsePositiveRate",
          y: "truePositiveRate",
          stroke: colour,
          strokeWidth: 2,
          strokeOpacity: 0.75,
        }),
      ),
    ],
  };
}
