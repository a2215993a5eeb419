import { sep } from "node:path";
import type { Versioned } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";

/** What an activity in a pool thread may use. */
export interface Context {
  store: Store;
  /** The folders whose files a run may name. */
  allowedPaths: readonly string[];
  /** How much of this activity is done, from 0 to 1. */
  progress(fraction: number): void;
  isDraining(): boolean;
  /** The task that is being computed. */
  reader?: Versioned;
}

/** For work on the calling thread, with no worker around it. */
export function localContext(store: Store): Context {
  return { store, allowedPaths: [sep], progress() {}, isDraining: () => false };
}
