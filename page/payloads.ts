import type { Cell } from "../store/csv.ts";
import type { ArrayStateOf, DatasetSettings, GroupStateOf, RunProgress } from "../store/tables/states.ts";
import type { Figures, StepData } from "./step-data.ts";

// What the page is given. An export and the server hand over the same bytes under the same paths.

/** Enough sets that a large array has few files, and few enough that one loads at once. */
export const SETS_PER_CHUNK = 250;
const VALUES_PER_CHUNK = 2 ** 18;

export const EFFECTS_PER_CHUNK = 8192;
/** Nearly every gene is in some set: only these first ones of a split are telling. */
export const EARLY_SETS = 10;

export const genesPerChunk = (samples: number): number => Math.ceil(VALUES_PER_CHUNK / samples);

/** Values are raw bytes (see quantise.ts); everything else is gzipped JSON. */
export const paths = {
  runs: "runs",
  newestRun: "newest-run",
  overview: "overview",
  geneIndex: "gene-index",
  page: (array: string): string => `arrays/${array}/page`,
  sets: (array: string, chunk: number): string => `arrays/${array}/sets-${chunk}`,
  effects: (array: string, chunk: number): string => `arrays/${array}/effects-${chunk}`,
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
  state: "running" | "no worker" | "stopped" | "finished" | "cancelled";
}

/** "stopped": the run has ended, and nothing will finish it. */
type Shown<State extends { status: string }> = Omit<State, "status"> & { status: State["status"] | "stopped" };

/** With its row of summary.csv, without the empty cells. */
export type ShownArray = Shown<ArrayStateOf<Figures>> & { summary: Record<string, Cell> };
export type ShownGroup = Shown<GroupStateOf<Figures>>;

export interface Overview extends RunProgress {
  groups: ShownGroup[];
  arrays: ShownArray[];
  summaryColumns: string[];
  run: string;
  version: string;
  started: string;
  options: StepData["options"];
  /** What the run did, with a line break between paragraphs, the works that it cites, and a paragraph on each search of GEO. */
  methods: { paragraph: string; references: string[]; searches?: string[] };
  /** The options that the run's steps read. */
  optionsUsed: string[];
  /** The run has not ended, but no worker has reported lately. */
  isSilent: boolean;
  /** What a reader must know of how the run was made. */
  caveat?: string;
  listings?: Listing[];
  /** What each dataset's entry says of its values and samples. Sources stay out, since the page is passed on. */
  datasets: DatasetSettings[];
}

export type SetKind = "sm" | "bgs";

/** A section that is a plain table, for results that have no view of their own. */
export interface Listing {
  id: string;
  title: string;
  lead: string;
  /** For the top of the page, with a link to the table. */
  caution?: string;
  columns: { label: string; help?: string; link?: "gene" | "set" }[];
  rows: (Cell | null)[][];
}

/** The genes of an array's panels, and of its early sets. */
export type Holdings = Record<SetKind | "panel", number[][]>;

/** Every gene of a run. A gene is a symbol, or where a table has none an id; elsewhere it is its place in `genes`. */
export interface GeneIndex {
  /** Its name and then its other names, with tabs between them. */
  genes: string[];
  /** In hexadecimal, a bit for each of `tables`: those that analysed the gene, and those where `--genes` cut it off. */
  used: string[];
  cut: string[];
  /** Of the genes that some array holds. */
  descriptions: Record<number, string>;
  /** The genes that a name may stand for, where that is not one alone and the run has either. */
  ambiguous: [alias: string, ...symbols: string[]][];
  /** Each distinct list of gene names. */
  tables: { names: string; hasSymbols: boolean }[];
  arrays: (Holdings & { array: string; table: number })[];
}

/** For a run of columns. */
export interface Effects {
  /** The log2 fold changes. They and `q` are those of gene-evidence.csv. */
  changes: number[];
  /** Otherwise the changes are differences in the table's units. */
  isLog2: boolean;
  /** The columns that were not analysed, and have no figures. */
  skipped?: number[];
  q: number[];
  /** The columns of the whole array that its panels hold, from the recommended panel on. */
  inPanels: number[];
}

/** A Type2 set is listed without its genes, which may be all of the array's. */
export interface ListedSet {
  kind: SetKind;
  set: number;
  type: 1 | 2;
  size: number;
  genes: number[];
  mnm: number;
  mnmLower: number;
  ratioSv?: number;
  m1?: number;
  m2?: number;
  known?: string[];
  cohortError?: number;
}

export type SetDetails = StepData["setDetails"] & {
  intercept: number;
  /** Of a Type2 set. The others are listed with theirs. */
  genes?: number[];
  /** Base64 of 64-bit floats. */
  coefficients: string;
  /** Base64 of 32-bit floats. Computed from the exact values: a late set's margin can be finer than their copy. */
  scores: string;
  /** For each sample that was set aside; null is no score. */
  setAsideScores: (number | null)[];
};

export interface Sample {
  id: string;
  label: number;
}

export type ArrayPage = StepData["pages"] & {
  samples: Sample[];
  setAside: Sample[];
  /** SMs, then BGSs. Set `i` has its details in chunk `i / SETS_PER_CHUNK`. */
  sets: ListedSet[];
  geneNames: string;
  /** Genes go by the table's own symbols, though they may have newer ones. */
  keepsSymbols?: boolean;
  /** Each takes the place of the view with its id. */
  listings?: Listing[];
  /** The steps that do not apply to its kind of outcome. */
  skipped: string[];
  /** How the table was read, a line for each decision. */
  reading: string[];
  /** The id of each class's values. A dataset's pairings share them. */
  values: string[];
};
