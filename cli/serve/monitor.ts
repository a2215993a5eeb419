import { once } from "node:events";
import { createServer, get } from "node:http";
import { text } from "node:stream/consumers";
import { LRUCache } from "lru-cache";
import { InputError } from "../../catalog/input-error.ts";
import { checkFormat, type Store } from "../../store/store.ts";
import { readFaults } from "../control/check-status.ts";
import type { WorkerFlags } from "../flags.ts";
import { checkServer } from "../temporal/ask.ts";
import { createClient } from "../temporal/create-client.ts";

/** Reading a large run's state is too much work for every scrape. */
const FRESH_MS = 30_000;
const PATIENCE_MS = 8000;

export interface Monitored {
  store: Store;
  /** Where the Temporal SDK serves its own metrics, on loopback. */
  sdkAddress: string;
  isWorking(): boolean;
}

const gauge = (name: string, help: string, value: number): string =>
  `# HELP matryoshka_${name} ${help}\n# TYPE matryoshka_${name} gauge\nmatryoshka_${name} ${value}\n`;

const inTime = <T>(work: Promise<T>): Promise<T | undefined> =>
  Promise.race([work, once(AbortSignal.timeout(PATIENCE_MS), "abort").then(() => undefined)]).catch(() => undefined);

/** Serves `/metrics` for Prometheus, and `/health`: 200 while the worker takes work and its server and store answer. */
export async function serveMonitor(address: string, flags: WorkerFlags, worker: Monitored): Promise<void> {
  const client = createClient(flags);
  const gauges = new LRUCache<string, string>({
    max: 1,
    ttl: FRESH_MS,
    async fetchMethod() {
      const { failedArrays, stalledRuns, missedNights } = (await readFaults(undefined, flags, client)).faults;
      return (
        gauge("failed_arrays", "Of the newest run, and of each schedule's last night.", failedArrays.length) +
        gauge("stalled_runs", "1 if the newest run has stalled or stopped.", stalledRuns.length) +
        gauge("missed_nights", "The schedules whose last night failed or did not begin.", missedNights.length)
      );
    },
  });

  async function metrics(): Promise<[number, string]> {
    const ofSdk = once(get(`http://${worker.sdkAddress}/metrics`), "response").then(([reply]) => text(reply));
    const [sdk = "", own] = await Promise.all([inTime(ofSdk), inTime(gauges.fetch(""))]);
    return [
      200,
      sdk + gauge("status_known", "0 if the store or the server did not answer.", own ? 1 : 0) + (own ?? ""),
    ];
  }

  async function health(): Promise<[number, string]> {
    if (!worker.isWorking()) return [503, "starting or stopping\n"];
    const answers = await inTime(Promise.all([checkFormat(worker.store), checkServer(client)]));
    return answers ? [200, "ok\n"] : [503, "the store or the server does not answer\n"];
  }

  const routes = new Map([
    ["/metrics", metrics],
    ["/health", health],
    ["/healthz", health],
  ]);
  const server = createServer(async ({ url = "" }, response) => {
    const [status, body] = (await routes.get(url.split("?")[0])?.()) ?? [404, "Try /metrics or /health.\n"];
    response.writeHead(status, { "content-type": "text/plain; version=0.0.4" }).end(body);
  });
  const [, host, port] = /^\[?(.*?)\]?:(\d+)$/.exec(address) ?? [];
  await once(server.listen(Number(port), host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(`--metrics: can't listen on ${address} (${code}).`);
  });
}
