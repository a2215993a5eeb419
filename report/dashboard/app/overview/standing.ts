import { VERDICTS } from "../../../../discriminant/verdict/verdict.ts";
import { headlineErrors } from "../../../../steps/panels/readings.ts";
import type { Overview, ShownArray } from "../../payloads.ts";
import { COLOURS, type Key } from "../figures/drawing.ts";

/** Where an array stands: its verdict once it is done, and its status until then. In the order of the overview. */
export const STANDINGS = ["running", ...VERDICTS, "no verdict", "waiting", "failed"] as const;
export type Standing = (typeof STANDINGS)[number];

export const STANDING_KEYS: Record<Standing, Key & { glyph: string }> = {
  running: { label: "Running", colour: COLOURS.blue, symbol: "circle", glyph: "▶\ufe0e" },
  signal: { label: "Signal", colour: COLOURS.green, symbol: "circle", glyph: "●" },
  weak: { label: "Weak", colour: COLOURS.orange, symbol: "triangle", glyph: "▲" },
  none: { label: "No signal", colour: COLOURS.grey, symbol: "square", glyph: "■" },
  confounded: { label: "Confounded", colour: COLOURS.vermilion, symbol: "star", glyph: "★" },
  "too few samples": { label: "Too few samples", colour: COLOURS.purple, symbol: "diamond", glyph: "◆" },
  "no verdict": { label: "No verdict", colour: COLOURS.sky, symbol: "cross", glyph: "✚" },
  waiting: { label: "Waiting", colour: COLOURS.grey, symbol: "circle", glyph: "○" },
  failed: { label: "Failed", colour: COLOURS.vermilion, symbol: "cross", glyph: "✕" },
};

export function standingOf({ status, figures }: ShownArray): Standing {
  return status === "done" ? (figures?.verdict ?? "no verdict") : status;
}

/** The strongest evidence first. The interval's upper limit keeps a lucky small study from the top. */
export function byEvidence(first: ShownArray, second: ShownArray): number {
  const rank = (array: ShownArray): number => STANDINGS.indexOf(standingOf(array));
  const error = ({ figures }: ShownArray): number => headlineErrors(figures)?.balancedError.upper ?? 100;
  return rank(first) - rank(second) || error(first) - error(second);
}

export const isUnderWay = ({ stage }: Overview): boolean => stage === "loading" || stage === "screening";

export function classesOf({ array }: ShownArray): string | undefined {
  return array?.classes
    .map(({ name, size }) => `${name}\u00a0(${size})`)
    .join(array.classes.length === 2 ? " vs " : ", ");
}

const OWN_COMMANDS: string[] = ["models", "compare", "diagnose"];

/** False for a run of `models`, `compare` or `diagnose`, which gives no verdicts and needs no apology for that. */
export function isScreening({ options: { steps } }: Overview): boolean {
  return steps.includes("holdout") || steps.includes("chance") || !steps.some((step) => OWN_COMMANDS.includes(step));
}
