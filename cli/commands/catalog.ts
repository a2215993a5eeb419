import type { Command } from "commander";
import { optionsSchema } from "../../steps/options.ts";
import { checkFormat, openStore } from "../../store/store.ts";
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
    .option("--store <dir|s3://bucket/prefix>", "say what a run with this store would have to compute")
    .addOption(threadsFlag())
    .addOption(jsonFlag());
  addSettingFlags(addFlags(command, optionsSchema));
  // The rest matter only to --store, and `run --help` explains them.
  for (const option of command.options) {
    const field = option.attributeName();
    option.hidden ||= field in optionsSchema.shape && field !== "steps" && field !== "genes";
  }
  command.action(async (sources: string[], flags: Flags & { threads: number; json?: boolean; store?: string }) => {
    const options = parseOptions(flags);
    const entries = await parseSources(sources, flags);
    const store = flags.store === undefined ? undefined : await openStore(flags.store);
    if (store) await checkFormat(store);
    const surveys = [];
    for (const entry of entries) surveys.push(await surveyEntry(entry, options, store));
    printCatalog(surveys, flags);
    const advice = longRunAdvice(
      surveys.flatMap(({ arrays = [] }) => arrays),
      options,
    );
    if (advice) tell(advice);
  });
}
