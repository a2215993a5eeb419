import type { Command } from "commander";
import { InputError } from "../../catalog/input-error.ts";
import { optionsSchema } from "../../steps/options.ts";
import { SETS_TRIED } from "../../steps/replication/step.ts";
import { EXIT } from "../exit.ts";
import { searchSources } from "../find/search-sources.ts";
import { groupFlags } from "../flag-groups.ts";
import { addPipelineFlags, addRunArguments, type PipelineFlags, parseOptions } from "../flags.ts";
import { printSummary } from "../print-summary.ts";
import { runPipeline } from "../run-pipeline.ts";

/** Each study's verdict and panel, and the sets that are tried in the others. */
const STEPS = ["sm", "bgs", "cv", "chance", "panels"];

export function addReplicateCommand(program: Command): void {
  const command = program
    .command("replicate")
    .description("find the panel that several studies of one question agree on, and test it in each")
    .option("--contrast <name>", "the question's name in the export (default: what the studies' names start with)");
  addRunArguments(addPipelineFlags(command));
  for (const option of command.options) {
    const name = option.attributeName();
    if (name === "steps") option.description = `the steps to run on each study (default: ${STEPS})`;
    if (name === "maxSets") option.description = `${optionsSchema.shape.maxSets.description} (default: ${SETS_TRIED})`;
  }
  groupFlags(command).action(
    async (sources: string[], flags: PipelineFlags & { steps?: string[]; contrast?: string }) => {
      const options = parseOptions({
        maxSets: SETS_TRIED,
        ...flags,
        steps: [...(flags.steps ?? STEPS), "replication"],
      });
      const { entries, searches } = await searchSources(sources, flags);
      if (entries.length < 2) {
        throw new InputError("replicate needs two studies or more, and was given one. For one table, use run.");
      }
      // Found series keep their contrasts, which hold tissues apart. The user's own studies join, if there is only one.
      const found = new Set(searches?.flatMap(({ series }) => series.flatMap(({ dataset }) => dataset ?? [])));
      const proposed = [...new Set(entries.flatMap(({ name, contrast }) => (found.has(name) && contrast) || []))];
      const names = proposed.length === 1 ? proposed : entries.map((entry) => entry.contrast ?? entry.name);
      const contrast = flags.contrast?.trim() || commonName(names);
      const { state } = await runPipeline(
        entries.map((entry) => (found.has(entry.name) ? entry : { ...entry, contrast })),
        options,
        flags,
        searches,
      );
      printSummary(state, flags);
      if (!state.groups.some(({ figures }) => figures?.contrast?.verdict ?? figures?.pooled?.verdict))
        process.exitCode = EXIT.failed;
    },
  );
}

/** The words that all names start with: "prostate" for prostate_singh and prostate_welsh. */
function commonName(names: readonly string[]): string {
  const [first, ...others] = names.map((name) => name.split(/(?=[\s._-])/));
  const differing = first.findIndex((word, place) => others.some((words) => words[place] !== word));
  return first.slice(0, differing < 0 ? undefined : differing).join("") || "contrast";
}
