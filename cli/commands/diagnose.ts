import type { Command } from "commander";
import { expandSources } from "../../catalog/expand-sources.ts";
import { diagnosisOptionsSchema } from "../../steps/diagnose/tables.ts";
import { optionsSchema } from "../../steps/options.ts";
import {
  addFlags,
  addPipelineFlags,
  addSettingFlags,
  type PipelineFlags,
  parseOptions,
  parseSettings,
} from "../flags.ts";
import { printDiagnosis } from "../print-diagnosis.ts";
import { runPipeline } from "../run-pipeline.ts";

const flagsSchema = diagnosisOptionsSchema.extend({
  folds: optionsSchema.shape.folds.describe("the folds of the cross-validation"),
  ...optionsSchema.pick({ seed: true, genes: true, maxSets: true, loops: true }).shape,
});

export function addDiagnoseCommand(program: Command): void {
  const command = program
    .command("diagnose")
    .description("cross-validate and store the consensus classifier, for two or more classes")
    .argument("<table>", "a table of samples with their classes");
  addSettingFlags(addFlags(addPipelineFlags(command), flagsSchema));
  command.action(async (table: string, flags: PipelineFlags) => {
    const options = parseOptions({ ...flags, steps: ["diagnose"] });
    options.maxSets = options.smGenes ?? options.maxSets;
    const entries = await expandSources([table], parseSettings(flags));
    const finished = await runPipeline(entries, options, flags);
    await printDiagnosis(finished, flags);
  });
}
