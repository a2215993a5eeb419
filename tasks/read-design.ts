import { outcomeType } from "../methods/outcomes/index.ts";
import type { Outcome } from "../methods/outcomes/outcome.ts";
import type { Design } from "../methods/statistics/design.ts";
import { keys } from "../store/keys.ts";
import type { Store } from "../store/store.ts";
import { type ArrayRef, namesCodec, type Selection, selectionCodec } from "../store/tables/array.ts";

export interface StudyDesign {
  selection: Selection;
  outcome: Outcome;
  /** For two classes: +1 for the first and -1 for the second. */
  y: Int8Array;
  design: Design;
}

/** The outcome and the design of the full array, or of `array`, a part of it. */
export async function readDesign(
  store: Store,
  { fullArray, patients, batches }: Pick<ArrayRef, "fullArray" | "patients" | "batches">,
  array = fullArray,
): Promise<StudyDesign> {
  const full = await store.read(keys.selection(fullArray), selectionCodec);
  const selection = array === fullArray ? full : await store.read(keys.selection(array), selectionCodec);
  const y = Int8Array.from(selection.labels, (label) => (label === 0 ? 1 : -1));
  const namesOf = async (id?: string): Promise<string[] | undefined> => {
    const ofFull = id === undefined ? undefined : await store.read(keys.names(id), namesCodec);
    return ofFull && selection.samples.map((sample) => ofFull[full.samples.indexOf(sample)]);
  };
  const { kind, values } = selection.outcome ?? {};
  const outcome = outcomeType(kind).of({ labels: selection.labels, values });
  return { selection, outcome, y, design: { units: await namesOf(patients), blocks: await namesOf(batches) } };
}
