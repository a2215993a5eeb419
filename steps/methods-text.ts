import type { PlannedArray } from "../store/tables/array.ts";
import type { DatasetSettings } from "../store/tables/states.ts";

/** The parts of the Methods paragraph, in order. Within a part, the steps speak in the order of their list. */
export const METHODS_PARTS = ["preparation", "panel", "evidence", "sets", "checks", "further", "assumptions"] as const;

/** A sentence that does not hold for this run is left out. */
export type Sentence = string | false | undefined;
export type MethodsText = Partial<Record<(typeof METHODS_PARTS)[number], Sentence[]>>;

/** A work as the paragraph cites it, and in full. */
export type Reference = readonly [short: string, full: string];

/** What a step's sentences are written from. */
export interface DescribedRun<Options = { steps: readonly string[] }, Figures = object> {
  options: Options;
  /** The finished arrays that the step applies to, and their datasets. */
  arrays: { array: PlannedArray; figures: Figures }[];
  datasets: DatasetSettings[];
  groups: { title: string; figures?: Figures }[];
  /** Whether another step ran on any of these arrays. */
  ran(step: string): boolean;
  /** Adds the works to the references, and gives their citation in brackets. */
  cite(...works: Reference[]): string;
}

// The works that several steps cite.

export const SHINMURA_2016: Reference = [
  "Shinmura 2016",
  "Shinmura S (2016). New Theory of Discriminant Analysis After R. Fisher. Springer.",
];

export const AMBROISE_2002: Reference = [
  "Ambroise and McLachlan 2002",
  "Ambroise C, McLachlan GJ (2002). Selection bias in gene extraction on the basis of microarray gene-expression data. PNAS 99, 6562–6566.",
];
