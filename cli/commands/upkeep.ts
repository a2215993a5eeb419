import { type Command, InvalidArgumentError } from "commander";
import type { RemovalFlags } from "../control/remove.ts";
import { jsonFlag, storeFlag } from "../flags.ts";

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number, such as 7.");
  return Number(text);
}

/** The commands that look after a store. */
export function addUpkeepCommands(program: Command): void {
  program
    .command("runs")
    .description("list the store's runs, with their results, time and space")
    .addOption(storeFlag())
    .addOption(jsonFlag())
    .action(async (flags: { store: string; json?: boolean }) =>
      (await import("../control/list-runs.ts")).printRuns(flags),
    );

  program
    .command("prune")
    .summary("remove old runs, and all that no kept run or schedule needs")
    .description(
      "Remove old runs, and every object that no kept run or schedule needs. By default, the runs of the last 30 days " +
        "stay, and any with results that no later run has replaced. Otherwise a run goes if it meets every condition given.",
    )
    .argument("[runs...]", "remove only runs with these ids")
    .option("--keep <n>", "keep the n newest runs; 0 removes every run", wholeNumber)
    .option("--older-than <days>", "remove only runs that began this many days ago", (text) =>
      wholeNumber(text.replace(/ ?d(ays?)?$/, "")),
    )
    .option("--yes", "do not ask first")
    .addOption(storeFlag())
    .action(async (runs: string[], flags: RemovalFlags) => (await import("../control/remove.ts")).prune(runs, flags));

  program
    .command("forget")
    .description("remove a dataset from the store, with all that was derived from it")
    .argument("<dataset>", "its name, as in summary.csv, or its source")
    .option("--yes", "do not ask first")
    .addOption(storeFlag())
    .action(async (dataset: string, flags: RemovalFlags) =>
      (await import("../control/remove.ts")).forget(dataset, flags),
    );
}
