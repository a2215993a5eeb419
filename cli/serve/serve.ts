import { realpath } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { NativeConnection, Runtime } from "@temporalio/worker";
import getPort from "get-port";
import type { Logger } from "pino";
import { InputError } from "../../catalog/input-error.ts";
import { withinAddressSpace } from "../../infra/address-space.ts";
import { VERSION } from "../../infra/package-files.ts";
import { openStore } from "../../store/store.ts";
import { createPool, type Pool } from "../../worker/pool.ts";
import { GRACE_SECONDS, type RunningWorker, startWorker } from "../../worker/start-worker.ts";
import { statusOf } from "../exit.ts";
import type { WorkerFlags } from "../flags.ts";
import { connectionOptions } from "../temporal/connection-options.ts";
import { createLog, forTemporal } from "./create-log.ts";
import { serveMonitor } from "./monitor.ts";
import { untilIdle } from "./until-idle.ts";
import { waitUntilReady } from "./wait-until-ready.ts";

const SIGNALS = ["SIGTERM", "SIGINT"];
/** How long after the grace time a worker waits to report to a server that may be down. */
const FAREWELL_SECONDS = 5;
/** npx passes on a signal that this process has had already. A later one means "now". */
const ECHO_MS = 1000;

interface WorkerState {
  isWorking: boolean;
  /** Milliseconds since 1970, when a job last began. */
  lastWork: number;
}

/** Runs a worker until a signal drains it, or it is idle. Everything that it says, a fatal fault too, is a line of JSON. */
export async function serve(flags: WorkerFlags & { exitWhenIdle?: number }): Promise<void> {
  const log = createLog(flags.logLevel);
  try {
    const signalled = nextSignal();
    const state: WorkerState = { isWorking: false, lastWork: 0 };
    const worker = await Promise.race([join(flags, log, state), signalled]);
    if (worker) {
      const idle = flags.exitWhenIdle && untilIdle(flags, flags.exitWhenIdle, () => state.lastWork);
      await Promise.race([worker.stopped, signalled, ...(idle ? [idle.then(() => log.info("No run is open"))] : [])]);
      state.isWorking = false;
      log.info("Draining: running work stops at its next checkpoint");
      worker.drain();
      await Promise.race([worker.stopped, sleep(1000 * (GRACE_SECONDS + FAREWELL_SECONDS))]);
    }
    log.info("Stopped");
  } catch (error) {
    log.fatal((error as Error).message);
    process.exitCode = statusOf(error as Error);
  }
}

function nextSignal(): Promise<undefined> {
  return new Promise((resolve) => {
    function onSignal(): void {
      resolve(undefined);
      setTimeout(() => {
        for (const signal of SIGNALS) process.off(signal, onSignal);
      }, ECHO_MS);
    }
    for (const signal of SIGNALS) process.on(signal, onSignal);
  });
}

async function join(flags: WorkerFlags, log: Logger, state: WorkerState): Promise<RunningWorker> {
  const { temporal, namespace, taskQueue, store: location, memory, metrics } = flags;
  const { threads } = withinAddressSpace(flags.threads);
  const sdkAddress = metrics && `127.0.0.1:${await getPort({ host: "127.0.0.1" })}`;
  const allowedPaths = await Promise.all((flags.allowPath ?? []).map(realFolder));
  Runtime.install({
    logger: forTemporal(log),
    shutdownSignals: [],
    telemetryOptions: {
      logging: { filter: { core: "WARN", other: "ERROR" }, forward: {} },
      metrics: sdkAddress ? { prometheus: { bindAddress: sdkAddress } } : undefined,
    },
  });
  const store = await openStore(location);
  if (metrics && sdkAddress)
    await serveMonitor(metrics, flags, { store, sdkAddress, isWorking: () => state.isWorking });
  await waitUntilReady(flags, store, log);
  const connection = await NativeConnection.connect(connectionOptions(flags));
  const pool = logged(createPool({ store: location, threads, memory, allowedPaths }), log, state);
  const worker = await startWorker({ connection, namespace, taskQueue, store, pool });
  const settings = { temporal, namespace, taskQueue, store: location, threads, memory, allowedPaths, metrics };
  state.isWorking = true;
  log.info({ version: VERSION, ...settings }, "Ready for work");
  return worker;
}

/** Files are compared by their real paths, so that no link leads out of an allowed folder. */
function realFolder(folder: string): Promise<string> {
  return realpath(folder).catch(() => {
    throw new InputError(`--allow-path: there is no folder ${folder}.`);
  });
}

/** The SDK logs each failure; this adds a line for each start and each success. */
function logged(pool: Pool, log: Logger, state: WorkerState): Pool {
  return {
    ...pool,
    compute(activity, job, signal) {
      const fields = { run: job.run, subject: job.name, activity, step: job.unit?.step };
      const began = Date.now();
      state.lastWork = began;
      log.info(fields, "Started");
      const computation = pool.compute(activity, job, signal);
      computation.result.then(
        () => log.info({ ...fields, seconds: (Date.now() - began) / 1000 }, "Finished"),
        () => undefined,
      );
      return computation;
    },
  };
}
