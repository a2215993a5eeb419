import type { Command } from "commander";
import { entrySchema } from "../../catalog/entry.ts";
import { addFlags, type Flags, jsonFlag, parseFlags, storeFlag } from "../flags.ts";

const findSettings = entrySchema.pick({ organism: true, minSamples: true, refresh: true });

export function addFindCommand(program: Command): void {
  const command = program
    .command("find")
    .description("search GEO for studies of a disease, and propose each one's cases and controls")
    .argument("<question>", 'a disease, such as "prostate cancer"')
    .argument("[source...]", "series to label in place of a search: matrix files, folders of them, or geo:GSE…")
    .option("--out <file>", "the catalog to write (default: QUESTION.yaml, and none with --json)")
    .addOption(storeFlag())
    .addOption(jsonFlag());
  addFlags(command, findSettings).action(
    async (question: string, sources: string[], flags: Flags & { store: string; out?: string; json?: boolean }) =>
      (await import("../find/find.ts")).find(question, sources, { ...flags, ...parseFlags(findSettings, flags) }),
  );
}
