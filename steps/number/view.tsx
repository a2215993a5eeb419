import * as Plot from "@observablehq/plot";
import { extent } from "d3-array";
import type { JSX } from "preact";
import { type Chart, COLOURS } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import type { StepView, ViewProps } from "../../page/step-view.ts";

function Predicted({ opened: { array, predictedNumbers: points = [] } }: ViewProps): JSX.Element {
  const [{ name }] = array.classes;
  const ends = extent(points, ({ value }) => value);
  const chart: Chart = {
    x: { label: `True ${name}`, inset: 8 },
    y: { label: `Predicted ${name}`, grid: true, inset: 8 },
    marks: [
      Plot.line(ends, { x: (end) => end, y: (end) => end, stroke: COLOURS.grey }),
      Plot.dot(points, { x: "value", y: "predicted", fill: COLOURS.blue, title: "id" }),
    ],
  };
  return (
    <Figure
      title="Held-out predictions against the truth"
      file={`${array.name}-predicted`}
      inputs={[points]}
      draw={{ charts: [chart], mostWidth: 440, height: 360 }}
    >
      Each sample was scored by panels that were chosen without it. A perfect prediction lies on the line.
    </Figure>
  );
}

export const numberView: StepView = {
  id: "number",
  title: "Predicted and true",
  isAnswer: true,
  shows: ({ opened }) => opened.predictedNumbers,
  Content: Predicted,
};
