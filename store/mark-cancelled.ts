import { keys } from "./keys.ts";
import type { Store } from "./store.ts";
import { type Ending, endingCodec } from "./tables/run.ts";

/** Whoever follows the run sees this, and stops. A run that has already ended keeps its ending. */
export async function markCancelled(store: Store, run: string): Promise<void> {
  const ending: Ending = { state: "cancelled", time: new Date().toISOString() };
  if (!(await store.find(keys.ending(run), endingCodec))) await store.write(keys.ending(run), endingCodec, ending);
}
