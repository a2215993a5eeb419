import * as Plot from "@observablehq/plot";
import { max } from "d3-array";
import type { JSX } from "preact";
import { rocCurve } from "../../methods/statistics/roc.ts";
import { Z } from "../../methods/statistics/wilson.ts";
import { type Chart, COLOURS, type Drawing, dots, inGrid, type Key, namedRows } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import { ROC_CAPTION, rocChart } from "../../page/figures/roc-chart.ts";
import { interval, shortenApart, twoDecimals, whole } from "../../page/format.ts";
import type { ContrastPage } from "./step.ts";
import type { GeneRow } from "./tables.ts";

interface Props {
  contrast: ContrastPage;
  file: string;
}

const STUDY: Key = { label: "One study", colour: COLOURS.blue, symbol: "square" };
const POOLED: Key = { label: "All studies", colour: COLOURS.vermilion, symbol: "diamond" };
const DISAGREEING: Key = { label: "A study that disagrees", colour: COLOURS.orange, symbol: "triangle" };
const FOREST_ROW = 17;
/** A smaller cell has no room for its number. */
const LEAST_NUMBERED_CELL = 20;

/** Each member by its dataset, or by its full name where a dataset gives several. */
export function memberNames({ arrays }: ContrastPage): string[] {
  const isAlone = (name: string): boolean => arrays.filter(({ dataset }) => dataset === name).length === 1;
  return arrays.map(({ array, dataset }) => (isAlone(dataset) ? dataset : array));
}

