import * as Plot from "@observablehq/plot";
import { extent, max } from "d3-array";
import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import type { Grid } from "../../page/figures/drawing.ts";
import { type Chart, COLOURS, dots, type Key } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import { pointLabels } from "../../page/figures/point-labels.ts";
import { upToOneDecimal } from "../../page/format.ts";
import type { ShownArray } from "../../page/payloads.ts";
import { links } from "../../page/route.ts";
import { classesOf, STANDING_KEYS, STANDINGS, standingOf } from "../../page/standing.ts";
import { Notice } from "../../page/ui/notice.tsx";

interface Point {
  state: ShownArray;
  real: number;
  chance?: number;
  samples: number;
}

const COUNTS = ["lsd1", "lsd2"] as const;
const SHUFFLED: Key = { label: "The same array by chance", colour: COLOURS.grey, symbol: "circle", isHollow: true };
/** Beyond these, lines and names hide the points. */
const [MOST_JOINED, MOST_NAMED] = [30, 200];

/** Counts run from 0 to thousands, so the axis is logarithmic but for a linear foot. */
function countAxis(points: Point[]): Plot.ScaleOptions {
  const greatest = 1.6 * Math.max(5, max(points, ({ real, chance = 0 }) => Math.max(real, chance)) ?? 0);
  const ticks = [0, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000].filter((tick) => tick <= greatest);
  return { type: "symlog", domain: [0, greatest], ticks, tickFormat: ",d", grid: true };
}

function realMarks(points: Point[], x: (point: Point) => number, name: string, mostNamed: number): Plot.Markish[] {
  const y = ({ real }: Point): number => real;
  const title = ({ state, real, chance }: Point): string =>
    `${state.dataset}\n${classesOf(state)}\n${name} ${real}, by chance ${upToOneDecimal(chance) ?? "unknown"}`;
  // A dataset's name would stand at each of its pairings, and tell none of them apart.
  const datasets = points.map(({ state }) => state.dataset);
  const isAlone = ({ dataset }: ShownArray): boolean => datasets.indexOf(dataset) === datasets.lastIndexOf(dataset);
  return [
    dots(points, ({ state }) => STANDING_KEYS[standingOf(state)], { x, y, title, r: 4 }),
    points.length > mostNamed
      ? null
      : pointLabels(points, { x, y, text: ({ state, real }) => (real > 0 && isAlone(state) ? state.dataset : "") }),
  ];
}

const link = ({ state }: Point): string => links.array(state.name);

function againstChance(name: string, all: Point[]): Chart {
  const points = all.filter(({ chance }) => chance !== undefined);
  const axis = countAxis(points);
  const [, end] = axis.domain as number[];
  return {
    heading: `${name}: ${name === "LSD1" ? "SMs" : "BGSs"} with M2 = 0`,
    link,
    inset: 8,
    x: { ...axis, label: `${name} with shuffled labels` },
    y: { ...axis, label: `${name} with the real labels` },
    marks: [
      Plot.link([end], { x1: 0, y1: 0, x2: end, y2: end, strokeDasharray: "4 4", strokeOpacity: 0.6 }),
      Plot.text(["no better than chance"], { frameAnchor: "bottom-right", dy: -14, fillOpacity: 0.7 }),
      realMarks(points, ({ chance = 0 }) => chance, name, MOST_NAMED),
    ],
  };
}

function againstSize(name: string, points: Point[]): Chart {
  const [fewest = 1, most = 1] = extent(points, ({ samples }) => samples);
  const domain = [fewest / 1.6, most * 1.6];
  // A narrow range would hold only one of the usual ticks, which is no scale.
  const steps = most < 2 * fewest ? [1, 1.5, 2, 3, 5, 7] : [1, 2, 5];
  const ticks = [1, 10, 100, 1000, 10_000]
    .flatMap((power) => steps.map((step) => step * power))
    .filter(Number.isInteger)
    .filter((tick) => tick >= domain[0] && tick <= domain[1]);
  return {
    heading: `${name} by sample size`,
    link,
    inset: 8,
    x: { label: "Samples", type: "log", domain, ticks, tickFormat: ",d", grid: true },
    y: { ...countAxis(points), label: name },
    marks: [
      Plot.ruleX(points.length > MOST_JOINED ? [] : points, {
        x: "samples",
        y1: "chance",
        y2: "real",
        strokeOpacity: 0.15,
      }),
      dots(points, () => SHUFFLED, { x: "samples", y: "chance", r: 3 }),
      realMarks(points, ({ samples }) => samples, name, MOST_JOINED),
    ],
  };
}

/** LSD1 and LSD2 of each array, against chance and against sample size. */
export function CountFigures({ arrays }: { arrays: ShownArray[] }): JSX.Element {
  const series = COUNTS.map((count) => ({
    name: count.toUpperCase(),
    points: arrays.flatMap((state): Point | [] => {
      const { array, figures } = state;
      const real = figures?.[count];
      if (!array || real === undefined) return [];
      return { state, real, chance: figures?.[`${count}Chance`], samples: array.sampleCount };
    }),
  })).filter(({ points }) => points.length > 0);
  if (series.length === 0) return <Notice>None of the arrays shown has these counts.</Notice>;

  const { points } = series[0];
  const present = new Set(points.map(({ state }) => standingOf(state)));
  const legend = STANDINGS.filter((standing) => present.has(standing)).map((standing) => STANDING_KEYS[standing]);
  const unshuffled = points.filter(({ chance }) => chance === undefined).length;
  const grid = (chart: typeof againstChance): Grid => ({
    charts: series.map((own) => chart(own.name, own.points)),
    leastWidth: 300,
    height: 340,
  });
  // A run's overview arrives anew each second, mostly with the same finished arrays.
  const inputs = [points.map(({ state }) => state.record + state.name).join()];
  return (
    <div class="pair">
      {unshuffled < points.length && (
        <Figure
          title="Against chance"
          file="lsd-against-chance"
          inputs={inputs}
          draw={{ ...grid(againstChance), legend }}
        >
          Each point is an array. Above the dashed line, the real labels give more error-free sets than shuffled labels.{" "}
          {unshuffled > 0 &&
            `Not drawn: ${count(unshuffled, "array")} with no error-free set, whose labels were therefore not shuffled.`}
        </Figure>
      )}
      <Figure
        title="Against sample size"
        file="lsd-against-sample-size"
        inputs={inputs}
        draw={{ ...grid(againstSize), legend: [...legend, SHUFFLED] }}
      >
        Each point is an array. Small studies give many error-free sets whatever their labels, so a high count at the
        left says little.
      </Figure>
    </div>
  );
}
