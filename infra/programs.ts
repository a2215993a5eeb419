import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readdir, rm, symlink } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import envPaths from "env-paths";
import which from "which";

export const CACHE = envPaths("matryoshka", { suffix: "" }).cache;

/** A server program that Matryoshka starts, and how to get it. */
export interface Program {
  command: string;
  /** The environment variable that may hold its path. */
  setting: string;
  condaPackage: string;
  /** Gets it without conda, into the folder, and returns its path. */
  download?(folder: string): Promise<string>;
}

export class MissingProgramError extends Error {
  override name = "MissingProgramError";
}

export const TEMPORAL: Program = {
  command: "temporal",
  setting: "MATRYOSHKA_TEMPORAL_BIN",
  condaPackage: "temporalio-cli",
  async download(downloadDir) {
    // The SDK downloads the program only as part of starting it.
    const { TestWorkflowEnvironment } = await import("@temporalio/testing");
    const server = { executable: { type: "cached-download", downloadDir }, ip: "127.0.0.1" } as const;
    const starting = TestWorkflowEnvironment.createLocal({ server });
    const fault = await starting.then((started) => started.teardown()).catch((error: unknown) => error);
    // The SDK gives that start 5 s, too little for a busy machine. The file has its name only once it is whole.
    const program = (await readdir(downloadDir)).find((name) => !name.endsWith(".downloading"));
    if (!program) throw fault;
    return join(downloadDir, program);
  },
};

/** From its setting or PATH; failing that from the user's cache, where it is installed once. */
export async function findProgram(program: Program, tell: (message: string) => void): Promise<string> {
  const { command, setting, condaPackage } = program;
  const named = process.env[setting];
  const found = await which(named || command, { nothrow: true });
  if (found) return found;
  if (named) throw new MissingProgramError(`${setting} names ${named}, which is not a program.`);

  // Made last, so an install that was interrupted is never taken for a whole one.
  const link = join(CACHE, command);
  if (existsSync(link)) return link;
  try {
    await mkdir(CACHE, { recursive: true });
    const { lock } = (await import("proper-lockfile")).default;
    const release = await lock(link, { realpath: false, retries: { retries: 900, maxTimeout: 1000 } });
    try {
      if (existsSync(link)) return link;
      tell(`Installing ${command} into ${CACHE}. This happens once.`);
      const folder = join(CACHE, condaPackage);
      for (const path of [link, folder]) await rm(path, { recursive: true, force: true });
      await symlink(await install(program, folder), link);
      return link;
    } finally {
      await release();
    }
  } catch (error) {
    throw new MissingProgramError(
      `The program ${command} is needed, and could not be installed: ${(error as Error).message.trim()}\n` +
        `Install it (with conda: conda install -c conda-forge ${condaPackage}), and put it on PATH or its path in ${setting}.`,
    );
  }
}

async function install({ command, condaPackage, download }: Program, folder: string): Promise<string> {
  if (await installFromCondaForge(folder, [condaPackage])) return join(folder, "bin", command);
  if (!download) throw new Error("neither micromamba nor conda is on PATH.");
  await mkdir(folder);
  return download(folder);
}

/** False if there is no micromamba or conda to do it. */
export async function installFromCondaForge(folder: string, packages: string[]): Promise<boolean> {
  const conda = (await which("micromamba", { nothrow: true })) ?? (await which("conda", { nothrow: true }));
  if (!conda) return false;
  const flags = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix", folder];
  await promisify(execFile)(conda, [...flags, ...packages]);
  return true;
}