export function ForestFigure({ contrast, file, genes }: Props & { genes: GeneRow[] }): JSX.Element {
  const { studyNames, classes, pooledStudies, leftOut, jointPanel } = contrast;
  const keys = pooledStudies.map((arrays) => (arrays.some((array) => leftOut[array].dissent) ? DISAGREEING : STUDY));
  const legend = [STUDY, DISAGREEING, POOLED].filter((key) => key === POOLED || keys.includes(key));
  const undrawn = jointPanel.filter(({ gene }) => !genes.some((own) => own.gene === gene)).map(({ gene }) => gene);
  const rowsOf = ({ effects, standardErrors, effect, lower, upper }: GeneRow) => [
    ...effects.flatMap((own, row) => {
      const reach = Z * (standardErrors[row] ?? 0);
      return typeof own === "number"
        ? { row, effect: own, lower: own - reach, upper: own + reach, key: keys[row] }
        : [];
    }),
    { row: studyNames.length, effect, lower, upper, key: POOLED },
  ];
  const reach = max(genes.flatMap(rowsOf), ({ lower, upper }) => Math.max(-lower, upper)) ?? 1;
  function draw(width: number, isSaved: boolean): Drawing {
    const axis = namedRows([...studyNames, POOLED.label], isSaved ? 300 : 130);
    const charts = genes.map((gene): Chart => {
      const rows = rowsOf(gene);
      type Row = (typeof rows)[number];
      const absent = [...studyNames.keys()].filter((study) => !rows.some(({ row }) => row === study));
      return {
        ...axis,
        heading: gene.gene,
        marginRight: 10,
        marginBottom: 26,
        x: { label: null, domain: [-reach, reach], ticks: 4 },
        marks: [
          Plot.ruleX([0], { strokeOpacity: 0.5 }),
          Plot.ruleY(rows, { y: "row", x1: "lower", x2: "upper" }),
          Plot.text(absent, {
            y: (row: number) => row,
            x: 0,
            dx: 4,
            text: () => "no data",
            textAnchor: "start",
            fontSize: 9,
            fillOpacity: 0.7,
          }),
          dots(rows, ({ key }) => key, {
            x: "effect",
            y: "row",
            fillOpacity: 1,
            title: (row: Row) => `${twoDecimals(row.effect)} (${interval(row, twoDecimals)})`,
          }),
        ],
      };
    });
    const height = 60 + FOREST_ROW * (studyNames.length + 1);
    return inGrid({ charts, legend, leastWidth: Number(axis.marginLeft) + 150, height }, width);
  }
  return (
    <Figure title="Each gene in each study" file={`${file}-forest`} inputs={[contrast]} draw={draw}>
      The difference between the classes in standard deviations (Hedges' g), with its 95% interval. To the right of the
      line the gene is higher in {classes[0]}, and to the left in {classes[1]}. A gene that replicates stays on one
      side. {undrawn.length > 0 && `Not drawn, since only one of these studies measures each: ${undrawn.join(", ")}.`}
    </Figure>
  );
}

export function LeftOutRocs({ contrast, file }: Props): JSX.Element {
  const names = shortenApart(memberNames(contrast), 20);
  const charts = contrast.leftOut.flatMap(({ samples, performance }, index): Chart | [] => {
    if (!performance) return [];
    const scored = samples.filter(({ score }) => typeof score === "number");
    const points = rocCurve(
      scored.map(({ score = 0 }) => score),
      scored.map(({ label }) => label === 0),
    );
    const chart = rocChart([{ points, colour: COLOURS.blue }], "False calls", "True calls");
    return { ...chart, heading: names[index], marginRight: 14 };
  });
  return (
    <Figure
      title="ROC curve in each left-out study"
      file={`${file}-roc`}
      inputs={[contrast]}
      draw={{ charts, leastWidth: 160, mostWidth: 260 * Math.max(2, charts.length), height: 215 }}
    >
      True calls are the {contrast.classes[0]} samples called so, and false calls the {contrast.classes[1]} samples
      called {contrast.classes[0]}. {ROC_CAPTION}
    </Figure>
  );
}

export function TransferMap({ contrast, file }: Props): JSX.Element {
  const names = memberNames(contrast);
  const cells = contrast.transfers.flatMap(({ kind, from, to, balancedError }) =>
    kind === "panel" && balancedError ? { from, to, error: balancedError.value } : [],
  );
  type Cell = (typeof cells)[number];
  function draw(width: number, isSaved: boolean): Drawing {
    const { y, marginLeft = 0 } = namedRows(names, isSaved ? 400 : 0.35 * width);
    const margin = marginLeft + 18;
    const side = Math.min(56, Math.floor((width - margin - 10) / names.length));
    const chart: Chart = {
      marginLeft: margin,
      marginBottom: margin,
      marginRight: 10,
      y: { ...y, label: "Panel chosen in", labelOffset: margin - 2 },
      x: { ...y, label: "Tested in", labelOffset: margin - 2, tickRotate: -90 },
      color: { type: "linear", scheme: "burd", domain: [0, 50], clamp: true, range: [0.2, 0.8] },
      marks: [
        Plot.cell(cells, {
          x: "to",
          y: "from",
          fill: "error",
          inset: 0.5,
          title: ({ from, to, error }: Cell) => `${names[from]} in ${names[to]}: ${whole(error)}%`,
        }),
        side < LEAST_NUMBERED_CELL
          ? null
          : Plot.text(cells, { x: "to", y: "from", text: ({ error }: Cell) => whole(error), fill: "#000" }),
      ],
    };
    const size = margin + side * names.length;
    return {
      legend: ERROR_KEYS,
      panels: [{ chart, left: 0, top: 0, width: Math.max(size + 10, Math.min(width, 420)), height: size + 14 }],
    };
  }
  return (
    <Figure title="Each study's own panel in the others" file={`${file}-transfers`} inputs={[contrast]} draw={draw}>
      The error in percent. A red row is a study whose genes don't travel, and a red column one in which no other
      study's genes work. A cell is empty where nothing could be tested.
    </Figure>
  );
}

const ERROR_KEYS: Key[] = [
  { label: "0%: no error", colour: "#4b94c4", symbol: "square" },
  { label: "50% or more: no better than guessing", colour: "#d55f50", symbol: "square" },
];
