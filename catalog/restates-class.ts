import { fold } from "./labels.ts";
import { means } from "./table/column-names.ts";

/**
 * Whether a column is the class again: it parts the samples as the labels do, and it is named as a class or spells the
 * labels out. Any other column that parts them so, such as sex, is a confounder and must be reported.
 */
export function restatesClass(
  { name, values }: { name: string; values: readonly string[] },
  labels: readonly string[],
): boolean {
  const pairs = labels.flatMap((label, sample) =>
    label && values[sample] ? [[fold(label), fold(values[sample])]] : [],
  );
  const distinct = (part: (pair: string[]) => string): number => new Set(pairs.map(part)).size;
  const [both, ofLabels, ofValues] = [
    distinct((pair) => JSON.stringify(pair)),
    distinct(([label]) => label),
    distinct(([, value]) => value),
  ];
  if (both !== ofLabels || both !== ofValues) return false;
  return means(name, "class") || pairs.every(([label, value]) => value.includes(label));
}
