import { briefProbability, count } from "../../catalog/wording.ts";
import type { Performance } from "../../methods/outcomes/measures.ts";
import { inWords, measured, oneDecimal, whole } from "../../page/format.ts";
import type { Survival } from "./tables.ts";

/** For the terminal and the page. */
export function survivalSentences(
  { allGenes, randomSets, adjusted }: Omit<Survival, "curves">,
  heldOut?: Performance,
): string[] {
  return [
    heldOut?.hazardRatio &&
      `The hazard ratio for each standard deviation of the held-out score is ${measured(heldOut.hazardRatio)}.`,
    adjusted &&
      `Beside ${inWords(adjusted.columns)}, known for ${count(adjusted.cases, "patient")}, ` +
        (adjusted.hazardRatio
          ? `it is ${measured(adjusted.hazardRatio)}, with p = ${briefProbability(adjusted.p)}.`
          : "no hazard ratio can be estimated."),
    allGenes && `A score of all genes reaches a concordance of ${measured(allGenes, { isPercent: true })}.`,
    randomSets &&
      `Random sets of as many genes reach ${oneDecimal(randomSets.concordance)}% on average, and ${whole(randomSets.reaching)}% of them do as well as the panel.`,
  ].filter((sentence) => sentence !== undefined);
}
