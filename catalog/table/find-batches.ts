import { fold } from "../labels.ts";
import { namedField, saysNone } from "./choose-field.ts";
import { means } from "./column-names.ts";
import { fieldLabels } from "./missing-labels.ts";
import type { Field } from "./table.ts";

/** Classes are compared within a batch, which takes a few samples. A column of smaller groups is an id of some kind. */
export const SMALLEST_MEAN_BATCH = 3;
const TIME_OF_DAY = /[ T]\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[ap]m|Z)?/i;
const UNKNOWN = "(unknown)";

export interface Batches {
  fields: Field[];
  batches: string[];
}

/** The field that --batch names, or else those that plainly are batches, crossed for as long as batches stay large. */
export function findBatches(groups: Field[][], taken: (Field | undefined)[], key?: string): Batches | undefined {
  if (key !== undefined) {
    if (saysNone(groups, key)) return undefined;
    const field = namedField(groups, key, "--batch");
    return { fields: [field], batches: batchNames(field) };
  }
  let found: Batches | undefined;
  for (const field of groups.flat().filter((one) => !taken.includes(one) && means(one.name, "batch"))) {
    const batches = crossed(found?.batches, batchNames(field));
    if (batches) found = { fields: [...(found?.fields ?? []), field], batches };
  }
  return found;
}

export function bothNames(first: readonly string[] | undefined, second: readonly string[]): string[] {
  return second.map((name, sample) => (first ? `${first[sample]} / ${name}` : name));
}

/** Undefined unless `further` divides the batches, and leaves them large. */
export function crossed(batches: readonly string[] | undefined, further: readonly string[]): string[] | undefined {
  const both = bothNames(batches, further);
  const distinct = new Set(both).size;
  const dividesFurther = distinct > (batches ? new Set(batches).size : 1);
  return dividesFurther && both.length >= SMALLEST_MEAN_BATCH * distinct ? both : undefined;
}

/** Arrays that were scanned on one day are one batch. */
export function batchNames(field: Field): string[] {
  const spellings = new Map<string, string>();
  return fieldLabels(field).map((label) => {
    const name = label.replace(TIME_OF_DAY, "") || UNKNOWN;
    if (!spellings.has(fold(name))) spellings.set(fold(name), name);
    return spellings.get(fold(name)) ?? name;
  });
}
