import type { Entry } from "../entry.ts";

/** Why a series, or a part of it, is not proposed. */
export type Cause =
  | "no sample has the disease"
  | "no controls"
  | "the samples do not state a diagnosis"
  | "cell lines or cultures"
  | "animals"
  | "too few samples"
  | "cases and controls are of different tissues"
  | "the cases may have another disease"
  | "the controls are patients' own tissue"
  | "the controls may have the disease"
  | "the values are not understood";

/** A key that a person could take the classes from. */
export interface Choice {
  label: string;
  values: { name: string; size: number }[];
}

/** One comparison in a series, or the reason that there is none. An unsure one has the best guess, if there is one. */
export interface Proposal {
  status: "proposed" | "unsure" | "none";
  /** The key that holds the class. */
  label?: string;
  /** That key's own values. */
  cases: string[];
  controls: string[];
  /** Only samples that have one of the listed values of each of these keys. */
  where: Record<string, string[]>;
  /** By a name that is the same in all series. Absent if the series does not state it. */
  tissue?: string;
  /** The same for the comparisons that may be pooled. */
  contrast?: string;
  /** Positions among the series' samples. */
  samples: { cases: number[]; controls: number[] };
  cause?: Cause;
  why: string;
  choices: Choice[];
}

/** What a catalog's entry says to make the comparison. */
export function entrySettings(
  question: string,
  { label, cases, controls, where, tissue, contrast }: Proposal,
): Pick<Entry, "label" | "merge" | "classes" | "control" | "where" | "tissue" | "contrast"> {
  return {
    label,
    merge: { [question]: cases, control: controls },
    classes: [question, "control"],
    control: "control",
    ...(Object.keys(where).length > 0 && { where }),
    ...(tissue && { tissue, contrast }),
  };
}
