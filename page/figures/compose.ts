import * as Plot from "@observablehq/plot";
import { max } from "d3-array";
import { shortenApart } from "../format.ts";
import { type Chart, type Drawing, dots, FONT, IN_PIXELS, type Key, textWidth } from "./drawing.ts";

export const SVG = "http://www.w3.org/2000/svg";
const LEGEND_LINE = 20;
const LONGEST_KEY = 44;
const TITLE_SIZE = 15;
const EDGE = 6;
/** Axis titles stand along their axes, as in a journal. */
const AXIS = { labelAnchor: "center", labelArrow: "none" } as const;

export function setAttributes<Target extends Element>(element: Target, values: Record<string, unknown>): Target {
  for (const [name, value] of Object.entries(values)) element.setAttribute(name, String(value));
  return element;
}

/** What a saved figure has around its charts, since it leaves the page's heading and caption behind. */
export interface Framing {
  title: string;
  caption: string;
}

/** One SVG with its legend inside. */
export function compose({ panels, legend = [] }: Drawing, framing?: Framing): SVGSVGElement {
  const width = max(panels, ({ left, width }) => left + width) ?? 0;
  const svg = document.createElementNS(SVG, "svg");
  let height = 0;
  function stack(chart: Chart & { height: number }): void {
    if (chart.height > 0) svg.append(setAttributes(draw(chart), { y: height }));
    height += chart.height;
  }
  if (framing) stack(paragraph(framing.title, width, TITLE_SIZE));
  stack(legendChart(legend, width));
  for (const { chart, left, top, ...size } of panels) {
    svg.append(setAttributes(draw({ ...chart, ...size }), { x: left, y: height + top }));
  }
  height += max(panels, ({ top, height }) => top + height) ?? 0;
  if (framing) stack(paragraph(framing.caption, width, FONT.size));
  return setAttributes(svg, { width, height, viewBox: `0 0 ${width} ${height}` });
}

function paragraph(text: string, width: number, fontSize: number): Chart & { height: number } {
  const lines: string[] = [];
  for (const word of text.split(/ +/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && (textWidth(longer) * fontSize) / FONT.size < width - 2 * EDGE) lines.splice(-1, 1, longer);
    else lines.push(word);
  }
  const pitch = 1.4 * fontSize;
  const y = (_: string, line: number): number => EDGE + pitch * (line + 0.5);
  return {
    ...IN_PIXELS,
    width,
    height: lines.length > 0 ? Math.ceil(pitch * lines.length + 2 * EDGE) : 0,
    marks: [Plot.text(lines, { x: EDGE, y, text: (line: string) => line, textAnchor: "start", fontSize })],
  };
}

function draw({ heading, link, marks = [], x, y, ...options }: Chart): Element {
  const title = { frameAnchor: "top-left", lineAnchor: "bottom", dy: -10, fontWeight: "bold", fontSize: 12 } as const;
  const plot = Plot.plot({
    ...{ marginTop: heading ? 34 : 14, marginRight: 22, marginBottom: 42, marginLeft: 54 },
    ...options,
    x: { ...AXIS, labelOffset: 34, ...x },
    y: { ...AXIS, labelOffset: 50, ...y },
    marks: [...marks, heading ? Plot.text([heading], title) : null],
  });
  if (link) {
    plot.addEventListener("input", () => plot.classList.toggle("leads", Boolean(plot.value)));
    plot.addEventListener("click", ({ pointerType }: Event & Partial<PointerEvent>) => {
      // A finger has no hover, so its tap only shows the point's name.
      if (plot.value && pointerType !== "touch") location.hash = link(plot.value as never);
    });
  }
  plot.querySelector("style")?.remove();
  // The figure as a whole is one labelled image.
  for (const part of plot.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
  return setAttributes(plot, { "font-family": FONT.family, "font-size": FONT.size, overflow: "visible" });
}

function legendChart(legend: Key[], width: number): Chart & { height: number } {
  let [x, y] = [8, LEGEND_LINE / 2];
  const labels = shortenApart(
    legend.map(({ label }) => label),
    Math.max(LONGEST_KEY, width >> 3),
  );
  const placed = legend.map((key, index) => {
    const label = labels[index];
    const own = textWidth(label) + 32;
    if (x > 8 && x + own > width) [x, y] = [8, y + LEGEND_LINE];
    x += own;
    return { ...key, label, x: x - own, y };
  });
  return {
    width,
    height: legend.length > 0 ? y + LEGEND_LINE / 2 : 0,
    ...IN_PIXELS,
    marks: [
      dots(placed, (key) => key, { x: "x", y: "y", r: 4.5 }),
      Plot.text(placed, { x: "x", y: "y", text: "label", textAnchor: "start", dx: 10 }),
    ],
  };
}
