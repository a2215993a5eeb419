import type { Command } from "commander";
import type { ExportFlags } from "../control/export-run.ts";
import { addClusterFlags, type ControlFlags, jsonFlag, outFlag, storeFlag } from "../flags.ts";

/** The commands that act on a run that was started earlier. */
export function addControlCommands(program: Command): void {
  const onRun = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument("[run]", "a run's id (default: the store's newest)")
      .addOption(storeFlag());

  addClusterFlags(onRun("status", "show each array's step, attempts, last error and time left"))
    .addOption(jsonFlag())
    .option("--check", "exit with status 1 for failed arrays, a stalled run or a missed night")
    .action(async (run: string | undefined, flags: ControlFlags & { check?: boolean }) => {
      if (flags.check) return (await import("../control/check-status.ts")).checkStatus(run, flags);
      const { readStatus } = await import("../control/read-status.ts");
      const { printStatus } = await import("../control/print-status.ts");
      printStatus(await readStatus(run, flags), flags.json);
    });

  addClusterFlags(onRun("cancel", "end a run, and keep its finished work")).action(
    async (run: string | undefined, flags: ControlFlags) =>
      (await import("../control/cancel-run.ts")).cancelRun(run, flags),
  );

  onRun("export", "write the results of a finished or running run")
    .addOption(outFlag())
    .addOption(jsonFlag())
    .action(async (run: string | undefined, flags: ExportFlags) =>
      (await import("../control/export-run.ts")).exportRun(run, flags),
    );
}
