import { type Command, Option } from "commander";
import { addFlags, type Flags, jsonFlag, parseFlags, storeFlag } from "../flags.ts";
import { predict } from "../predict.ts";
import { type PredictFlags, predictFlagsSchema } from "../predict-flags.ts";

export function addPredictCommand(program: Command): void {
  const command = program
    .command("predict")
    .description("apply a run's panel, gene sets or consensus model to new samples")
    .argument("<table>", "the new samples, with or without their classes")
    .addOption(
      new Option("--from <path>", "the --out folder of `run` or `diagnose`, its store, or a panel.json").conflicts(
        "run",
      ),
    )
    .addOption(storeFlag())
    .option("--out <dir>", "the folder for the predictions", "predictions")
    .addOption(jsonFlag());
  addFlags(command, predictFlagsSchema).action(async (table: string, flags: Flags & PredictFlags) => {
    const storeGiven = command.getOptionValueSource("store") === "cli";
    await predict(table, { ...flags, ...parseFlags(predictFlagsSchema, flags), storeGiven });
  });
}
