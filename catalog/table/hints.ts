import type { Entry } from "../entry.ts";
import { keyMeans, nameKey } from "./column-names.ts";

/** What is known of a table from outside it. */
export interface Hints
  extends Pick<
    Entry,
    | "values"
    | "label"
    | "where"
    | "time"
    | "event"
    | "patient"
    | "batch"
    | "layout"
    | "exclude"
    | "asGenes"
    | "notGenes"
    | "measure"
    | "layer"
    | "cellType"
  > {
  /** The table is to be fitted as it is, so in a narrow one age is a variable even beside genes. */
  variables?: boolean;
  /** The classes come by order, from a CLS file. */
  hasClassFile?: boolean;
  /** For new samples, whose classes are not known. */
  labelsOptional?: boolean;
  /** Genes that the table should hold. They tell the layout of a table that has no classes. */
  expectedGenes?: readonly string[];
  /** The columns of the sample sheet, one of which holds the sample ids. */
  sheetColumns?: string[][];
}

/** `--event` names a column, and after an equals sign perhaps its values that mean the event. */
export function eventOf({ event }: Pick<Entry, "event">): { key: string; values?: string[] } | undefined {
  const [, key, values] = event?.match(/^(.+)=([^=()]+)$/) ?? [];
  return event === undefined ? undefined : { key: key?.trim() ?? event, values: values?.split(",") };
}

export function isClassKey(key: string, { label }: Hints): boolean {
  return label === undefined ? keyMeans(key, "class", "outcome") : key === nameKey(label);
}

/** An option names this column of the table. If the sheet has one of that name, the table's may be the gene MET. */
export function isChosen(key: string, hints: Hints): boolean {
  const { label, time, patient, batch, where = {}, sheetColumns = [] } = hints;
  const isNamed = [label, time, eventOf(hints)?.key, patient, batch, ...Object.keys(where)].some(
    (name) => name !== undefined && nameKey(name) === key,
  );
  return isNamed && !sheetColumns.some(([name]) => nameKey(name) === key);
}

export function isExpectedGene(key: string, { expectedGenes }: Hints): boolean {
  return expectedGenes?.some((gene) => nameKey(gene) === key) ?? false;
}

export function isFieldKey(key: string, hints: Hints): boolean {
  return isChosen(key, hints) || keyMeans(key, "class", "outcome", "patient", "batch", "technical");
}
