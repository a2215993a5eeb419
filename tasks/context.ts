import { sep } from "node:path";
import type { Versioned } from "../store/keys.ts";
import type { Store } from "../store/store.ts";

/** What an activity in a pool thread may use. */
export interface Context {
  store: Store;
  /** The folders whose files a run may name. */
  allowedPaths: readonly string[];
  /** How much is done, from 0 to 1: of this activity or, if it goes through steps in turn, of its step. */
  progress(fraction: number): void;
  /** Names the step that it has come to. */
  enter?(step: string): void;
  isDraining(): boolean;
  /** The results that this activity has had, by key. They are shared, so only read them. */
  results?: Map<string, unknown>;
  /** The task that is being computed. */
  reader?: Versioned;
}

/** For work on the calling thread, with no worker around it. */
export function localContext(store: Store): Context {
  return { store, allowedPaths: [sep], progress() {}, isDraining: () => false };
}
