import { totalmem } from "node:os";
import { Piscina } from "piscina";
import type { Dependencies } from "../activities/create-activities.ts";
import { withinAddressSpace } from "../infra/address-space.ts";
import { builtFile } from "../infra/package-files.ts";
import { STAGES } from "../steps/index.ts";
import { removeDeadScratch, removeScratch } from "../store/scratch.ts";
import { MemoryBudget, memoryNeeded } from "./memory-budget.ts";
import type { Answer, Order, ThreadSettings } from "./thread.ts";

const SHARE_OF_MEMORY = 0.8;

export interface PoolSettings extends Omit<ThreadSettings, "draining"> {
  threads: number;
  /** Bytes. Default: most of what the machine or container has. */
  memory?: number;
}

export interface Pool extends Pick<Dependencies, "compute"> {
  threads: number;
  /** Uses the time until the first activity comes. */
  prepareToRead(): void;
  /** Makes long activities stop at their next checkpoint. */
  drain(): void;
  close(): Promise<void>;
}

/** Cancelling an activity ends its thread, which stops any solver at once; the pool then starts another. */
export function createPool({ threads: wanted, memory, store, allowedPaths }: PoolSettings): Pool {
  const { threads, bytes } = withinAddressSpace(wanted);
  void removeDeadScratch();
  const draining = new Int32Array(new SharedArrayBuffer(4));
  const budget = new MemoryBudget(
    Math.min(
      bytes,
      memory ?? SHARE_OF_MEMORY * Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY),
    ),
  );
  const piscina = new Piscina<Order, Answer>({
    filename: builtFile("worker/launch-thread.js"),
    workerData: { store, allowedPaths, draining } satisfies ThreadSettings,
    minThreads: 1,
    maxThreads: threads,
    idleTimeout: 60_000,
    // An idle thread keeps its event loop, and so notices when S3 closes a connection.
    atomics: "disabled",
  });
  // A thread that dies while idle is replaced, and no activity is affected.
  piscina.on("error", () => undefined);
  return {
    threads,
    compute(name, job, signal) {
      const progress = new Float64Array(new SharedArrayBuffer(16));
      progress.set([0, -1]);
      const result = budget.run(memoryNeeded(job), async () => {
        const answer = await piscina.run({ name, job, progress }, { signal });
        if ("error" in answer) throw Object.assign(new Error(), answer.error);
        return answer.value;
      });
      return { result, progress: () => ({ fraction: progress[0], step: STAGES[progress[1]] }) };
    },
    // An activity that needs the same will name any fault.
    prepareToRead: () => void piscina.run({} as Order, { name: "prepareToRead" }).catch(() => undefined),
    drain: () => Atomics.store(draining, 0, 1),
    close: () => piscina.destroy().then(removeScratch),
  };
}
