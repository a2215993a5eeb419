import * as Plot from "@observablehq/plot";
import { shortenApart } from "../format.ts";
import { textWidth } from "./drawing.ts";

const FONT_SIZE = 10;
const LONGEST_LABEL = 24;
const MOST_LABELS = 25;
/** In pixels: a point's radius, and how far above or below it a name stands. */
const [POINT, AWAY] = [4, 11];

/** A name's centre, and half its width. */
interface Place {
  x: number;
  y: number;
  reach: number;
}

interface Channels<Point> {
  x(point: Point): number;
  y(point: Point): number;
  text(point: Point): string;
}

/** Names as many points as there is room for, the earlier ones first. No name covers another, or a point. */
export function pointLabels<Point>(points: readonly Point[], { x, y, text }: Channels<Point>): Plot.Markish {
  const render: Plot.RenderFunction = (index, scales, values, dimensions, context, next) => {
    const [xs, ys, texts] = [values.x as number[], values.y as number[], values.text as string[]];
    const placed = new Map<number, Place>();
    const isFree = ({ x, y, reach }: Place): boolean =>
      x - reach >= dimensions.marginLeft &&
      x + reach <= dimensions.width - dimensions.marginRight + AWAY / 2 &&
      y + FONT_SIZE / 2 <= dimensions.height - dimensions.marginBottom &&
      xs.every((own, point) => Math.abs(own - x) >= reach + POINT || Math.abs(ys[point] - y) >= AWAY - 2) &&
      [...placed.values()].every(
        (other) => Math.abs(other.x - x) > reach + other.reach || Math.abs(other.y - y) > FONT_SIZE,
      );
    for (const point of index) {
      if (placed.size === MOST_LABELS) break;
      if (!texts[point]) continue;
      const reach = textWidth(texts[point]) / 2;
      const aside = reach + POINT + 1;
      const offsets = [
        [aside, 0],
        [0, -AWAY],
        [-aside, 0],
        [0, AWAY],
      ];
      const place = offsets.map(([dx, dy]) => ({ x: xs[point] + dx, y: ys[point] + dy, reach })).find(isFree);
      if (place) placed.set(point, place);
    }
    Object.assign(values, {
      x: texts.map((_, point) => placed.get(point)?.x),
      y: texts.map((_, point) => placed.get(point)?.y),
    });
    return next?.([...placed.keys()], scales, values, dimensions, context) ?? null;
  };
  return Plot.text(points, { x, y, text: shortenApart(points.map(text), LONGEST_LABEL), fontSize: FONT_SIZE, render });
}
