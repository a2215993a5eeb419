import type { Trait } from "../methods/verdict/traits.ts";
import { groupLabels, tidy } from "./labels.ts";
import { isMissing } from "./table/number-reader.ts";

/** A number with a decimal point or comma, as in "61", "0,75", ">89" or "61 years". */
const MEASUREMENT = /^[<>≤≥]?\s?([+-]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[+-]?\d+)?)\s?([\p{L}%/ ]*)$/iu;
const UNKNOWN = /^(unknown|not (available|reported|applicable)|-+)$/i;
/** Whole numbers with no more values than this are codes, as for a site, and have no order. */
const MOST_CODES = 5;

/** A column of a sheet as numbers if all that is known is a number in one unit, and otherwise as groups. */
export function readTrait(cells: readonly string[]): Trait {
  const known = cells.map(tidy).map((cell) => (isMissing(cell) || UNKNOWN.test(cell) ? "" : cell));
  const parts = known.map((cell) => MEASUREMENT.exec(cell));
  const units = new Set(parts.flatMap((match) => match?.[2].toLowerCase().replace(/s$/, "") ?? []));
  if (units.size === 1 && parts.every((match, sample) => match || known[sample] === "")) {
    const numbers = parts.map((match) => (match ? Number(match[1].replace(",", ".")) : undefined));
    const distinct = [...new Set(numbers)].filter((value) => value !== undefined);
    if (distinct.length > MOST_CODES || !distinct.every(Number.isInteger)) return numbers;
  }
  const groups = new Array<string | undefined>(cells.length).fill(undefined);
  for (const { name, samples } of groupLabels(known)) for (const sample of samples) groups[sample] = name;
  return groups;
}
