import { range } from "d3-array";
import { describeDecision } from "../../../catalog/reading.ts";
import { type Matrix, scores } from "../../../numerics/matrix.ts";
import {
  type ArrayPage,
  EFFECTS_PER_CHUNK,
  type Effects,
  genesPerChunk,
  type ListedSet,
  paths,
  SETS_PER_CHUNK,
  type SetDetails,
} from "../../../page/payloads.ts";
import { quantise } from "../../../page/quantise.ts";
import { appliesTo, type Figures, type Options, stepsOf } from "../../../steps/index.ts";
import { isLog2, panelColumns } from "../../../steps/panels/page.ts";
import { asReported } from "../../../steps/panels/readings.ts";
import { GENE_EVIDENCE, PANEL_SET } from "../../../steps/panels/tables.ts";
import type { ArrayResults, GroupResults, Kept } from "../../../steps/results.ts";
import { type ReportedSet, readSets } from "../../../steps/sets/read-sets.ts";
import { readArrayValues } from "../../../store/array-values.ts";
import { contentId } from "../../../store/keys.ts";
import type { PlannedArray } from "../../../store/tables/array.ts";
import type { PlannedGroup } from "../../../store/tables/run.ts";
import type { OpenArray } from "../../open-results.ts";
import { geneNamesId, geneNamesOf } from "./index-genes.ts";
import { packJson, toBase64 } from "./pack.ts";
import { readSetExtras, type SetExtras } from "./set-extras.ts";

/** How to make each payload, by its path. */
export type Payloads = Map<string, () => Promise<Uint8Array>>;

/** All that an array's views can ask for. Nothing is made until it is asked for. */
export async function arrayPayloads(results: OpenArray): Promise<Payloads> {
  const { store, array, selection } = results;
  const sets = await readSets(results);
  let reading: Promise<{ matrix: Matrix }> | undefined;
  async function readValues(): Promise<Matrix> {
    reading ??= readArrayValues(store, array.array);
    return (await reading).matrix;
  }

  const extras = await readSetExtras(results, sets);
  const geneNames = geneNamesId(results);
  const classes = array.classes.map((_, label) => classValues(results, label));
  const shared = { geneNames, values: classes.map(({ id }) => id) };

  const payloads = effectPayloads(array, results);
  payloads.set(paths.page(array.name), async () =>
    packJson({ ...shared, ...(await arrayPage(results, sets, extras)) }),
  );
  payloads.set(paths.geneNames(geneNames), async () => packJson(geneNamesOf(results)));
  for (let first = 0; first < sets.length; first += SETS_PER_CHUNK) {
    payloads.set(paths.sets(array.name, first / SETS_PER_CHUNK), async () => {
      const matrix = await readValues();
      const chunk = sets.slice(first, first + SETS_PER_CHUNK);
      return packJson(chunk.map((set, index) => detailsOf(set, matrix, extras.bySet[first + index])));
    });
  }
  for (const { id, samples } of sets.length > 0 ? classes : []) {
    const step = genesPerChunk(samples.length);
    for (let first = 0; first < selection.genes; first += step) {
      const end = Math.min(first + step, selection.genes);
      payloads.set(paths.values(id, first / step), async () => quantise(await readValues(), samples, first, end));
    }
  }
  return payloads;
}

/** They need the record alone, since a gene's view asks them of every array. */
export function effectPayloads(
  { name, geneCount, inputGenes }: PlannedArray,
  record: Kept & { figures: Figures },
): Payloads {
  const hasEffects = record.keysOf(GENE_EVIDENCE).length > 0 && record.figures.verdict !== "confounded";
  async function effectsFrom(first: number): Promise<Uint8Array> {
    const [{ logFoldChange, q, skipped }] = await record.read(GENE_EVIDENCE);
    const [{ preparation }] = await record.read(PANEL_SET);
    const own = (values: number[]): number[] => values.slice(first, first + EFFECTS_PER_CHUNK).map(asReported);
    return packJson({
      changes: own(logFoldChange),
      skipped: skipped?.filter((gene) => gene >= first && gene < first + EFFECTS_PER_CHUNK),
      isLog2: isLog2(preparation, inputGenes),
      q: own(q),
      inPanels: (await panelColumns(record)).flat(),
    } satisfies Effects);
  }
  const firsts = range(0, hasEffects ? geneCount : 0, EFFECTS_PER_CHUNK);
  return new Map(firsts.map((first, chunk) => [paths.effects(name, chunk), () => effectsFrom(first)]));
}

export function groupPayloads({ name, step }: PlannedGroup, results: GroupResults<Figures, Options>): Payloads {
  const own = stepsOf("group").find((each) => each.name === step);
  return new Map([[paths.groupPage(name), async () => packJson((await own?.page?.(results)) ?? {})]]);
}

async function arrayPage(
  results: OpenArray,
  sets: ReportedSet[],
  { bySet, setAside }: SetExtras,
): Promise<Partial<ArrayPage>> {
  const { sampleIds, labels } = results.selection;
  const page = {
    samples: sampleIds.map((id, sample) => ({ id, label: labels[sample] })),
    setAside,
    skipped: stepsOf("array").flatMap((step) => (appliesTo(step, results.array) ? [] : step.name)),
    reading: results.array.reading?.map(describeDecision) ?? [],
    sets: sets.map(({ kind, set, type, genes, mnm, mnmLower, m1, m2, ratioSv }, index): ListedSet => {
      const known = bySet[index].known?.found.map((found) => found.known.map(({ symbol }) => symbol).join("/"));
      const cohortError = bySet[index].cohort?.error?.value;
      const listed = type === 1 ? genes : [];
      return { kind, set, type, size: genes.length, genes: listed, mnm, mnmLower, m1, m2, ratioSv, known, cohortError };
    }),
  };
  for (const step of stepsOf("array")) Object.assign(page, await step.page?.(results));
  return { ...page, ...(await results.upgrade?.page?.(results)) };
}

/** A class has the same values in each of its pairings, unless counts were normalised, or gaps treated, pairing by pairing. */
function classValues({ array, selection }: ArrayResults, label: number): { id: string; samples: number[] } {
  const { matrix, genes, transform, impute, labels } = selection;
  const samples = [...labels.keys()].filter((sample) => labels[sample] === label);
  const pairing = transform === "counts" || impute || array.missingGenes > 0 ? array.array : undefined;
  const ofDataset = samples.map((sample) => selection.samples[sample]);
  return { id: contentId([matrix, genes, transform, pairing, ofDataset]), samples };
}

function detailsOf(set: ReportedSet, matrix: Matrix, extras: SetExtras["bySet"][number]): SetDetails {
  const { type, genes, intercept, train, test } = set;
  return {
    genes: type === 2 ? genes : undefined,
    intercept,
    train,
    test,
    coefficients: toBase64(new Float64Array(set.coefficients)),
    scores: toBase64(new Float32Array(scores(matrix, genes, set))),
    ...extras,
  };
}
