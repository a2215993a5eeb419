import { Client } from "@temporalio/client";
import { DefaultLogger, NativeConnection, Runtime } from "@temporalio/worker";
import pRetry from "p-retry";
import { openStore } from "../store/store.ts";
import type { Pool } from "../worker/pool.ts";
import { type RunningWorker, startWorker } from "../worker/start-worker.ts";
import { DEFAULT_TASK_QUEUE } from "./engine.ts";

/** A server may die the moment that it has started, and the next one takes a few seconds. */
const WHILE_REPLACED = { retries: 30, factor: 1, minTimeout: 500 };

/** This process's worker and client for the embedded server. */
export async function joinEmbedded(
  address: string,
  location: string,
  pool: Pool,
): Promise<{ client: Client; worker: RunningWorker }> {
  // Faults reach the user through progress and the summary.
  const logger = new DefaultLogger("DEBUG", process.env.MATRYOSHKA_DEBUG ? undefined : () => undefined);
  Runtime.install({ logger, shutdownSignals: [], telemetryOptions: { logging: { filter: "ERROR", forward: {} } } });
  const settings = { namespace: "default", taskQueue: DEFAULT_TASK_QUEUE, store: await openStore(location), pool };
  return pRetry(async () => {
    const connection = await NativeConnection.connect({ address });
    const worker = await startWorker({ ...settings, connection, isEmbedded: true });
    return { client: new Client({ connection }), worker };
  }, WHILE_REPLACED);
}
