import { Command } from "commander";
import { VERSION } from "../infra/package-files.ts";
import { addCatalogCommand } from "./commands/catalog.ts";
import { addControlCommands } from "./commands/control.ts";
import { addDashboardCommand } from "./commands/dashboard.ts";
import { addDiagnoseCommand } from "./commands/diagnose.ts";
import { addFindCommand } from "./commands/find.ts";
import { addCompareCommand, addModelsCommand } from "./commands/models.ts";
import { addPredictCommand } from "./commands/predict.ts";
import { addReplicateCommand } from "./commands/replicate.ts";
import { addRunCommand } from "./commands/run.ts";
import { addScheduleCommand } from "./commands/schedule.ts";
import { addUpkeepCommands } from "./commands/upkeep.ts";
import { addWorkerCommand } from "./commands/worker.ts";
import { EXIT, exit, reportError } from "./exit.ts";

// A log on a full disk, or a reader that has gone as after `| head` or a closed terminal, is no reason to lose a run.
process.stderr.on("error", () => undefined);
process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  if (code === "EPIPE" || code === "EIO" || process.exitCode === EXIT.failed) return;
  process.exitCode = reportError(new Error(`Can't write to standard output: ${message}`));
});

// Only what brings in Temporal's or Amazon's SDK is imported when it is needed: each takes tenths of a second.
const program = new Command("matryoshka")
  .description("Screens gene-expression tables for small sets of genes that separate two classes.")
  .version(VERSION)
  .showHelpAfterError("(add --help for usage)")
  .exitOverride();
addRunCommand(program);
addReplicateCommand(program);
addFindCommand(program);
addCatalogCommand(program);
addModelsCommand(program);
addCompareCommand(program);
addDiagnoseCommand(program);
addPredictCommand(program);
addControlCommands(program);
addUpkeepCommands(program);
addScheduleCommand(program);
addWorkerCommand(program);
addDashboardCommand(program);

await program.parseAsync().catch((error: Error) => {
  process.exitCode = reportError(error);
});
await exit();
