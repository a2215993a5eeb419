import type { Client } from "@temporalio/client";
import type { RunRequest } from "../activities/create-run.ts";
import type { RunState } from "../report/run-state.ts";
import type { Store } from "../store/store.ts";

/** A Temporal server with workers: embedded in this process, or a cluster. */
export interface Engine {
  client: Client;
  taskQueue: string;
  /** How many arrays are under way at once. */
  window: number;
  /** Unknown for a cluster, whose workers come and go. */
  threads?: number;
  /** Rejects if the engine breaks down for good, and never resolves. */
  broken: Promise<never>;
  /** Ends the run, wherever it is. */
  interrupt(run: string): Promise<void>;
  stop(): Promise<void>;
}

export const DEFAULT_TASK_QUEUE = "matryoshka";

export interface FinishedRun {
  store: Store;
  state: RunState;
}

/** A run to start. Without a request, its manifest is in the store already. */
export interface Launch {
  run: string;
  request?: RunRequest;
  onBegun?(): void;
}
