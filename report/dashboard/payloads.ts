import type { Entry } from "../../catalog/entry.ts";
import type { RecurringSymbol } from "../../discriminant/validation/recurring-symbols.ts";
import type { CohortSet } from "../../steps/cohort/tables.ts";
import type { Cell } from "../../steps/csv.ts";
import type { Method1Row } from "../../steps/cv/tables.ts";
import type { StepPages } from "../../steps/index.ts";
import type { IntervalsRow } from "../../steps/intervals/step.ts";
import type { KnownRow } from "../../steps/known/step.ts";
import type { RunOptions } from "../../steps/options.ts";
import type { Kind, SetRow } from "../../steps/split/tables.ts";
import type { ArrayState, RunState } from "../run-state.ts";

// What the page is given. An export and the server hand over the same bytes under the same paths.

/** Enough sets that a large array has few files, and few enough that one loads at once. */
export const SETS_PER_CHUNK = 250;
const VALUES_PER_CHUNK = 2 ** 18;

export const genesPerChunk = (samples: number): number => Math.ceil(VALUES_PER_CHUNK / samples);

/** Values are raw bytes (see quantise.ts); everything else is gzipped JSON. */
export const paths = {
  runs: "runs",
  newestRun: "newest-run",
  overview: "overview",
  geneIndex: "gene-index",
  page: (array: string): string => `arrays/${array}/page`,
  sets: (array: string, chunk: number): string => `arrays/${array}/sets-${chunk}`,
  groupPage: (group: string): string => `groups/${group}/page`,
  geneNames: (id: string): string => `genes/${id}`,
  values: (id: string, chunk: number): string => `values/${id}-${chunk}`,
};

/** An export's payloads are inside its page or in a folder beside it. */
export type Source = "page" | "folder" | "server";
export const DATA_FOLDER = "dashboard";

export interface RunListing {
  run: string;
  started: string;
  datasets: string[];
  steps: string[];
  ending?: "finished" | "cancelled";
}

interface DatasetSettings extends Pick<Entry, "transform" | "impute" | "setAside" | "cohortRescale"> {
  name: string;
  merges: boolean;
  excludes: boolean;
}

/** With its row of summary.csv, without the empty cells. */
export type ShownArray = ArrayState & { summary: Record<string, Cell> };

export interface Overview extends Pick<RunState, "stage" | "fraction" | "secondsLeft" | "groups"> {
  arrays: ShownArray[];
  summaryColumns: string[];
  run: string;
  version: string;
  started: string;
  options: RunOptions;
  /** The run has not ended, but no worker has reported lately. */
  isSilent: boolean;
  recurring: RecurringSymbol[];
  /** What each dataset's entry says of its values and samples. Sources stay out, since the page is passed on. */
  datasets: DatasetSettings[];
}

/** One line a set, in which every id and symbol has a tab on both sides. */
export type IndexedArray = { array: ArrayState["name"]; isWhole: boolean } & Record<Kind, string>;

export interface GeneNames {
  ids: string[];
  symbols?: string[];
}

/** A Type2 set is listed without its genes, which may be all of the array's. */
export interface ListedSet extends Pick<SetRow, "genes" | "mnm" | "mnmLower" | "ratioSv"> {
  kind: Kind;
  set: number;
  type: 1 | 2;
  size: number;
  m1?: number;
  m2?: number;
  known?: string[];
  cohortError?: number;
}

export interface SetDetails extends Pick<SetRow, "genes" | "intercept">, Partial<Pick<Method1Row, "train" | "test">> {
  /** Base64 of 64-bit floats. */
  coefficients: string;
  /** Base64 of 32-bit floats. Computed from the exact values: a late set's margin can be finer than their copy. */
  scores: string;
  known?: KnownRow;
  intervals?: IntervalsRow;
  /** For each sample that was set aside; null is no score. */
  setAsideScores: (number | null)[];
  cohort?: Omit<CohortSet, "scores"> & { scores: (number | null)[] };
}

export interface Sample {
  id: string;
  label: number;
}

export interface ArrayPage extends StepPages {
  samples: Sample[];
  setAside: Sample[];
  /** SMs, then BGSs. Set `i` has its details in chunk `i / SETS_PER_CHUNK`. */
  sets: ListedSet[];
  geneNames: string;
  /** The id of each class's values. A dataset's pairings share them. */
  values: string[];
}
