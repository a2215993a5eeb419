import type { Command } from "commander";
import { expandSources } from "../../catalog/expand-sources.ts";
import { optionsSchema } from "../../steps/options.ts";
import type { FinishedRun } from "../engine.ts";
import {
  addFlags,
  addPipelineFlags,
  addSettingFlags,
  type PipelineFlags,
  parseOptions,
  parseSettings,
} from "../flags.ts";
import { printComparisons, printModels } from "../print-models.ts";
import { runPipeline } from "../run-pipeline.ts";

export function addModelsCommand(program: Command): void {
  const command = program
    .command("models")
    .description("prove the least number of errors for every subset of a small table's variables")
    .argument("<table>", "a table of samples with their classes");
  const schema = optionsSchema.pick({ maxSize: true, budget: true, folds: true, seed: true, genes: true });
  addSettingFlags(addFlags(addPipelineFlags(command), schema));
  command.action(async (table: string, flags: PipelineFlags) => {
    const finished = await runSteps(["models"], table, flags);
    await printModels(finished, flags);
  });
}

export function addCompareCommand(program: Command): void {
  const command = program
    .command("compare")
    .description("count the errors and coefficients of nine discriminants, on a table or on its gene sets")
    .argument("<table>", "a table of samples with their classes");
  const schema = optionsSchema.pick({
    sets: true,
    budget: true,
    genes: true,
    maxSets: true,
    loops: true,
    bgsInSm: true,
  });
  addSettingFlags(addFlags(addPipelineFlags(command), schema));
  command.action(async (table: string, flags: PipelineFlags) => {
    const finished = await runSteps(["compare"], table, flags);
    await printComparisons(finished, flags);
  });
}

async function runSteps(steps: string[], table: string, flags: PipelineFlags): Promise<FinishedRun> {
  const options = parseOptions({ ...flags, steps });
  const entries = await expandSources([table], parseSettings(flags));
  return runPipeline(entries, options, flags);
}
