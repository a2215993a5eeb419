import * as Plot from "@observablehq/plot";
import { median } from "d3-array";
import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import { BALANCED_ERROR } from "../../methods/outcomes/measures.ts";
import type { NamedPanel } from "../../methods/panels/model.ts";
import { rocCurve } from "../../methods/statistics/roc.ts";
import { briefTick, type Chart, COLOURS, dots, jitter, type Key } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import { ROC_CAPTION, rocChart } from "../../page/figures/roc-chart.ts";
import { shortenApart } from "../../page/format.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import { links } from "../../page/route.ts";
import { formatOf } from "../../page/ui/estimates.tsx";
import type { ShownPanels } from "./page.ts";

interface Props {
  opened: OpenedArray;
  shown: ShownPanels;
}

const STRIP = { leastWidth: 112, height: 190 };
const WIDEST_STRIP = 220;
const CHOSEN: Key = { label: "The size shown above", colour: COLOURS.vermilion, symbol: "diamond" };
const OTHER: Key = { label: "Other sizes", colour: COLOURS.blue, symbol: "circle" };

export const labelOf = ({ gene, symbol }: { gene: string; symbol: string }): string => symbol || gene;

export function StripFigure({ opened, shown, panel, file }: Props & { panel: NamedPanel; file: string }): JSX.Element {
  const { samples, genes, isLog2 } = shown;
  const units = isLog2
    ? "Levels are on a log2 scale, where a step of 1 is a doubling."
    : "Values are in the table's units.";
  const scale = opened.array.assay?.kind === "ct" ? "Values are qPCR cycles: one fewer is twice as much." : units;
  const headings = shortenApart(panel.genes.map(labelOf), 13);
  const charts = panel.genes.map(({ position = 0 }, place): Chart => {
    const points = samples.map((sample, index) => ({ ...sample, index, value: genes[position].values[index] }));
    type Point = (typeof points)[number];
    const middle = (label: number): number | undefined =>
      median(points, (point) => (point.label === label ? point.value : undefined));
    return {
      heading: headings[place],
      marginLeft: 34,
      marginRight: 6,
      marginBottom: 10,
      x: { domain: [-0.5, opened.classes.length - 0.5], axis: null },
      y: { label: null, ticks: 4, grid: true, nice: true, tickFormat: briefTick },
      marks: [
        dots(points, ({ label }) => opened.classes[label], {
          x: ({ label, index }: Point) => label + 0.6 * jitter(index),
          y: "value",
          r: samples.length > 100 ? 1.5 : 2.2,
          title: ({ id, value }: Point) => `${id}: ${value}`,
        }),
        Plot.ruleY([...opened.classes.keys()], {
          y: middle,
          x1: (label) => label - 0.4,
          x2: (label) => label + 0.4,
          strokeWidth: 2,
        }),
      ],
    };
  });
  return (
    <Figure
      title="Each gene in each class"
      file={`${file}-genes`}
      inputs={[panel]}
      draw={{ ...STRIP, charts, legend: opened.classes, mostWidth: WIDEST_STRIP * Math.max(2, charts.length) }}
    >
      Each point is a sample, and the bars are medians. {scale} The genes were chosen on these samples, so new ones will
      overlap more.
    </Figure>
  );
}

export function SizeFigure({ opened: { array, figures }, shown, chosen }: Props & { chosen?: number }): JSX.Element {
  const { headline = { ...BALANCED_ERROR, title: "error" } } = figures.panel ?? {};
  const unit = headline.isPercent ? "%" : "";
  const points = shown.bySize.flatMap(({ genes, heldOut }) => {
    const estimate = heldOut?.[headline.name];
    return estimate ? { size: genes.length, ...estimate } : [];
  });
  type Point = (typeof points)[number];
  const chart: Chart = {
    link: ({ size }: Point) => links.array(array.name, { "panels-open": "yes", size: String(size), at: "panels" }),
    x: {
      label: "Genes in the panel",
      inset: 10,
      ticks: Math.min(points.length, 10),
      interval: 1,
      type: "linear",
      tickFormat: "d",
    },
    y: {
      label: `Held-out ${headline.title}${unit && " (%)"}`,
      zero: headline.better === "lower",
      grid: true,
      nice: true,
      insetBottom: 6,
    },
    marks: [
      Plot.ruleX(points, { x: "size", y1: "lower", y2: "upper", stroke: COLOURS.grey, strokeOpacity: 0.6 }),
      Plot.line(points, { x: "size", y: "value", stroke: COLOURS.blue }),
      dots(points, ({ size }) => (size === chosen ? CHOSEN : OTHER), {
        x: "size",
        y: "value",
        r: 4,
        title: ({ size, value }: Point) => `${count(size, "gene")}: ${formatOf(headline)(value)}${unit}`,
      }),
    ],
  };
  return (
    <Figure
      title={`${headline.better === "lower" ? "Error" : "Performance"} by number of genes`}
      file={`${array.name}-panel-sizes`}
      inputs={[shown, chosen]}
      draw={{ charts: [chart], legend: chosen ? [CHOSEN, OTHER] : [], height: 280 }}
    >
      With 95% intervals. Where the line is flat, more genes add nothing. The recommended panel's own figure can differ
      from its point, since it allows for the choice of the size.
    </Figure>
  );
}

export function RocFigure({ opened: { array }, shown }: Props): JSX.Element {
  const isFirst = shown.samples.map(({ label }) => label === 0);
  const curves = shown.heldOutScores.map((scores) => ({ points: rocCurve(scores, isFirst), colour: COLOURS.blue }));
  const [first, second] = shortenApart(
    array.classes.map(({ name }) => name),
    22,
  );
  const chart = rocChart(curves, `${second} called wrongly`, `${first} called right`);
  return (
    <Figure
      title="ROC curve of the recommended panel"
      file={`${array.name}-panel-roc`}
      inputs={[shown]}
      draw={{ charts: [chart], mostWidth: 360, height: 300 }}
    >
      {array.classes[0].name} against {array.classes[1].name}, on held-out samples
      {curves.length > 1 && `, with one line for each of the ${curves.length} times that they were drawn`}.{" "}
      {ROC_CAPTION}
    </Figure>
  );
}
