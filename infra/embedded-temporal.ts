import { randomInt } from "node:crypto";
import { once } from "node:events";
import getPort from "get-port";
import { spawnTethered } from "./spawn-tethered.ts";

const HOST = "127.0.0.1";
/** Another program may take a port between our finding it free and the server's opening it. */
const START_ATTEMPTS = 3;
/** Below the ports that the system hands out, from which the server takes its inner ones. */
const PORTS = [20_000, 32_768] as const;

/** They are not meant for this server, and some are secret. */
const CLUSTER_SETTINGS = /^(TEMPORAL|AWS|MATRYOSHKA)_/;

const SETTINGS = {
  "frontend.enableServerVersionCheck": false,
  // At the default of 20 reads a second, each activity waits about 0.1 s to be handed out.
  "history.transferProcessorMaxPollRPS": 2000,
  // With one worker, more partitions only make tasks wait to be forwarded.
  "matching.numTaskqueueReadPartitions": 1,
  "matching.numTaskqueueWritePartitions": 1,
};

export interface EmbeddedTemporal {
  address: string;
  /** Resolves when the server has ended, for whatever reason. */
  exited: Promise<unknown>;
  stop(): Promise<void>;
}

/**
 * A Temporal server on loopback. By default its state is in memory: all that a run needs to resume is in the store,
 * and so a killed run leaves nothing here for the next one to trip over.
 */
export async function startTemporal(
  program: string,
  fixed?: { port: number; flags: string[] },
  onSpawned?: () => void,
): Promise<EmbeddedTemporal> {
  for (let attempt = 1; ; attempt++) {
    try {
      const port = fixed?.port ?? (await getPort({ host: HOST, port: randomInt(...PORTS) }));
      const starting = startOn(program, port, fixed?.flags ?? []);
      onSpawned?.();
      return await starting;
    } catch (error) {
      if (attempt === START_ATTEMPTS) throw error;
    }
  }
}

/**
 * Replaces a server that dies with a new, empty one on the same port, where the worker and the client find it.
 * `exited` resolves only when that fails. `onSpawned` is called as the first one begins its start, which takes a second.
 */
export async function keepTemporalRunning(program: string, onSpawned?: () => void): Promise<EmbeddedTemporal> {
  let starting = startTemporal(program, undefined, onSpawned);
  let isStopped = false;
  const { address } = await starting;
  async function replaceUntilStopped(): Promise<void> {
    while (!isStopped) {
      await (await starting).exited;
      if (!isStopped) starting = startTemporal(program, { port: Number(address.split(":")[1]), flags: [] });
    }
  }
  return {
    address,
    exited: replaceUntilStopped().catch(() => undefined),
    async stop() {
      isStopped = true;
      await (await starting.catch(() => undefined))?.stop();
    },
  };
}

async function startOn(program: string, port: number, flags: string[]): Promise<EmbeddedTemporal> {
  const settings = Object.entries(SETTINGS).flatMap(([key, value]) => ["--dynamic-config-value", `${key}=${value}`]);
  const listen = ["--ip", HOST, "--port", String(port), "--headless", "--log-level", "error"];
  const env = Object.entries(process.env).filter(([name]) => !CLUSTER_SETTINGS.test(name));
  const server = spawnTethered(
    program,
    ["server", "start-dev", ...listen, ...settings, ...flags],
    // Fewer garbage collections shorten its start.
    { GOGC: "300", ...Object.fromEntries(env) },
  );
  let lastError = "";
  server.stderr.on("data", (text: Buffer) => {
    lastError = text.toString();
  });
  const exited = once(server, "exit");
  // The server prints its address once it is ready, and nothing before.
  const isReady = await Promise.race([once(server.stdout, "data").then(() => true), exited.then(() => false)]);
  if (!isReady) throw new Error(`The Temporal server did not start: ${lastError.trim()}`);
  server.stdout.resume();
  return {
    address: `${HOST}:${port}`,
    exited,
    async stop() {
      server.kill("SIGKILL");
      await exited;
    },
  };
}
