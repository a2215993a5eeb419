import * as Plot from "@observablehq/plot";
import { range, sum } from "d3-array";
import { cutTree } from "../../discriminant/clusters/ward.ts";
import { oneDecimal, significant } from "../format.ts";
import { type Chart, COLOURS, dots } from "./drawing.ts";
import type { Clustered } from "./heat-map.ts";
import { pointLabels } from "./point-labels.ts";

const SHOWN_EIGENVALUES = 10;
/** More loadings than this are a cloud, and need no lines or names. */
const MOST_NAMED_LOADINGS = 100;

/** Eigenvalues, scores and loadings. A table of one column has no second component, and is drawn along the first. */
export function pcaCharts({ pca, samples, classes, columns, sampleTree }: Clustered, clusters: number): Chart[] {
  const total = sum(pca.eigenvalues);
  const share = (component: number): string => `${oneDecimal((100 * (pca.eigenvalues[component] ?? 0)) / total)}%`;
  const axes = (table: number[][]): { x(row: number): number; y(row: number): number } => ({
    x: (row) => table[0]?.[row] ?? 0,
    y: (row) => table[1]?.[row] ?? 0,
  });
  const cross = [Plot.ruleX([0], { strokeOpacity: 0.2 }), Plot.ruleY([0], { strokeOpacity: 0.2 }), Plot.frame()];
  const rows = range(samples.length);
  const clusterOf = cutTree(sampleTree, clusters);
  const loading = axes(pca.loadings);
  const lengthOf = (column: number): number => Math.hypot(loading.x(column), loading.y(column));
  const loaded = range(columns.length).sort((first, second) => lengthOf(second) - lengthOf(first));
  const isSparse = loaded.length <= MOST_NAMED_LOADINGS;

  return [
    {
      heading: "PCA eigenvalues",
      x: { label: "Component", type: "band" },
      y: { label: "Eigenvalue", nice: true, ticks: 4 },
      marks: [
        Plot.barY(pca.eigenvalues.slice(0, SHOWN_EIGENVALUES), {
          x: (_, component) => component + 1,
          y: (value: number) => value,
          fill: COLOURS.grey,
          title: (value: number, component: number) => `${significant(value)} (${share(component)})`,
          tip: true,
        }),
        Plot.ruleY([0]),
      ],
    },
    {
      heading: "PCA scores",
      inset: 10,
      x: { label: `PC1 (${share(0)})`, ticks: 6 },
      y: columns.length > 1 ? { label: `PC2 (${share(1)})`, ticks: 5 } : { axis: null, domain: [-1, 1] },
      marks: [
        cross,
        clusters > 1
          ? Plot.hull(rows, {
              ...axes(pca.scores),
              z: (row: number) => clusterOf[row],
              stroke: COLOURS.grey,
              strokeWidth: 1,
              strokeDasharray: "3 3",
            })
          : null,
        dots(rows, (row) => classes[samples[row].label], {
          ...axes(pca.scores),
          title: (row: number) => `${samples[row].id} (${classes[samples[row].label].label})`,
        }),
      ],
    },
    {
      heading: "PCA loadings",
      inset: 8,
      x: { label: "Correlation with PC1", domain: [-1, 1], ticks: 5 },
      y: { label: "Correlation with PC2", domain: [-1, 1], ticks: 5 },
      marks: [
        cross,
        isSparse ? Plot.link(loaded, { x1: 0, y1: 0, x2: loading.x, y2: loading.y, strokeOpacity: 0.2 }) : null,
        Plot.dot(loaded, {
          ...loading,
          r: isSparse ? 2.5 : 1.5,
          fill: "currentColor",
          fillOpacity: isSparse ? 0.8 : 0.3,
          title: (column: number) => columns[column],
          tip: true,
        }),
        isSparse ? pointLabels(loaded, { ...loading, text: (column) => columns[column] }) : null,
      ],
    },
  ];
}
