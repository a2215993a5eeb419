import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { planArrays } from "../activities/loading/plan-arrays.ts";
import { storeDataset } from "../activities/loading/store-dataset.ts";
import type { Entry } from "../catalog/entry.ts";
import { CANCER_GENES } from "../steps/known/cancer-genes.ts";
import { newRunSchema, type RunOptions } from "../steps/options.ts";
import { bindToArray, gather, type StepRecord } from "../steps/records.ts";
import { memoryStore } from "../store/memory-objects.ts";
import type { PlannedArray } from "../store/tables/array.ts";
import { localContext } from "../tasks/context.ts";

/** Each list has one entry a sample. */
export interface Study {
  /** 1 for a case. */
  labels: number[];
  /** The samples of a level share an effect on every gene, with this spread beside 1 for a sample's own noise. */
  factors?: { levels: (number | string)[]; spread: number }[];
  /** With it, the table has XIST and Y genes. A number gives both alike; 1 is a man and 0 a woman. */
  maleness?: (number | { y: number; xist: number })[];
  columns?: Record<string, (number | string)[]>;
  ids?: string[];
  classNames?: [string, string];
}

const GENES = 400;
const PLANTED = 15;
const NOISE = 0.4;
const SEX_EFFECTS = { XIST: -4, RPS4Y1: 5, DDX3Y: 2.5, KDM5D: 1.5, UTY: 0 };

/** As a CSV file. With an `effect`, in standard deviations of the noise, some genes differ between the classes. */
export function tableOf(study: Study, seed: number, effect = 0): string {
  const { labels, factors = [], maleness, columns = {}, ids, classNames = ["sham", "injured"] } = study;
  const uniform = randomLcg(seed);
  const normal = randomNormal.source(uniform)();
  const markers = maleness ? Object.entries(SEX_EFFECTS) : [];
  const names = range(GENES).map((gene) => markers[gene - PLANTED]?.[0]);
  const genes = range(GENES).map((gene) => {
    const level = 4 + 7 * uniform();
    const shifts = factors.map(({ levels, spread }) => new Map(levels.map((own) => [own, spread * normal()])));
    const [symbol, bySex] = markers[gene - PLANTED] ?? ["", 0];
    return labels.map((label, sample) => {
      const sex = maleness?.[sample] ?? 0;
      const male = typeof sex === "number" ? sex : symbol === "XIST" ? 1 - sex.xist : sex.y;
      const shared = shifts.reduce((total, own, factor) => total + (own.get(factors[factor].levels[sample]) ?? 0), 0);
      const planted = gene < PLANTED ? label * effect * (-1) ** gene : 0;
      return (level + bySex * male + NOISE * (normal() + shared + planted)).toFixed(3);
    });
  });
  const known = maleness ? CANCER_GENES.map(({ symbol }) => symbol) : [];
  const header = names.map((name, gene) => name ?? known[gene] ?? (maleness ? `LOC${100000 + gene}` : `${gene}_at`));
  const rows = labels.map((label, sample) => [
    ids?.[sample] ?? `S${sample + 1}`,
    classNames[label],
    ...Object.values(columns).map((column) => column[sample]),
    ...genes.map((values) => values[sample]),
  ]);
  return [["samples", "type", ...Object.keys(columns), ...header], ...rows].join("\n");
}

/** Reads a table and plans its array, as the command does. `run` takes it through the steps. */
export async function planTable(
  text: string,
  settings: Partial<Entry> = {},
): Promise<{ array: PlannedArray; run(options: Partial<RunOptions>): Promise<StepRecord["figures"]> }> {
  const folder = await mkdtemp(join(tmpdir(), "design-"));
  const file = { path: join(folder, "study.csv"), name: "study.csv" };
  await writeFile(file.path, text);
  const entry = { name: "study", source: file.name, label: "type", ...settings };
  const store = memoryStore();
  const table = { name: file.name, sha256: "", bytes: text.length, fetch: async () => file };
  const open = await storeDataset(store, { table }, entry).finally(() => rm(folder, { recursive: true }));
  const [array] = await planArrays(store, open, entry, newRunSchema.parse({ steps: ["chance"] }));
  const context = { ...localContext(store), results: new Map() };
  return {
    array,
    run: async (options) => (await gather(bindToArray(array, newRunSchema.parse(options)), context)).figures,
  };
}

const each = <Value>(count: number, value: (sample: number) => Value): Value[] => range(count).map(value);
const halves = (count: number): number[] => each(count, (sample) => Number(sample >= count / 2));

function inGroups(column: string, groups: number, size: number, name: (group: number) => string): Study {
  const levels = each(groups * size, (sample) => name(Math.floor(sample / size)));
  return { labels: halves(groups * size), factors: [{ levels, spread: 0.65 }], columns: { [column]: levels } };
}

function measuredAt(column: string, labels: number[], levels: string[]): Study {
  return { labels, factors: [{ levels, spread: 0.6 }], columns: { [column]: levels } };
}

/** Three quarters of each class are on their own side. */
const leaning = (count: number): number[] => halves(count).map((label, sample) => (sample % 4 ? label : 1 - label));

function inTissues(levels: number[], column?: string): Study {
  const organs = levels.map((level) => ["spleen", "kidney"][level]);
  const ids = { mouse_id: levels.map((_, sample) => `M${sample}`) };
  const columns = column ? { ...ids, [column]: organs } : ids;
  return { labels: halves(levels.length), factors: [{ levels, spread: 6 }], columns };
}

export const DESIGNS: Record<string, Study> = {
  "8 mice, 5 samples each": inGroups("mouse", 8, 5, (group) => `M${group}`),
  "8 tanks, numbered within each class": inGroups("tank", 8, 5, (group) => `T${group % 4}`),
  "12 groups under an unknown name": inGroups("origin", 12, 3, (group) => `K${group}`),
  "each class from its own laboratory": measuredAt(
    "lab",
    halves(40),
    halves(40).map((own) => ["Turku", "Porto"][own]),
  ),
  "laboratories that lean to a class": measuredAt(
    "lab",
    halves(40),
    leaning(40).map((own) => ["Turku", "Porto"][own]),
  ),
  "two tissues": inTissues(
    each(24, (sample) => sample % 2),
    "organ",
  ),
  "two unnamed tissues that lean to a class": inTissues(leaning(32)),
  "sexes that lean to a class": { labels: halves(40), maleness: leaning(40) },
};
