import { extent } from "d3-array";
import { list } from "../../catalog/wording.ts";
import { inWords, whole } from "../../page/format.ts";
import type { ContrastFigures } from "./tables.ts";

const MOST_LISTED = 6;

type Tested = Required<Pick<ContrastFigures["arrays"][number], "dataset" | "balancedError" | "auc">>;

function testedArrays({ arrays }: ContrastFigures): Tested[] {
  return arrays.flatMap(({ dataset, balancedError, auc }) =>
    balancedError && auc ? { dataset, balancedError, auc } : [],
  );
}

/** In how many left-out arrays the other studies' panel did better than guessing. */
export function timesBetter(contrast: ContrastFigures): number {
  return testedArrays(contrast).filter(({ balancedError, auc }) => balancedError.value < 50 && auc.value > 0.5).length;
}

/** Each study's figure, or of many only the range. */
export function listFigures(figures: number[], format: typeof whole): string {
  return figures.length > MOST_LISTED
    ? extent(figures).map(format).join(" to ")
    : inWords(figures.map((own) => `${format(own)}`));
}

/** Such as "2 of the 3 studies left out". */
export function ofLeftOut(some: number, all: number): string {
  if (all === 1) return some === 1 ? "the one study left out" : "no study left out";
  if (some === all) return `${all === 2 ? "both" : `all ${all}`} studies left out`;
  return `${some || "none"} of the ${all} studies left out`;
}

/** What the left-out studies show, from their figures: a `mixed` contrast may have worked in all of them, or in none. */
export function contrastSentence(contrast: ContrastFigures): string {
  const tested = testedArrays(contrast);
  if (!contrast.verdict || tested.length === 0) return "It takes a second, independent study to test a panel.";
  const errors = tested.map(({ balancedError }) => balancedError.value);
  const better = timesBetter(contrast);
  const reversed = tested.filter(({ auc }) => auc.upper < 0.5).map(({ dataset }) => dataset);
  const swapped = contrast.arrays.flatMap(({ dataset, findings }) => (findings.includes("swapped") ? dataset : []));
  // Its scores run the wrong way in the sound studies too, since their panels learned from the swapped one.
  const cause =
    swapped.length > 0 && swapped.length < tested.length
      ? `The labels of ${list(swapped, String)} look swapped.`
      : reversed.length > 0 &&
        `In ${list(reversed, String)} its scores ran the wrong way, as when some study's labels are swapped.`;
  return [
    `The panel that the other studies chose did better than guessing in ${ofLeftOut(better, tested.length)}, with errors of ${listFigures(errors, whole)}%.`,
    cause,
    contrast.verdict === "fails" && better > 0 && "Chance can do as well.",
    contrast.verdict === "mixed" &&
      (better === tested.length ? "That is not enough to confirm it: see below." : "Find out why before you go on."),
  ]
    .filter(Boolean)
    .join(" ");
}
