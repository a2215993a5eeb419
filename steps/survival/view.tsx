import * as Plot from "@observablehq/plot";
import { max, ticks } from "d3-array";
import type { JSX } from "preact";
import { type Chart, seriesKeys } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import type { StepView, ViewProps } from "../../page/step-view.ts";
import { Findings } from "../../page/ui/notice.tsx";
import type { Survival } from "./tables.ts";
import { survivalSentences } from "./wording.ts";

/** In pixels: each group's line of numbers at risk, and the axis above them. */
const [ROW, AXIS] = [15, 44];

function curvesChart(curves: Survival["curves"], timeColumn?: string): Chart {
  const keys = seriesKeys(curves.map(({ group }) => group));
  const end = max(curves, ({ points }) => points.at(-1)?.time) ?? 1;
  const times = ticks(0, end, 5);
  return {
    marginLeft: 44,
    marginBottom: AXIS + ROW * (curves.length + 1),
    x: {
      label: timeColumn ? `Follow-up (${timeColumn})` : "Follow-up",
      labelAnchor: "right",
      labelOffset: 30,
      domain: [0, end],
      ticks: times,
      insetLeft: 10,
    },
    y: {
      label: "Without the event (%)",
      domain: [0, 1],
      percent: false,
      tickFormat: (share: number) => `${100 * share}`,
      grid: true,
    },
    marks: [
      Plot.text(["At risk"], { frameAnchor: "bottom-left", dx: -40, dy: AXIS }),
      curves.map(({ points }, place) => {
        const { colour } = keys[place];
        const atRisk = (time: number): string => `${points.find((point) => point.time >= time)?.atRisk ?? 0}`;
        const at = { x: "time", y: "survival", stroke: colour };
        return [
          Plot.line([{ time: 0, survival: 1 }, ...points], {
            ...at,
            curve: "step-after",
            strokeDasharray: place ? "5 2" : undefined,
          }),
          Plot.dot(
            points.filter(({ censored }) => censored > 0),
            { ...at, symbol: "plus", r: 2.5, strokeWidth: 1 },
          ),
          Plot.text(times, {
            x: (time) => time,
            text: atRisk,
            fill: colour,
            frameAnchor: "bottom",
            dy: AXIS + ROW * (place + 1),
          }),
        ];
      }),
    ],
  };
}

function RiskGroups({ opened: { array, figures, survivalCurves: curves = [] } }: ViewProps): JSX.Element {
  const legend = seriesKeys(curves.map(({ group }) => group));
  const timeColumn = array.reading?.find(({ role }) => role === "outcome")?.names[0];
  return (
    <>
      <Findings findings={survivalSentences(figures.survival ?? {}, figures.panel?.heldOut)} />
      <Figure
        title="Kaplan-Meier curves of the held-out risk groups"
        file={`${array.name}-survival`}
        inputs={[curves]}
        draw={{ charts: [curvesChart(curves, timeColumn)], legend, mostWidth: 640, height: 380 }}
      >
        Each patient was scored by a panel that was chosen without them, and the groups are cut at the median score. The
        low-risk curve is dashed, and a cross is a patient whose follow-up ended without the event.
      </Figure>
    </>
  );
}

export const survivalView: StepView = {
  id: "survival",
  title: "Risk groups",
  isAnswer: true,
  shows: ({ opened }) => opened.survivalCurves?.length,
  Content: RiskGroups,
};
