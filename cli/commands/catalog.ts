import type { Command } from "commander";
import { optionsSchema } from "../../steps/options.ts";
import { tell } from "../exit.ts";
import {
  addFlags,
  addSettingFlags,
  type Flags,
  jsonFlag,
  parseOptions,
  parseSources,
  threadsFlag,
  tissueFlag,
} from "../flags.ts";
import { printCatalog } from "../print-catalog.ts";
import { longRunAdvice } from "../show-progress.ts";
import { surveyEntry } from "../survey-entry.ts";

export function addCatalogCommand(program: Command): void {
  const command = program
    .command("catalog")
    .description("list and check what a run would screen, and estimate its cost, without downloading or computing")
    .argument("[source...]", "as for `run`", ["cumida"])
    .addOption(tissueFlag())
    .addOption(threadsFlag())
    .addOption(jsonFlag());
  addSettingFlags(addFlags(command, optionsSchema.pick({ steps: true, genes: true })));
  command.action(async (sources: string[], flags: Flags & { threads: number; json?: boolean }) => {
    const options = parseOptions(flags);
    const entries = await parseSources(sources, flags);
    const surveys = [];
    for (const entry of entries) surveys.push(await surveyEntry(entry, options));
    printCatalog(surveys, flags);
    const advice = longRunAdvice(
      surveys.flatMap(({ arrays = [] }) => arrays),
      options,
    );
    if (advice) tell(advice);
  });
}
