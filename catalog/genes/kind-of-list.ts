import { bisectLeft, extent, sum } from "d3-array";
import { byAlias, byEntrez, bySymbol, humanGenes } from "./human-genes.ts";

/** The share of a list of Entrez ids that the table knows; the others have been withdrawn since. */
const STILL_KNOWN = 0.95;
/** How many numbers on either side of one show how likely it is to be a gene's by chance. */
const NEIGHBOURHOOD = 500;
/** Numbers that fill this much of their range are a count, 1, 2, 3. */
const COUNTING = 0.9;
/** This many current symbols are no accident, whatever else the list holds. */
const MANY_SYMBOLS = 100;
/** In a shorter list: clinical measures such as AST and PSA are aliases too, but seldom current symbols. */
const LEAST_CURRENT = 0.25;
const LEAST_KNOWN = 0.5;
/** A mouse's or rat's list has more symbols than this that no human gene ever had. */
const FOREIGN_SHARE = 0.05;

/** Four small numbers in five are some gene's id, so the list must hit genes more often than its neighbours do. */
export function areEntrezIds(numbers: readonly number[]): boolean {
  const distinct = [...new Set(numbers)];
  const [least = 0, greatest = 0] = extent(distinct);
  if (distinct.length === 0 || (distinct.length > 1 && distinct.length >= COUNTING * (greatest - least + 1))) {
    return false;
  }
  const ids = humanGenes().map(({ entrez }) => entrez);
  const logLikelihoodRatio = sum(distinct, (number) => {
    const [from, to] = [Math.max(1, number - NEIGHBOURHOOD), number + NEIGHBOURHOOD];
    const byChance = Math.min(STILL_KNOWN, (bisectLeft(ids, to) - bisectLeft(ids, from)) / (to - from));
    return Math.log(byEntrez().has(number) ? STILL_KNOWN / byChance : (1 - STILL_KNOWN) / (1 - byChance));
  });
  return logLikelihoodRatio > 0;
}

/** Whether words are gene symbols, and whose. */
export function speciesOfSymbols(words: readonly string[]): "human" | "other" | undefined {
  if (words.length === 0 || isNumbered(words)) return undefined;
  const notCurrent = words.map((word) => word.toUpperCase()).filter((word) => !bySymbol().has(word));
  const current = words.length - notCurrent.length;
  if (current < Math.min(MANY_SYMBOLS, LEAST_CURRENT * words.length)) return undefined;
  const unknownShare = notCurrent.filter((word) => !byAlias().has(word)).length / words.length;
  if (current < MANY_SYMBOLS && 1 - unknownShare < LEAST_KNOWN) return undefined;
  const inRodentStyle = words.filter((word) => /^[A-Z][a-z]/.test(word)).length > words.length / 2;
  return inRodentStyle && unknownShare > FOREIGN_SHARE ? "other" : "human";
}

/** F1, F2, F3 are features, though F2 and F3 are genes too. */
function isNumbered(words: readonly string[]): boolean {
  const letter = words[0][0];
  return words.length > 1 && words.every((word) => word[0] === letter && /^.\d+$/.test(word));
}
