import type { Trait } from "../methods/verdict/traits.ts";
import { groupLabels, tidy } from "./labels.ts";
import { GROUPED, isMissing } from "./table/number-reader.ts";

/** A number with a decimal point or comma, as in "61", "0,75", ">89" or "61 years". */
const MEASUREMENT = /^[<>≤≥]?\s?([+-]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[+-]?\d+)?)\s?([\p{L}%/ ]*)$/iu;
const UNKNOWN = /^(unknown|not (available|reported|applicable)|-+)$/i;
/** Whole numbers with no more values than this are codes, as for a site, and have no order. */
const MOST_CODES = 5;

const knownOf = (cells: readonly string[]): string[] =>
  cells.map(tidy).map((cell) => (isMissing(cell) || UNKNOWN.test(cell) ? "" : cell));

/** Undefined unless all that is known is a number in one unit. */
export function readNumbers(cells: readonly string[]): (number | undefined)[] | undefined {
  const known = knownOf(cells);
  const parts = known.map((cell) => MEASUREMENT.exec(cell));
  const units = new Set(parts.flatMap((match) => match?.[2].toLowerCase().replace(/s$/, "") ?? []));
  if (units.size !== 1 || !parts.every((match, sample) => match || known[sample] === "")) return undefined;
  if (mayMarkThousands(parts.flatMap((match) => match?.[1] ?? []))) return undefined;
  return parts.map((match) => (match ? Number(match[1].replace(",", ".")) : undefined));
}

/** Beside 567, "1,234" may be the greater or the smaller, unless another number shows a decimal comma. */
function mayMarkThousands(numbers: string[]): boolean {
  const withComma = numbers.filter((number) => number.includes(","));
  return withComma.length > 0 && withComma.length < numbers.length && withComma.every((own) => GROUPED.test(own));
}

/** A column of a sheet as numbers where they are measurements, and otherwise as groups. */
export function readTrait(cells: readonly string[]): Trait {
  const numbers = readNumbers(cells);
  const distinct = [...new Set(numbers)].filter((value) => value !== undefined);
  if (numbers && (distinct.length > MOST_CODES || !distinct.every(Number.isInteger))) return numbers;
  const groups = new Array<string | undefined>(cells.length).fill(undefined);
  for (const { name, samples } of groupLabels(knownOf(cells))) for (const sample of samples) groups[sample] = name;
  return groups;
}
