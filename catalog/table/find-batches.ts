import { fold } from "../labels.ts";
import { namedField } from "./choose-field.ts";
import { means, nameKey } from "./column-names.ts";
import { fieldLabels } from "./missing-labels.ts";
import type { Field } from "./table.ts";

/** Classes are compared within a batch, which takes a few samples. A column of smaller groups is an id of some kind. */
const SMALLEST_MEAN_BATCH = 3;
const TIME_OF_DAY = /[ T]\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[ap]m|Z)?/i;
const UNKNOWN = "(unknown)";

export interface Batches {
  fields: Field[];
  batches: string[];
}

/** The field that --batch names, or else those that plainly are batches, crossed for as long as batches stay large. */
export function findBatches(groups: Field[][], taken: (Field | undefined)[], key?: string): Batches | undefined {
  if (key !== undefined) {
    if (fold(key) === "none" && !groups.flat().some(({ name }) => nameKey(name) === "none")) return undefined;
    const field = namedField(groups, key, "--batch");
    return { fields: [field], batches: batchNames(field) };
  }
  let found: Batches | undefined;
  for (const field of groups.flat().filter((one) => !taken.includes(one) && means(one.name, "batch"))) {
    const batches = batchNames(field).map((name, sample) => (found ? `${found.batches[sample]} / ${name}` : name));
    const distinct = new Set(batches).size;
    const dividesFurther = distinct > (found ? new Set(found.batches).size : 1);
    if (dividesFurther && batches.length >= SMALLEST_MEAN_BATCH * distinct) {
      found = { fields: [...(found?.fields ?? []), field], batches };
    }
  }
  return found;
}

/** Arrays that were scanned on one day are one batch. */
function batchNames(field: Field): string[] {
  const spellings = new Map<string, string>();
  return fieldLabels(field).map((label) => {
    const name = label.replace(TIME_OF_DAY, "") || UNKNOWN;
    if (!spellings.has(fold(name))) spellings.set(fold(name), name);
    return spellings.get(fold(name)) ?? name;
  });
}
