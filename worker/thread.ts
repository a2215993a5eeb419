import { workerData } from "piscina";
import { COMPUTE, type ComputeName } from "../activities/compute.ts";
import { STAGES } from "../steps/index.ts";
import { openStore } from "../store/store.ts";
import type { Job } from "../tasks/jobs.ts";

export interface ThreadSettings {
  store: string;
  allowedPaths: string[];
  /** Shared: not 0 once the worker is stopping. */
  draining: Int32Array;
}

export interface Order {
  name: ComputeName;
  job: Job;
  /** Shared, so that it gets out of a loop that never yields: the fraction done, and the step's place in `STAGES`. */
  progress: Float64Array;
}

/** An error travels as data, because a thrown one loses its name between threads. */
export type Answer = { value: unknown } | { error: Fault };
type Fault = Pick<Error, "name" | "message" | "stack"> & { retryAfterMs?: number };

const { store: location, allowedPaths, draining } = workerData as ThreadSettings;
const store = await openStore(location);

/** Loads what reading nearly any table needs. */
export async function prepareToRead(): Promise<void> {
  await import("../catalog/read-dataset.ts");
  (await import("../catalog/genes/human-genes.ts")).bySymbol();
}

export default async function work({ name, job, progress }: Order): Promise<Answer> {
  try {
    const value = await COMPUTE[name](job as never, {
      store,
      allowedPaths,
      results: new Map(),
      progress: (done) => progress.set([done]),
      enter: (step) => progress.set([0, STAGES.indexOf(step)]),
      isDraining: () => Atomics.load(draining, 0) !== 0,
    });
    return { value };
  } catch (error) {
    const { name, message, stack, retryAfterMs }: Fault = error instanceof Error ? error : new Error(String(error));
    return { error: { name, message, stack, retryAfterMs } };
  }
}
