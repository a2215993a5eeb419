import { count, list } from "../catalog/wording.ts";
import { VERDICTS } from "../methods/verdict/criteria.ts";
import { COLOURS, type Key } from "./figures/drawing.ts";
import type { Overview, ShownArray } from "./payloads.ts";

/** Where an array stands: its verdict once it has one, and its status until then. In the order of the overview. */
export const STANDINGS = ["running", ...VERDICTS, "no verdict", "waiting", "stopped", "failed"] as const;
export type Standing = (typeof STANDINGS)[number];

export type BadgeKey = Key & { glyph: string };

export const STANDING_KEYS: Record<Standing, BadgeKey> = {
  running: { label: "Running", colour: COLOURS.blue, symbol: "circle", glyph: "▶\ufe0e" },
  signal: { label: "Signal", colour: COLOURS.green, symbol: "circle", glyph: "●" },
  weak: { label: "Weak", colour: COLOURS.orange, symbol: "triangle", glyph: "▲" },
  none: { label: "No signal", colour: COLOURS.grey, symbol: "square", glyph: "■" },
  confounded: { label: "Confounded", colour: COLOURS.vermilion, symbol: "star", glyph: "★" },
  "too few samples": { label: "Too few samples", colour: COLOURS.purple, symbol: "diamond", glyph: "◆" },
  "no verdict": { label: "No verdict", colour: COLOURS.sky, symbol: "cross", glyph: "✚" },
  waiting: { label: "Waiting", colour: COLOURS.grey, symbol: "circle", glyph: "○" },
  stopped: { label: "Stopped", colour: COLOURS.grey, symbol: "square", glyph: "□" },
  failed: { label: "Failed", colour: COLOURS.vermilion, symbol: "cross", glyph: "✕" },
};

export function standingOf({ status, figures }: ShownArray): Standing {
  return status === "failed" ? status : (figures?.verdict ?? (status === "done" ? "no verdict" : status));
}

export const isUnderWay = ({ stage }: Overview): boolean => stage === "loading" || stage === "screening";

export function classesOf({ array, figures }: Pick<ShownArray, "array" | "figures">): string | undefined {
  const sized = array?.classes.map(({ name, size }) => `${name}\u00a0(${size})`);
  const classes =
    array?.outcome === "survival"
      ? `survival, ${count(array.classes[0].size, "event")} in ${count(array.sampleCount, "sample")}`
      : array?.outcome === "number"
        ? `${array.classes[0].name}, in ${count(array.sampleCount, "sample")}`
        : sized?.join(sized.length === 2 && !array?.outcome ? " vs " : ", ");
  if (!array || array.array === array.fullArray) return classes;
  return `${classes}, and ${figures?.setAside ?? "some"} set aside`;
}

/** Tells an array from its dataset's other pairings. */
export function titleOf({ dataset, array }: ShownArray): string {
  if (array?.outcome === "survival") return `${dataset}: survival`;
  return array ? `${dataset}: ${array.classes.map(({ name }) => name).join(" vs ")}` : dataset;
}

/** What follows the word "batches", since they may be sexes or tissues. */
export function byBatchColumns({ reading = [] }: NonNullable<ShownArray["array"]>): string {
  const columns = reading.flatMap(({ role, names }) => (role === "batch" ? names : []));
  return columns.length > 0 ? ` (by ${list(columns)})` : "";
}

/** The evidence speaks against its genes, or can't speak for them. Its lists of genes then stay out of view. */
export function isMisleading({ figures }: Pick<ShownArray, "figures">): boolean {
  return figures?.verdict !== undefined && figures.verdict !== "signal";
}

export const TAKE_NO_GENE = "Take no gene from this array.";

/** Why the gene sets of an array that `isMisleading` are no findings. */
export function whySetsMislead({ figures }: Pick<ShownArray, "figures">): string {
  return figures?.verdict === "confounded"
    ? "The classes can't be told from the batches, so a set that separates them may only tell the batches apart."
    : "This array holds no clear signal, and noise gives such sets too.";
}
