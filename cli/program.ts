import { Command } from "commander";
import { VERSION } from "../infra/package-files.ts";
import type * as Commands from "./commands/index.ts";
import { EXIT, exit, reportError } from "./exit.ts";

// A log on a full disk, or a reader that has gone as after `| head` or a closed terminal, is no reason to lose a run.
process.stderr.on("error", () => undefined);
process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  if (code === "EPIPE" || code === "EIO" || process.exitCode === EXIT.failed) return;
  process.exitCode = reportError(new Error(`Can't write to standard output: ${message}`));
});

const program = new Command("matryoshka")
  .description("Screens gene-expression tables for small sets of genes that separate two classes.")
  .version(VERSION)
  .showHelpAfterError("(add --help for usage)")
  .exitOverride();

async function obey(): Promise<void> {
  // The program's own options need no command.
  const [name] = program.parseOptions(process.argv.slice(2)).operands;
  const { keepCompiledCode, loadBundle } = await import("../infra/load-bundle.ts");
  await (await loadBundle<Promise<typeof Commands>>("commands")).addCommands(program, name);
  await program.parseAsync().finally(keepCompiledCode);
}

await obey().catch((error: Error) => {
  process.exitCode = reportError(error);
});
await exit();
