import type { Client } from "@temporalio/client";
import type { Logger } from "pino";
import { checkFormat, type Store } from "../../store/store.ts";
import { strandedQueue } from "../../workflows/queues.ts";
import { createNotices } from "../create-notices.ts";
import type { ClusterFlags } from "../flags.ts";
import { retryOutages } from "../retry-outages.ts";
import { checkServer } from "../temporal/ask.ts";
import { createClient } from "../temporal/create-client.ts";

const SIGN_EVERY_MS = 2000;
/** The server refuses a poll that is much shorter. */
const POLL_MS = 5000;

/** A worker takes no work until both its server and its store answer: it would only use up the work's attempts. */
export async function waitUntilReady(flags: ClusterFlags, store: Store, log: Logger): Promise<void> {
  const say = createNotices((message) => log.warn(message));
  const client = createClient(flags);
  const signs = setInterval(() => showStranded(client, flags), SIGN_EVERY_MS);
  const isServerUp = (): Promise<void> =>
    checkServer(client).catch((error: Error & { isLasting?: boolean }) => {
      throw error.isLasting ? new Error(error.message) : error;
    });
  await Promise.all([
    retryOutages(() => checkFormat(store), { say }).finally(() => clearInterval(signs)),
    retryOutages(isServerUp, { say }),
  ]);
  await client.connection.close();
}

function showStranded(client: Client, { namespace, taskQueue }: ClusterFlags): void {
  const request = { namespace, taskQueue: { name: strandedQueue(taskQueue) }, identity: client.options.identity };
  client
    .withDeadline(Date.now() + POLL_MS, () => client.workflowService.pollActivityTaskQueue(request))
    .catch(() => undefined);
}
