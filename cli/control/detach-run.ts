import { fork } from "node:child_process";
import { once } from "node:events";
import { open, readFile } from "node:fs/promises";
import { join } from "node:path";
import { createRun, type RunRequest, summarise } from "../../activities/create-run.ts";
import { withPrivateUrls } from "../../catalog/sources/private-urls.ts";
import { builtFile } from "../../infra/package-files.ts";
import { checkExportFolder } from "../../report/export/export-folder.ts";
import { ownRun } from "../../store/lease.ts";
import { checkFormat, openStore } from "../../store/store.ts";
import { newRunId } from "../../workflows/run-id.ts";
import { tell } from "../exit.ts";
import { type ClusterFlags, onCluster, type PipelineFlags } from "../flags.ts";
import { print, printJson } from "../print-table.ts";
import { retryOutagesAtStart } from "../retry-outages.ts";
import { say } from "../show-progress.ts";
import { steerRun } from "../steer-run.ts";
import { whyIdle } from "../temporal/why-idle.ts";

/** Starts a run that outlives this command, and prints its id. */
export async function detachRun(request: RunRequest, flags: PipelineFlags): Promise<void> {
  const run = newRunId();
  await (onCluster(flags) ? startOnCluster(run, request, flags) : startInBackground(run, request, flags));
  if (flags.json) printJson({ run });
  else print(run);
}

async function startOnCluster(run: string, request: RunRequest, flags: PipelineFlags & ClusterFlags): Promise<void> {
  const engine = await (await import("../cluster-engine.ts")).connectClusterEngine(flags);
  const store = await openStore(flags.store);
  await steerRun({ engine, store, run }, async ({ signal, start }) => {
    await retryOutagesAtStart(() => createRun(store, run, request, true), { say, signal });
    await retryOutagesAtStart(() => start(summarise(request.entries.length, request.options)), { say, signal });
  });
  tell("The run is with the workers. `matryoshka status` follows it, and `matryoshka export` writes its results.");
  const warning = await whyIdle(engine.client, run, engine.taskQueue, 0).catch(() => undefined);
  if (warning) tell(warning);
}

async function startInBackground(run: string, request: RunRequest, flags: PipelineFlags): Promise<void> {
  await checkExportFolder(flags.out);
  const store = await openStore(flags.store);
  await retryOutagesAtStart(() => checkFormat(store), { say });
  const logPath = join(flags.out, "run.log");
  await steerRun({ store, run }, async ({ signal }) => {
    const lease = await retryOutagesAtStart(() => ownRun(store, run), { say, signal });
    await retryOutagesAtStart(() => createRun(store, run, request, false), { say, signal });
    await lease.handOver();
    const log = await open(logPath, "w");
    const args = ["follow", run, `--store=${flags.store}`, `--out=${flags.out}`, `--threads=${flags.threads}`];
    const child = fork(builtFile("cli/main.js"), args, {
      detached: true,
      env: withPrivateUrls(process.env),
      stdio: ["ignore", log.fd, log.fd, "ipc"],
      signal,
    });
    const hasStarted = await Promise.race([once(child, "message"), once(child, "exit").then(() => false)]);
    if (!hasStarted) throw new Error(`The run did not start. Its log says:\n${await readFile(logPath, "utf8")}`);
    await log.close();
    tell(`The run goes on in process ${child.pid}, which writes the export to ${flags.out} and its log to ${logPath}.`);
  });
}
