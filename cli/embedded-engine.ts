import { sep } from "node:path";
import { count } from "../catalog/wording.ts";
import { withinAddressSpace } from "../infra/address-space.ts";
import { type EmbeddedTemporal, keepTemporalRunning } from "../infra/embedded-temporal.ts";
import { findProgram, TEMPORAL } from "../infra/programs.ts";
import { DEFAULT_TASK_QUEUE, type Engine } from "./engine.ts";
import { tell } from "./exit.ts";
import type { PipelineFlags } from "./flags.ts";

function serverStopped(): never {
  throw new Error("The embedded Temporal server stopped. Run the same command again to carry on.");
}

/** Loading code holds this thread, so it must wait until the server's process is on its way. */
async function spawnServer(): Promise<{ starting: Promise<EmbeddedTemporal> }> {
  const program = await findProgram(TEMPORAL, tell);
  return new Promise((resolve, reject) => {
    const starting = keepTemporalRunning(program, () => resolve({ starting }));
    starting.catch(reject);
  });
}

/** A server of its own and a worker in this process. The server and the first thread start while the SDK loads. */
export async function startEmbeddedEngine(flags: PipelineFlags): Promise<Engine> {
  const { store: location } = flags;
  const { threads } = withinAddressSpace(flags.threads);
  if (threads < flags.threads)
    tell(`Computing on ${count(threads, "thread")}: no more fit in the address space (ulimit -v).`);
  const { starting } = await spawnServer();
  const { createPool } = await import("../worker/pool.ts");
  const pool = createPool({ store: location, threads, allowedPaths: [sep] });
  pool.prepareToRead();
  const [server, { joinEmbedded }] = await Promise.all([
    starting,
    import("./join-embedded.ts"),
    // Needed next, and free to load while we wait.
    import("./follow-run.ts"),
  ]);
  const joining = joinEmbedded(server.address, location, pool);
  const { client, worker } = await Promise.race([joining, server.exited.then(serverStopped)]);

  const broken = Promise.race([server.exited, worker.stopped]).then(serverStopped);
  broken.catch(() => undefined);
  async function stop(): Promise<void> {
    await Promise.all([server.stop(), pool.close()]);
  }
  // Enough arrays that a thread always finds work, and few enough that the largest finish first.
  return { client, taskQueue: DEFAULT_TASK_QUEUE, window: 2 * threads + 2, threads, broken, interrupt: stop, stop };
}
