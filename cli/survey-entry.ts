import { max, sum } from "d3-array";
import pMap from "p-map";
import { loadEntry } from "../activities/loading/load-entry.ts";
import { SOURCE_FIELDS } from "../catalog/entry.ts";
import { isLocal, type NamedEntry } from "../catalog/expand-sources.ts";
import { InputError } from "../catalog/input-error.ts";
import { findCumida } from "../catalog/sources/cumida.ts";
import { estimateCumida } from "../catalog/sources/estimate-cumida.ts";
import { sourceKind } from "../catalog/sources/source-kind.ts";
import { estimateWork, serialSeconds } from "../steps/index.ts";
import type { RunOptions } from "../steps/options.ts";
import { withScratchLayer } from "../store/memory-objects.ts";
import { withScratch } from "../store/scratch.ts";
import { openStore, type Store } from "../store/store.ts";
import type { PlannedArray } from "../store/tables/array.ts";
import { localContext } from "../tasks/context.ts";
import { type Remaining, remainingWork } from "./survey-store.ts";

/** What can be told of a dataset without a download or a solver. */
export interface Survey {
  entry: NamedEntry;
  /** Read from its files; taken from the built-in list; remote, and so not known; or faulty. */
  status: "checked" | "listed" | "remote" | "failed";
  error?: string;
  samples?: number;
  genes?: number;
  classCount?: number;
  classes?: PlannedArray["classes"];
  pairings?: number;
  arrays?: PlannedArray[];
  /** For each array, if a store was named. */
  remaining?: Remaining[];
  bytes?: number;
  /** The estimated time on one core. */
  seconds?: number;
  /** Its longest piece of work that can't be shared among cores. */
  serialSeconds?: number;
}

export async function surveyEntry(entry: NamedEntry, options: RunOptions, store?: Store): Promise<Survey> {
  if (sourceKind(entry.source) === "cumida") {
    const dataset = findCumida(entry.source);
    const { samples, genes, classes: classCount } = dataset;
    const geneCount = Math.min(genes, options.genes ?? genes);
    const estimate = estimateCumida(
      dataset,
      (sampleCount) => estimateWork({ sampleCount, geneCount }, options),
      entry.classes?.length,
    );
    const serial = serialSeconds({ sampleCount: (2 * samples) / classCount, geneCount }, options);
    return { entry, status: "listed", samples, genes, classCount, ...estimate, serialSeconds: serial };
  }
  const files = SOURCE_FIELDS.flatMap((field) => entry[field] ?? []);
  if (!files.every(isLocal)) return { entry, status: "remote" };
  try {
    const arrays = await loadAside(entry, options, store);
    const remaining =
      store && (await pMap(arrays, (array) => remainingWork(store, array, options), { concurrency: 1 }));
    return { entry, status: "checked", ...describe(entry, arrays, options, remaining), remaining };
  } catch (error) {
    if (error instanceof InputError) return { entry, status: "failed", error: error.message };
    throw error;
  }
}

/** Loads it as a run would, into a temporary store, so that it finds the same faults. */
async function loadAside(entry: NamedEntry, options: RunOptions, store?: Store): Promise<PlannedArray[]> {
  return withScratch(async (scratch) => {
    const context = {
      ...localContext(store ? withScratchLayer(store) : await openStore(scratch)),
      scratch,
      run: "catalog",
      uploads: [],
      isOffline: true,
    };
    return (await loadEntry(entry, options, context)).arrays;
  });
}

/** Each sample's own class, once. "Censored" and "the rest" are other names for the same samples. */
function classesOf({ pairings }: NamedEntry, arrays: PlannedArray[]): PlannedArray["classes"] {
  const ofClasses = arrays.filter(({ outcome }) => !outcome || outcome === "classes");
  if (ofClasses.length === 0) return arrays[0].classes;
  const byName = new Map(ofClasses.flatMap(({ classes }) => classes.map((own) => [own.name, own])));
  // The arrays against the rest come last, and two classes have none.
  if (pairings?.includes("rest") && ofClasses.length > 1)
    byName.delete(ofClasses[ofClasses.length - 1].classes[1].name);
  return [...byName.values()];
}

function describe(
  entry: NamedEntry,
  arrays: PlannedArray[],
  options: RunOptions,
  remaining?: Remaining[],
): Omit<Survey, "entry" | "status"> {
  const classes = classesOf(entry, arrays);
  const left = (place: number): RunOptions => ({
    ...options,
    steps: options.steps.filter((step) => remaining?.[place].steps.includes(step) ?? true),
  });
  return {
    samples: sum(classes, ({ size }) => size),
    genes: arrays[0].inputGenes,
    classCount: classes.length,
    classes,
    pairings: arrays.length,
    arrays,
    seconds: sum(arrays, (array, place) => (remaining ? estimateWork(array, left(place)) : array.work)),
    serialSeconds: max(arrays, (array, place) => serialSeconds(array, left(place))),
  };
}
