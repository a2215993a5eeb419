import { fold } from "../labels.ts";
import { isMissing } from "./number-reader.ts";
import type { Field } from "./table.ts";

/** These mostly say that nothing is known, but each can also name a class: ER status "-", or a control's stage. */
const VAGUE =
  /^(null|unknown|unk|missing(:.*)?|no data|un(available|specified|determined)|not[ _](available|applicable|known|done|(report|determin|collect|record|provid|specifi|evaluat|assess|test|perform|stat)ed)|n\.a|nd|n\.d|-{1,3}|\.)$/;
const GENOTYPE = /\b(wt|wild ?-?type|het(ero\w*)?|flox\w*|mut(ant)?|ko|knock ?-?out|genotype)\b|[+-]\/[+-]/;

/** A field's values as classes or patients: a missing one is "", and pandas' 1.0 is 1. */
export function fieldLabels({ name, values }: Field): string[] {
  const keys = new Map([...new Set(values)].map((value) => [value, fold(value)]));
  const firm = new Set([...keys].flatMap(([value, key]) => (isMissing(value) || VAGUE.test(key) ? [] : key)));
  const hasPartner = (key: string): boolean =>
    key === "null" ? [fold(name), ...firm].some((word) => GENOTYPE.test(word)) : key === "-" && firm.has("+");
  // Beside a single class, a vague word is the other one. A database's NULL never is.
  const isLabel = (value: string, key: string): boolean =>
    firm.has(key) || (VAGUE.test(key) && (hasPartner(key) || (firm.size === 1 && value !== "NULL")));
  const labels = new Map(
    [...keys].map(([value, key]) => [value, isLabel(value, key) ? value.replace(/^(-?\d+)\.0+$/, "$1") : ""]),
  );
  return values.map((value) => labels.get(value) ?? "");
}

/** Merged cells, saved as text, name each group at its first sample alone. Any other gap is a missing class. */
export function fillMergedCells(values: string[]): string[] | undefined {
  const named = values.filter(Boolean);
  const isEachOnce = named.length > 1 && new Set(named).size === named.length;
  if (values[0] === "" || !isEachOnce || 2 * named.length > values.length) return undefined;
  let last = "";
  return values.map((value) => {
    last = value || last;
    return last;
  });
}
