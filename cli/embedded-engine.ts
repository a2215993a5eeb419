import { sep } from "node:path";
import { count } from "../catalog/wording.ts";
import { withinAddressSpace } from "../infra/address-space.ts";
import { keepTemporalRunning } from "../infra/embedded-temporal.ts";
import { findProgram, TEMPORAL } from "../infra/programs.ts";
import { createPool } from "../worker/pool.ts";
import { DEFAULT_TASK_QUEUE, type Engine } from "./engine.ts";
import { tell } from "./exit.ts";
import type { PipelineFlags } from "./flags.ts";

function serverStopped(): never {
  throw new Error("The embedded Temporal server stopped. Run the same command again to carry on.");
}

/** A server of its own and a worker in this process. The server and the first thread start while the SDK loads. */
export async function startEmbeddedEngine(flags: PipelineFlags): Promise<Engine> {
  const { store: location } = flags;
  const { threads } = withinAddressSpace(flags.threads);
  if (threads < flags.threads)
    tell(`Computing on ${count(threads, "thread")}: no more fit in the address space (ulimit -v).`);
  const starting = keepTemporalRunning(await findProgram(TEMPORAL, tell));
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
