import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import type { CalibrationBand } from "../../methods/statistics/calibration.ts";
import type { Chart } from "../../page/figures/drawing.ts";
import { COLOURS } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import type { StepView, ViewProps } from "../../page/step-view.ts";
import { isWorthNaming } from "../panels/readings.ts";

function Calibration({ opened: { array, calibration: bands } }: ViewProps): JSX.Element {
  const first = array.classes[0].name;
  const axis = { domain: [0, 100], ticks: 5, grid: true };
  const at = { x: "predicted", y: ({ observed }: CalibrationBand) => observed.value };
  const low = bands.filter(({ observed }) => observed.value < 50);
  const high = bands.filter((band) => !low.includes(band));
  const chart: Chart = {
    inset: 14,
    x: { ...axis, label: `The panel's probability of ${first} (%)` },
    y: { ...axis, label: `Truly ${first} (%)` },
    marks: [
      Plot.link([1], { x1: 0, y1: 0, x2: 100, y2: 100, strokeDasharray: "4 4", strokeOpacity: 0.5 }),
      Plot.ruleX(bands, {
        x: "predicted",
        y1: (band) => band.observed.lower,
        y2: (band) => band.observed.upper,
        stroke: COLOURS.blue,
      }),
      Plot.dot(bands, { ...at, r: 4, fill: COLOURS.blue, title: (band) => count(band.samples, "sample"), tip: true }),
      // At the interval's far end, since neighbouring points often lie side by side at 0 or 100.
      Plot.text(low, { x: "predicted", y: (band) => band.observed.upper, text: "samples", dy: -8 }),
      Plot.text(high, { x: "predicted", y: (band) => band.observed.lower, text: "samples", dy: 8 }),
    ],
  };
  return (
    <Figure
      title="Calibration of the recommended panel"
      file={`${array.name}-calibration`}
      inputs={[bands]}
      draw={{ charts: [chart], mostWidth: 360, height: 300 }}
    >
      Held-out samples are grouped by their probability of being {first}. Each point shows how many of a group truly
      are, with its 95% interval and its number of samples; both classes weigh the same. On the dashed line, the
      probabilities come true. The step from score to probability was fitted to these samples, so expect a worse fit in
      another laboratory.
    </Figure>
  );
}

export const calibrationView: StepView = {
  id: "calibration",
  title: "Calibration",
  lead: "When the panel says 90%, is it right nine times in ten?",
  isAnswer: true,
  shows: ({ opened }) => opened.calibration.length > 0 && isWorthNaming(opened),
  Content: Calibration,
};
