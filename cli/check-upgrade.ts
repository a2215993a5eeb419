import type { Client } from "@temporalio/client";
import { FormatError } from "../store/errors.ts";
import { checkFormat, STORE_FORMAT, type Store } from "../store/store.ts";
import { buildsOnQueue } from "./temporal/why-idle.ts";

/** Older workers can't start on a store of a newer format, so a client raises it only for workers of its own build. */
export async function refuseEarlyUpgrade(store: Store, client: Client, taskQueue: string): Promise<void> {
  const format = await checkFormat(store);
  if (format === STORE_FORMAT) return;
  const { hasOwn, hasAny } = await buildsOnQueue(client, taskQueue);
  if (hasOwn || (format === undefined && !hasAny)) return;
  throw new FormatError(
    `Nothing was changed: no worker on the task queue ${taskQueue} has this version of Matryoshka, and it would give ` +
      `the store ${store.location} a format that older workers may not read. Upgrade the workers first, ` +
      "and have one running.",
  );
}
