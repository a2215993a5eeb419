import type { ComponentChildren, JSX } from "preact";
import { useRoute } from "../route.ts";
import { Choice } from "../ui/controls.tsx";
import { type Drawing, inGrid } from "./drawing.ts";
import { Figure } from "./figure.tsx";
import { type Clustered, heatMap, sizeToName } from "./heat-map.ts";
import { pcaCharts } from "./pca-charts.ts";

const SIDE_BY_SIDE = 860;
const CLUSTERS: [string, string][] = [
  ["", "Outline 2 clusters"],
  ...["3", "4", "5"].map((count): [string, string] => [count, `Outline ${count} clusters`]),
  ["1", "No outlines"],
];
/** Up to this many samples, the map grows tall enough to name each. */
const MOST_NAMED_SAMPLES = 110;
const [ROW, AROUND_ROWS, LEAST_HEIGHT] = [8.5, 230, 760];

interface Props {
  table: Clustered;
  title: string;
  file: string;
  children?: ComponentChildren;
}

/** The papers' figure: the two-way heat map beside PCA. */
export function WardAndPcaFigure({ table, title, file, children }: Props): JSX.Element {
  const clusters = Number(useRoute().params.clusters) || 2;
  const { length } = table.samples;
  const shownHeight = Math.max(LEAST_HEIGHT, length <= MOST_NAMED_SAMPLES ? Math.ceil(AROUND_ROWS + ROW * length) : 0);

  function draw(width: number, isSaved: boolean): Drawing {
    const isWide = width >= SIDE_BY_SIDE;
    const named = isSaved ? sizeToName(table) : { width: 0, height: 0 };
    const share = isWide ? Math.round(0.62 * width) : width;
    const [mapWidth, height] = [Math.max(share, named.width), Math.max(shownHeight, named.height)];
    const map = { chart: heatMap(table, mapWidth, height, isSaved), left: 0, top: 0, width: mapWidth, height };
    const charts = pcaCharts(table, clusters);
    if (!isWide) {
      const { panels } = inGrid({ charts, leastWidth: 280, height: 280 }, width);
      const below = panels.map((panel) => ({ ...panel, top: height + panel.top }));
      return { legend: table.classes, panels: [map, ...below] };
    }
    const [small, large] = [170, Math.floor((shownHeight - 170) / 2)];
    const beside = charts.map((chart, index) => ({
      chart,
      left: mapWidth + 12,
      width: width - share - 12,
      top: index && small + (index - 1) * large,
      height: index ? large : small,
    }));
    return { legend: table.classes, panels: [map, ...beside] };
  }

  return (
    <Figure
      title={title}
      file={file}
      draw={draw}
      inputs={[table, clusters]}
      controls={<Choice param="clusters" label="Ward clusters among the PCA scores" options={CLUSTERS} />}
    >
      Each row is a sample, marked with its class. The trees join what is alike (Ward's method, on standardised values).
      PCA draws the same samples along the two directions in which they differ most
      {clusters > 1 && "; dashed outlines are the clusters of the samples' tree"}. {children}
    </Figure>
  );
}
