import type { Command } from "commander";
import { searchSources } from "../find/search-sources.ts";
import { groupFlags } from "../flag-groups.ts";
import { addPipelineFlags, addRunArguments, type PipelineFlags, parseOptions } from "../flags.ts";
import { printSummary } from "../print-summary.ts";
import { carryOut, runPipeline } from "../run-pipeline.ts";

export function addRunCommand(program: Command): void {
  const command = program.command("run").description("screen every pair of classes in tables, folders or catalogs");
  addRunArguments(addPipelineFlags(command).option("--detach", "start the run, print its id and return"));
  groupFlags(command).action(async (sources: string[], flags: PipelineFlags) => {
    const options = parseOptions(flags);
    const { entries, searches } = await searchSources(sources, flags);
    if (flags.detach)
      return (await import("../control/detach-run.ts")).detachRun({ entries, options, searches }, flags);
    const { state } = await runPipeline(entries, options, flags, searches);
    printSummary(state, flags);
  });

  // The background process of `run --detach`. Its server is its own, whatever the environment names.
  addPipelineFlags(program.command("follow <run>", { hidden: true })).action(
    async (run: string, flags: PipelineFlags) => {
      const onBegun = (): void => void process.send?.("begun", () => undefined);
      const { state } = await carryOut({ run, onBegun }, { ...flags, temporal: undefined });
      printSummary(state, flags);
    },
  );
}
