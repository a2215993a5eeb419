import { openStore } from "../store/store.ts";
import { refuseEarlyUpgrade } from "./check-upgrade.ts";
import type { Engine } from "./engine.ts";
import type { ClusterFlags } from "./flags.ts";
import { retryOutagesAtStart } from "./retry-outages.ts";
import { say } from "./show-progress.ts";
import { checkServer } from "./temporal/ask.ts";
import { cancelWorkflow } from "./temporal/cancel-workflow.ts";
import { createClient } from "./temporal/create-client.ts";

/** Arrays under way at once. Each fans out into several activities, so this feeds a few hundred cores. */
export const CLUSTER_WINDOW = 64;
/** Half of the time that Ctrl-C allows for a cancellation. */
const INTERRUPT_MS = 1500;

export async function connectClusterEngine(flags: ClusterFlags): Promise<Engine> {
  const client = createClient(flags);
  await retryOutagesAtStart(() => checkServer(client), { say });
  const store = await openStore(flags.store);
  await retryOutagesAtStart(() => refuseEarlyUpgrade(store, client, flags.taskQueue), { say });
  return {
    client,
    taskQueue: flags.taskQueue,
    window: CLUSTER_WINDOW,
    broken: new Promise(() => undefined),
    interrupt: async (run) => void (await cancelWorkflow(client, run, INTERRUPT_MS)),
    stop: () => client.connection.close(),
  };
}
