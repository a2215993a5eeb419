import { arraySubject, recordKey } from "../activities/subjects.ts";
import { count } from "../catalog/wording.ts";
import type { RunOptions } from "../steps/options.ts";
import { bindToArray, finder, recordCodec } from "../steps/records.ts";
import { startBundling } from "../store/bundling.ts";
import type { Store } from "../store/store.ts";
import type { PlannedArray } from "../store/tables/array.ts";
import { localContext } from "../tasks/context.ts";

/** What a run would do for an array. With no `steps`, at most quick results and its files are made again. */
export interface Remaining {
  isStored: boolean;
  steps: string[];
}

export async function remainingWork(store: Store, array: PlannedArray, options: RunOptions): Promise<Remaining> {
  const key = recordKey(arraySubject("", array, options));
  if (await store.find(key, recordCodec)) return { isStored: true, steps: [] };
  const bundled = (await startBundling(store, array.array)).store;
  const steps: string[] = [];
  for (const { name, units } of bindToArray(array, options)) {
    const own = await units(finder(localContext(bundled)));
    const stored = await Promise.all(own.map(({ key }) => bundled.holdsIntact(key)));
    if (stored.includes(false)) steps.push(name);
  }
  return { isStored: false, steps };
}

export function describeRemaining(arrays: Remaining[]): string {
  const open = arrays.filter(({ isStored }) => !isStored);
  if (open.length === 0) return "Stored: nothing to compute.";
  const steps = [...new Set(open.flatMap(({ steps }) => steps))].join(", ") || "only quick results and files";
  return `To compute, for ${open.length} of ${count(arrays.length, "pairing")}: ${steps}.`;
}
