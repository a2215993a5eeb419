import * as Plot from "@observablehq/plot";
import { cross, max, range } from "d3-array";
import type { WardAndPca } from "../../discriminant/clusters/ward-and-pca.ts";
import { shortenApart, twoDecimals, whole } from "../format.ts";
import type { Sample } from "../payloads.ts";
import { SVG, setAttributes } from "./compose.ts";
import { dendrogramCorners, type TreePoint } from "./dendrogram-corners.ts";
import { type Chart, dots, IN_PIXELS, type Key, textWidth } from "./drawing.ts";

export interface Clustered extends WardAndPca {
  samples: Sample[];
  classes: Key[];
  /** The names of the columns that were analysed. */
  columns: string[];
  /** How many the whole table has, and what they are. */
  columnCount: number;
  columnKind: string;
}

/** In standard deviations. One outlier would otherwise leave the rest pale. */
const COLOUR_LIMIT = 2.5;
/** Up to here each cell is a rectangle that a drawing program can edit; beyond, the cells are one image. */
const MOST_VECTOR_CELLS = 3000;
const LEAST_NAMED_PIXELS = 8;
const NAME_SIZE = 9;
const LONGEST_NAME = { shown: 18, saved: 80 };
const [COLUMN_TREE, STRIP, COLOUR_BAR] = [60, 24, 44];
const [ROW_TREE_SHARE, WIDEST_ROW_TREE] = [0.12, 90];

const roomFor = (names: string[]): number => 10 + 0.85 * (max(names, textWidth) ?? 0);

function namesOf({ samples, columns, sampleTree, columnTree }: Clustered, longest: number): string[][] {
  const names = [sampleTree.order.map((sample) => samples[sample].id), columnTree.order.map((own) => columns[own])];
  return names.map((own) => shortenApart(own, longest));
}

/** The least size at which a saved map names every row and column. */
export function sizeToName(table: Clustered): { width: number; height: number } {
  const [rows, columns] = namesOf(table, LONGEST_NAME.saved);
  const pitch = LEAST_NAMED_PIXELS + 1;
  return {
    width: Math.ceil(WIDEST_ROW_TREE + STRIP + pitch * columns.length + roomFor(rows)),
    height: Math.ceil(COLUMN_TREE + COLOUR_BAR + pitch * rows.length + roomFor(columns)),
  };
}

