import { splitKinds } from "./task.ts";

const NAMES = { sm: { sets: "SMs", count: "LSD1" }, bgs: { sets: "BGSs", count: "LSD2" } };

/** The kinds of set that a run made, and the names of their error-free counts, for a sentence. */
export function splitsInWords(options: { steps: readonly string[] }): {
  kinds: string;
  counts: string;
  isOne: boolean;
} {
  const names = splitKinds(options).map((kind) => NAMES[kind]);
  return {
    kinds: names.map(({ sets }) => sets).join(" and "),
    counts: names.map(({ count }) => count).join(" and "),
    isOne: names.length === 1,
  };
}

export function firstSms(most: number, { maxSets = most }: { maxSets?: number }): string {
  const sets = Math.min(most, maxSets);
  return sets === 1 ? "first SM" : `first ${sets} SMs`;
}
