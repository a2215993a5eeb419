import type { Command } from "commander";

/** Each file of commands, by their names, in the order of the help. */
const COMMANDS: [names: string[], load: () => Promise<(program: Command) => void>][] = [
  [["run", "follow"], async () => (await import("./run.ts")).addRunCommand],
  [["replicate"], async () => (await import("./replicate.ts")).addReplicateCommand],
  [["find"], async () => (await import("./find.ts")).addFindCommand],
  [["catalog"], async () => (await import("./catalog.ts")).addCatalogCommand],
  [["models"], async () => (await import("./models.ts")).addModelsCommand],
  [["compare"], async () => (await import("./models.ts")).addCompareCommand],
  [["diagnose"], async () => (await import("./diagnose.ts")).addDiagnoseCommand],
  [["predict"], async () => (await import("./predict.ts")).addPredictCommand],
  [["status", "cancel", "export"], async () => (await import("./control.ts")).addControlCommands],
  [["runs", "prune", "forget"], async () => (await import("./upkeep.ts")).addUpkeepCommands],
  [["schedule"], async () => (await import("./schedule.ts")).addScheduleCommand],
  [["worker"], async () => (await import("./worker.ts")).addWorkerCommand],
  [["dashboard"], async () => (await import("./dashboard.ts")).addDashboardCommand],
];

/** Only the command that is named is loaded. The help, and the hint after a typing error, need them all. */
export async function addCommands(program: Command, name: string): Promise<void> {
  const named = COMMANDS.filter(([names]) => names.includes(name));
  for (const [, load] of named.length > 0 ? named : COMMANDS) (await load())(program);
}
