import * as Plot from "@observablehq/plot";
import { shortenApart } from "../format.ts";

export const FONT = { family: "Helvetica, Arial, 'Liberation Sans', sans-serif", size: 11 };

/** A colour with a shape, so that neither has to be told apart alone. */
export interface Key {
  label: string;
  colour: string;
  symbol: Plot.SymbolName;
  isHollow?: boolean;
}

export interface Chart extends Plot.PlotOptions {
  heading?: string;
  /** Where a click on a point leads. */
  link?(point: never): string;
}

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** One figure: charts in their places, under a legend. */
export interface Drawing {
  panels: (Box & { chart: Chart })[];
  legend?: Key[];
}

/** For a chart whose marks are placed in pixels. */
export const IN_PIXELS = { x: { type: "identity", axis: null }, y: { type: "identity", axis: null } } as const;

/** Okabe and Ito's colours, which colour-blind readers can tell apart. The blue is lightened to suit dark too. */
export const COLOURS = {
  vermilion: "#d55e00",
  blue: "#1a82c4",
  green: "#009e73",
  orange: "#e69f00",
  purple: "#cc79a7",
  sky: "#56b4e9",
  grey: "#8a8f98",
};

const SERIES_SYMBOLS = ["triangle", "circle", "square", "diamond", "cross", "star", "wye"] as const;

/** For classes, and any other short list. */
export function seriesKeys(labels: readonly string[]): Key[] {
  const colours = Object.values(COLOURS);
  return labels.map((label, index) => ({
    label,
    colour: colours[index % colours.length],
    symbol: SERIES_SYMBOLS[index % SERIES_SYMBOLS.length],
  }));
}

export function dots<Point>(
  points: readonly Point[],
  keyOf: (point: Point) => Key,
  options: Plot.DotOptions,
): Plot.Dot {
  return Plot.dot(points, {
    r: 3.5,
    fill: { value: (point: Point) => (keyOf(point).isHollow ? "none" : keyOf(point).colour), scale: null },
    stroke: { value: (point: Point) => keyOf(point).colour, scale: null },
    symbol: (point: Point) => keyOf(point).symbol,
    fillOpacity: 0.75,
    strokeWidth: 1,
    tip: options.title !== undefined,
    ...options,
  });
}

/** Charts of one size. */
export interface Grid extends Pick<Drawing, "legend"> {
  charts: Chart[];
  height: number;
  /** Of each chart. Without it, they stand below each other. */
  leastWidth?: number;
  /** Of all together. */
  mostWidth?: number;
}

/** Side by side as far as the width allows, and then in rows. */
export function inGrid(
  { charts, legend, height, leastWidth = Infinity, mostWidth = Infinity }: Grid,
  room: number,
): Drawing {
  const width = Math.min(room, mostWidth);
  const across = Math.max(1, Math.min(charts.length, Math.floor(width / leastWidth)));
  const each = Math.floor(width / across);
  const place = (index: number): Box => ({
    left: (index % across) * each,
    top: Math.floor(index / across) * height,
    width: each,
    height,
  });
  return { legend, panels: charts.map((chart, index) => ({ chart, ...place(index) })) };
}

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
ruler.font = `${FONT.size}px ${FONT.family}`;

export const textWidth = (text: string): number => ruler.measureText(text).width;

/** Its multiples spread evenly, with no random draw. */
const GOLDEN_RATIO = 1.618034;

/** From -0.5 to 0.5: where a point stands across its strip, so that equal values do not hide each other. */
export const jitter = (index: number): number => ((index * GOLDEN_RATIO + 0.5) % 1) - 0.5;

/** A chart's rows, named down its left side in at most `room` pixels where the names can be told apart so. */
export function namedRows(names: readonly string[], room: number): Pick<Chart, "y" | "marginLeft"> {
  const short = shortenApart(names, Math.floor(room / (0.55 * FONT.size)));
  return {
    y: { type: "band", domain: [...names.keys()], tickFormat: (row: number) => short[row], tickSize: 0, label: null },
    marginLeft: 12 + Math.ceil(Math.max(0, ...short.map(textWidth))),
  };
}

/** For an axis of unknown scale, whose ticks must not reach its title. */
export const briefTick = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 4 }).format;
