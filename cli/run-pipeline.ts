import type { NamedEntry } from "../catalog/expand-sources.ts";
import type { Search } from "../catalog/find/finding.ts";
import { checkExportFolder } from "../report/export/export-folder.ts";
import type { RunOptions } from "../steps/options.ts";
import { newRunId } from "../workflows/run-id.ts";
import { answerFromStore } from "./answer-from-store.ts";
import type { Engine, FinishedRun, Launch } from "./engine.ts";
import { onCluster, type PipelineFlags } from "./flags.ts";

/** What every computing command does: runs the catalog workflow to its end, and writes the export. */
export function runPipeline(
  entries: NamedEntry[],
  options: RunOptions,
  flags: PipelineFlags,
  searches?: Search[],
): Promise<FinishedRun> {
  return carryOut({ run: newRunId(), request: { entries, options, searches } }, flags);
}

/** Until the run exists, Ctrl-C needs no handler: the embedded server can't outlive this process. */
export async function carryOut(launch: Launch, flags: PipelineFlags): Promise<FinishedRun> {
  // Now, and not after a night's work.
  await checkExportFolder(flags.out);
  const stored = !onCluster(flags) && (await answerFromStore(launch, flags));
  if (stored) return stored;
  const engine = await startEngine(flags);
  try {
    const { followRun } = await import("./follow-run.ts");
    return await followRun(engine, launch, flags);
  } finally {
    await engine.stop();
  }
}

async function startEngine(flags: PipelineFlags): Promise<Engine> {
  if (!onCluster(flags)) return (await import("./embedded-engine.ts")).startEmbeddedEngine(flags);
  return (await import("./cluster-engine.ts")).connectClusterEngine(flags);
}