/** Samples in rows and columns in columns, each in its Ward tree's order. Everything is placed in pixels. */
export function heatMap(table: Clustered, width: number, height: number, isSaved: boolean): Chart {
  const { standardised, sampleTree, columnTree, samples, classes, columns } = table;
  const [rows, across] = [sampleTree.order, columnTree.order];
  const [rowNames, columnNames] = namesOf(table, LONGEST_NAME[isSaved ? "saved" : "shown"]);

  const rowTree = Math.min(WIDEST_ROW_TREE, Math.round(ROW_TREE_SHARE * width));
  const [left, top] = [rowTree + STRIP, COLUMN_TREE];
  const hasColumnNames = (width - left - roomFor(rowNames)) / across.length >= LEAST_NAMED_PIXELS;
  const bottom = height - COLOUR_BAR - (hasColumnNames ? roomFor(columnNames) : 20);
  const rowHeight = (bottom - top) / rows.length;
  const hasRowNames = rowHeight >= LEAST_NAMED_PIXELS;
  const right = width - (hasRowNames ? roomFor(rowNames) : 22);
  const x = (place: number): number => left + ((right - left) * place) / across.length;
  const y = (place: number): number => top + rowHeight * place;

  type Cell = [row: number, column: number];
  const cells: Cell[] = cross(range(rows.length), range(across.length));
  const valueAt = ([row, column]: Cell): number => standardised.values[across[column] * samples.length + rows[row]];
  const describe = (row: number): string => `${samples[rows[row]].id} (${classes[samples[rows[row]].label].label})`;
  const tree = { z: "merge", strokeWidth: 0.8, strokeLinejoin: "miter" };
  const rowMiddle = (_: unknown, row: number): number => y(row + 0.5);
  const extent =
    across.length < table.columnCount ? `The first ${across.length} of ${whole(table.columnCount)}` : across.length;
  const names = { fontSize: NAME_SIZE, text: (name: string) => name };

  return {
    ...IN_PIXELS,
    color: { type: "linear", scheme: "burd", domain: [-COLOUR_LIMIT, COLOUR_LIMIT], clamp: true },
    marks: [
      cells.length <= MOST_VECTOR_CELLS
        ? Plot.rect(cells, {
            x1: ([, column]: Cell) => x(column),
            x2: ([, column]: Cell) => x(column + 1),
            y1: ([row]: Cell) => y(row),
            y2: ([row]: Cell) => y(row + 1),
            fill: valueAt,
            shapeRendering: "crispEdges",
            title: (cell: Cell) => `${describe(cell[0])}\n${columns[across[cell[1]]]}: ${twoDecimals(valueAt(cell))}`,
            tip: "xy",
          })
        : cellImage(cells.map(valueAt), across.length, [left, top, right, bottom]),
      Plot.line(dendrogramCorners(sampleTree), {
        x: ({ height }: TreePoint) => rowTree - height * (rowTree - 2),
        y: ({ along }: TreePoint) => y(along * rows.length),
        ...tree,
      }),
      Plot.line(dendrogramCorners(columnTree), {
        x: ({ along }: TreePoint) => x(along * across.length),
        y: ({ height }: TreePoint) => top - 2 - height * (COLUMN_TREE - 8),
        ...tree,
      }),
      dots(rows, (sample) => classes[samples[sample].label], {
        x: (sample: number) => rowTree + 7 + 10 * samples[sample].label,
        y: rowMiddle,
        r: Math.max(1.5, Math.min(3, rowHeight / 2.6)),
        title: cells.length > MOST_VECTOR_CELLS ? (_: number, row: number) => describe(row) : undefined,
      }),
      hasRowNames
        ? Plot.text(rowNames, { ...names, x: right + 4, y: rowMiddle, textAnchor: "start" })
        : Plot.text([`${rows.length} samples`], { x: right + 11, y: (top + bottom) / 2, rotate: 90 }),
      hasColumnNames
        ? Plot.text(columnNames, { ...names, x: (_, at) => x(at + 0.5), y: bottom + 4, rotate: -90, textAnchor: "end" })
        : Plot.text([`${extent} ${table.columnKind}`], { x: (left + right) / 2, y: bottom + 11 }),
      colourBar(left, height - COLOUR_BAR + 8),
    ],
  };
}

/** One pixel a cell, stretched over the box. */
function cellImage(values: number[], width: number, [left, top, right, bottom]: number[]): Plot.RenderFunction {
  return (_index, scales, _values, _dimensions, { document }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height: values.length / width });
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    const shades = range(-100, 101).map((step) => scales.color?.((step * COLOUR_LIMIT) / 100).match(/\d+/g));
    const pixels = pen.createImageData(canvas.width, canvas.height);
    pixels.data.fill(255);
    for (const [cell, value] of values.entries()) {
      const shade = Math.round(100 + 100 * Math.max(-1, Math.min(1, value / COLOUR_LIMIT)));
      pixels.data.set(shades[shade], 4 * cell);
    }
    pen.putImageData(pixels, 0, 0);
    const image = setAttributes(document.createElementNS(SVG, "image"), {
      ...{ x: left, y: top, width: right - left, height: bottom - top },
      preserveAspectRatio: "none",
      style: "image-rendering: optimizeSpeed; image-rendering: pixelated",
    });
    // Drawing programs still look for the old form of the link.
    image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", canvas.toDataURL());
    return image;
  };
}

function colourBar(left: number, top: number): Plot.Markish {
  const step = 0.125;
  const x = (value: number): number => left + 22 * (value + COLOUR_LIMIT);
  return [
    Plot.rect(range(-COLOUR_LIMIT, COLOUR_LIMIT, step), {
      x1: x,
      x2: (value: number) => x(value + step),
      y1: top,
      y2: top + 10,
      fill: (value: number) => value + step / 2,
      shapeRendering: "crispEdges",
    }),
    Plot.text([-2, 0, 2], { x, y: top + 20, text: (value: number) => String(value), fontSize: 10 }),
    Plot.text(["standard deviations"], { x: x(COLOUR_LIMIT) + 8, y: top + 5, textAnchor: "start", fontSize: 10 }),
  ];
}
