import { signalData } from "../../discriminant/clusters/signal-data.ts";
import { cutTree } from "../../discriminant/clusters/ward.ts";
import { isType1 } from "../../discriminant/splits/gene-sets.ts";
import { readArrayValues } from "../../store/array-values.ts";
import { type Columns, csvIfAny, type Files } from "../../store/csv.ts";
import { type ArrayResults, geneColumns } from "../results.ts";
import { type ReportedSet, readSets } from "../sets/read-sets.ts";
import { SETS } from "../split/tables.ts";
import { WARD, type WardRow } from "./tables.ts";

type Results = ArrayResults<object, { steps: readonly string[] }>;

/** One row of a file about the signal data or a set, with the analysis that it is part of. */
interface Of {
  of: WardRow;
}

const TABLE: Columns<Of> = { table: ({ of }) => (of.kind ? `${of.kind}${of.set}` : "signal") };
const CUTS = [2, 3, 4, 5];

export async function wardFiles(results: Results): Promise<Files> {
  const analyses = await results.rows(WARD);
  const eigenvalues = analyses.flatMap((of) => {
    const total = of.pca.eigenvalues.reduce((sum, value) => sum + value, 0);
    return of.pca.eigenvalues.map((value, component) => ({ of, component, value, total }));
  });
  return {
    ...(await signalFile(results)),
    ...mergesFile(analyses),
    ...samplesFile(results, analyses),
    ...columnsFile(results, await readSets(results), analyses),
    ...csvIfAny("pca-eigenvalues.csv", eigenvalues, {
      ...TABLE,
      component: ({ component }) => component + 1,
      eigenvalue: ({ value }) => value,
      percent: ({ value, total }) => (100 * value) / total,
    }),
  };
}

/** In the CuMiDa layout, so that it can be screened or diagnosed in its turn. */
async function signalFile({ store, rows, selection, array, options }: Results): Promise<Files> {
  const sets = options.steps.includes("ward") ? (await rows(SETS.sm)).filter(isType1) : [];
  if (sets.length === 0) return {};
  const signal = signalData((await readArrayValues(store, array.array)).matrix, sets);
  const scoreOf = (set: number) => (sample: number) => signal.values[set * signal.samples + sample];
  return csvIfAny("signal.csv", [...selection.samples.keys()], {
    samples: (sample) => selection.sampleIds[sample],
    type: (sample) => array.classes[selection.labels[sample]].name,
    ...Object.fromEntries(sets.map((_, set) => [`SM${set + 1}`, scoreOf(set)])),
  });
}

/** Nodes are numbered as by R's hclust: -i is leaf i, and m is the cluster of merge m. */
function mergesFile(analyses: WardRow[]): Files {
  const rows = analyses.flatMap((of) =>
    Object.entries({ samples: of.sampleTree, columns: of.columnTree }).flatMap(([tree, { merges, order }]) => {
      const node = (id: number): number => (id < order.length ? -(id + 1) : id - order.length + 1);
      return merges.map((merge, index) => ({
        of,
        tree,
        index,
        ...merge,
        left: node(merge.left),
        right: node(merge.right),
      }));
    }),
  );
  return csvIfAny("ward-merges.csv", rows, {
    ...TABLE,
    tree: ({ tree }) => tree,
    merge: ({ index }) => index + 1,
    left: ({ left }) => left,
    right: ({ right }) => right,
    height: ({ height }) => height,
    size: ({ size }) => size,
  });
}

function leavesOf(of: WardRow, count: number, order: number[]): (Of & { leaf: number; place?: number })[] {
  const places = new Map(order.map((leaf, place) => [leaf, place + 1]));
  return Array.from({ length: count }, (_, leaf) => ({ of, leaf, place: places.get(leaf) }));
}

function componentColumns(analyses: WardRow[], part: "scores" | "loadings"): Columns<Of & { leaf: number }> {
  const count = Math.max(0, ...analyses.map(({ pca }) => pca[part].length));
  const columns: Columns<Of & { leaf: number }> = {};
  for (let index = 0; index < count; index++) columns[`pc${index + 1}`] = ({ of, leaf }) => of.pca[part][index]?.[leaf];
  return columns;
}

function samplesFile({ selection, array }: ArrayResults, analyses: WardRow[]): Files {
  const rows = analyses.flatMap((of) => {
    const cuts = CUTS.map((count) => cutTree(of.sampleTree, count));
    return leavesOf(of, selection.samples.length, of.sampleTree.order).map((row) => ({ ...row, cuts }));
  });
  type Row = (typeof rows)[number];
  return csvIfAny("pca-scores.csv", rows, {
    ...TABLE,
    leaf: ({ leaf }) => leaf + 1,
    sample: ({ leaf }) => selection.sampleIds[leaf],
    class: ({ leaf }) => array.classes[selection.labels[leaf]].name,
    ward_order: ({ place }) => place,
    ...Object.fromEntries(
      CUTS.map((count, cut) => [`cluster_of_${count}`, ({ cuts, leaf }: Row) => cuts[cut][leaf] + 1]),
    ),
    ...componentColumns(analyses, "scores"),
  });
}

function columnsFile(results: ArrayResults, sets: ReportedSet[], analyses: WardRow[]): Files {
  const rows = analyses.flatMap((of) => {
    const genes = sets.find(({ kind, set }) => kind === of.kind && set === of.set)?.genes;
    const count = of.pca.loadings[0]?.length ?? 0;
    return leavesOf(of, count, of.columnTree.order).map((row) => ({ ...row, gene: genes?.[row.leaf] }));
  });
  return csvIfAny("pca-loadings.csv", rows, {
    ...TABLE,
    leaf: ({ leaf }) => leaf + 1,
    ...geneColumns(results),
    ward_order: ({ place }) => place,
    ...componentColumns(analyses, "loadings"),
  });
}
