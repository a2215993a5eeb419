import { range, sum } from "d3-array";
import { randomLcg, randomNormal, randomPoisson } from "d3-random";
import { type AssaySettings, chooseAssay } from "../catalog/choose-assay.ts";
import { twoClasses } from "../methods/outcomes/two-classes.ts";
import { findPanels } from "../methods/panels/find-panels.ts";
import { levelSamples } from "../methods/preparation/level-samples.ts";
import type { Measurements } from "../methods/preparation/measurements.ts";
import { exchangesOf } from "../methods/statistics/exchanges.ts";
import { SIGNIFICANCE } from "../methods/verdict/criteria.ts";
import { permutationTest } from "../methods/verdict/permutation-test.ts";
import { verdictOfEvidence } from "../methods/verdict/verdict.ts";

export interface Draws {
  uniform(): number;
  poisson(mean: number): number;
}

export interface TableKind {
  genes: number;
  /** The genes' levels in log2 units. The first gene is at `markerLevel`, if given, as are all that differ. */
  levels: [least: number, most: number];
  markerLevel?: number;
  /** With a signal: how many of the first genes are higher in the cases, and by how many doublings. */
  raised: [genes: number, doublings: number];
  /** How much samples differ in loading, and how much more the cases get whatever their genes do, in doublings. */
  loading?: [spread: number, ofCases: number];
  /** One sample's log2 amounts as its file would hold them. */
  written?(amounts: number[], draws: Draws): number[];
  settings?: AssaySettings;
}

const GENE_SPREAD = 0.5;
export const CLASS_SIZE = 16;

const undetected = (amounts: number[], { uniform }: Draws): number[] =>
  amounts.map((amount) => (uniform() < 1 / (1 + Math.exp((amount - 21) / 0.4)) ? Number.NaN : amount));

function perMillion(amounts: number[], { poisson }: Draws, logOf: (reads: number, total: number) => number): number[] {
  const reads = amounts.map((amount) => poisson(2 ** amount));
  const total = sum(reads);
  return reads.map((own) => logOf(own, total));
}
const deeper = { levels: [-3, 8], markerLevel: 5, raised: [10, 1.2], loading: [0.2, 1.6] } satisfies Partial<TableKind>;
const asEdgeR: TableKind["written"] = (amounts, draws) =>
  perMillion(amounts, draws, (reads, total) => Math.log2((1e6 * (reads + 0.5)) / (total + 1)));

/** Tables that are no complete log2 transcriptome. */
export const TABLE_KINDS = {
  "a panel whose genes all rise": { genes: 300, levels: [3, 12], raised: [300, 0.6], loading: [0.1, 0] },
  "a panel with housekeeping genes": {
    genes: 96,
    levels: [4, 12],
    raised: [90, 0.7],
    loading: [0.7, 0.6],
    written: (amounts) => amounts.map((amount) => 2 ** amount),
    settings: { referenceGenes: range(90, 96).map((gene) => `g${gene}`) },
  },
  "cycles with undetected wells": {
    genes: 48,
    levels: [4, 16],
    raised: [4, 1.2],
    written: (amounts) => amounts.map((amount) => (amount < 5 ? Number.NaN : 40 - amount)),
    settings: { values: "ct" },
  },
  "log10 ratios": {
    genes: 1000,
    levels: [0, 0],
    raised: [10, 1],
    written: (amounts) => amounts.map((amount) => amount * Math.log10(2)),
    settings: { values: "log10" },
  },
  "gaps at random": {
    genes: 1000,
    levels: [4, 12],
    raised: [2, 2],
    written: (amounts, { uniform }) => amounts.map((amount) => (uniform() < 0.08 ? Number.NaN : amount)),
  },
  "gaps below detection": { genes: 400, levels: [20, 28], markerLevel: 20, raised: [6, 2.5], written: undetected },
  "gaps below detection, more loaded of one class": {
    genes: 1200,
    levels: [20, 28],
    markerLevel: 20,
    raised: [6, 3],
    loading: [0.2, 0.7],
    written: undetected,
  },
  "log-CPM, one class deeper": { ...deeper, genes: 1000, written: asEdgeR },
  "log-CPM of few genes, one class deeper": { ...deeper, genes: 500, written: asEdgeR },
  "log2(CPM + 1), one class deeper": {
    ...deeper,
    genes: 1000,
    written: (amounts, draws) => perMillion(amounts, draws, (reads, total) => Math.log2((1e6 * reads) / total + 1)),
  },
  "estimated counts, one class deeper": {
    ...deeper,
    genes: 1000,
    written: (amounts, { poisson, uniform }) => amounts.map((amount) => poisson(2 ** amount) * (0.9 + 0.2 * uniform())),
    settings: { values: "counts" },
  },
} satisfies Record<string, TableKind>;

/** The cases come first. */
export function drawTable(kind: TableKind, seed: number, hasSignal: boolean): Measurements & { y: Int8Array } {
  const {
    genes,
    levels: [least, most],
    markerLevel,
    raised: [markers, rise],
    loading: [spread, ofCases] = [0, 0],
  } = kind;
  const uniform = randomLcg(seed);
  const [normal, poissonOf] = [randomNormal.source(uniform)(), randomPoisson.source(uniform)];
  const levels = range(genes).map(
    (gene) => (gene < markers ? markerLevel : undefined) ?? least + (most - least) * uniform(),
  );
  const y = Int8Array.from(range(2 * CLASS_SIZE), (sample) => (sample < CLASS_SIZE ? 1 : -1));
  const values = new Float64Array(y.length * genes);
  for (const [sample, side] of y.entries()) {
    const isCase = side > 0;
    const loaded = spread * normal() + (isCase ? ofCases : 0);
    const amounts = levels.map(
      (level, gene) => level + loaded + GENE_SPREAD * normal() + (hasSignal && isCase && gene < markers ? rise : 0),
    );
    const written = kind.written?.(amounts, { uniform, poisson: (mean) => poissonOf(mean)() }) ?? amounts;
    for (const [gene, value] of written.entries()) values[gene * y.length + sample] = value;
  }
  const table = { samples: y.length, genes, values, y };
  return { ...table, ...chooseAssay({ ...table, ids: range(genes).map((gene) => `g${gene}`) }, kind.settings ?? {}) };
}

/** With `isThorough`, the panel is sought even where p already rules out a signal. */
export function judgeTable(
  table: Measurements & { y: Int8Array },
  seed: number,
  isThorough = false,
): { p: number; verdict: string; error?: number } {
  const { p } = permutationTest(levelSamples(table), exchangesOf(table.y, {}), { seed, shuffles: 199 });
  const [panel] =
    p <= SIGNIFICANCE || isThorough ? findPanels(table, twoClasses(table.y), { seed, panels: 1 }).panels : [];
  return { p, verdict: verdictOfEvidence(p, panel), error: panel?.heldOut?.balancedError?.value };
}
