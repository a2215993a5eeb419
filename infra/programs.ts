import { execFile } from "node:child_process";
import { mkdir, readdir, realpath, rm, symlink } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { CACHE } from "./cache-folder.ts";

const run = promisify(execFile);
const onPath = (command: string): string | null => which.sync(command, { nothrow: true });
const findConda = (): string | null => onPath("micromamba") ?? onPath("conda");

/** A program that Matryoshka or its tests start, and how to get it. */
export interface Program {
  command: string;
  /** Its other names on PATH. */
  aliases?: string[];
  /** The environment variable that may hold its path. */
  setting: string;
  /** Arguments with which a copy must succeed, to count. */
  probe?: string[];
  condaPackage?: string;
  /** Installed for the whole machine, and so only by root and only for the tests. */
  debianPackage?: string;
  /** Gets it from its makers into the folder, and returns its path. */
  download?(folder: string): Promise<string>;
}

const NO_INSTALLER = "neither micromamba nor conda is on PATH.";

type Installer = (folder: string) => Promise<string>;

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

/** From its setting, PATH or the user's cache. */
export async function locateProgram({ command, aliases = [], setting, probe }: Program): Promise<string | undefined> {
  const named = process.env[setting];
  for (const name of named ? [named] : [command, ...aliases]) {
    const path = onPath(name);
    if (path && (!probe || (await run(path, probe).catch(() => false)))) return path;
  }
  if (named) throw new MissingProgramError(`${setting} names ${named}, which is not a program that will do.`);
  // The link is made last, so an install that was interrupted is never taken for a whole one.
  const link = onPath(join(CACHE, command));
  return link ? realpath(link) : undefined;
}

/** Installs it once, if it can't be located. */
export async function findProgram(program: Program, tell: (message: string) => void): Promise<string> {
  const found = await locateProgram(program);
  if (found) return found;
  try {
    await mkdir(CACHE, { recursive: true });
    const { lock } = (await import("proper-lockfile")).default;
    const release = await lock(CACHE, { retries: { retries: 900, maxTimeout: 1000 }, lockfilePath: `${CACHE}/.lock` });
    try {
      return (await locateProgram(program)) ?? (await install(program, tell));
    } finally {
      await release();
    }
  } catch (error) {
    throw missingPrograms([program], (error as Error).message.trim());
  }
}

async function install(program: Program, tell: (message: string) => void): Promise<string> {
  const { command } = program;
  const [link, folder] = [join(CACHE, command), join(CACHE, `${command}-files`)];
  const faults: string[] = [];
  for (const [source, installer] of installersOf(program)) {
    tell(`Installing ${command} from ${source}. This happens once.`);
    try {
      for (const path of [link, folder]) await rm(path, { recursive: true, force: true });
      const path = await installer(folder);
      if (path.startsWith(folder)) await symlink(path, link);
      return path;
    } catch (error) {
      faults.push((error as Error).message.trim());
    }
  }
  throw new Error(faults.join("\n") || NO_INSTALLER);
}

/** The ways in which this user can install it on this machine, by their sources, in the order to try them. */
export function installersOf(program: Program): Map<string, Installer> {
  const { command, condaPackage, debianPackage, download } = program;
  const installers = new Map<string, Installer>();
  if (debianPackage && process.getuid?.() === 0 && onPath("apt-get")) {
    installers.set("the system's packages", async () => {
      const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
      await run("apt-get", ["update", "-qq"], { env });
      await run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", debianPackage], { env });
      return (await locateProgram(program)) ?? Promise.reject(new Error(`${debianPackage} gave no ${command}.`));
    });
  }
  if (condaPackage && findConda()) {
    installers.set(`conda-forge into ${CACHE}`, async (folder) => {
      await installFromCondaForge(folder, [condaPackage]);
      return join(folder, "bin", command);
    });
  }
  if (download) installers.set(`its makers into ${CACHE}`, (folder) => mkdir(folder).then(() => download(folder)));
  return installers;
}

/** Names the command that installs them by hand. */
export function missingPrograms(programs: Program[], cause = NO_INSTALLER): MissingProgramError {
  const hasApt = onPath("apt-get");
  const debian = programs.flatMap(({ debianPackage, condaPackage }) =>
    hasApt || !condaPackage ? (debianPackage ?? []) : [],
  );
  const conda = programs.flatMap((own) => (debian.includes(own.debianPackage ?? "") ? [] : (own.condaPackage ?? [])));
  const commands = [
    debian.length > 0 && `sudo apt-get install ${debian.join(" ")}`,
    conda.length > 0 && `conda install -c conda-forge ${conda.join(" ")}`,
  ];
  return new MissingProgramError(
    `${programs.map(({ command }) => command).join(", ")} could not be installed: ${cause}\n` +
      `Run: ${commands.filter(Boolean).join(" && ")}\n` +
      `Or name your own copy in ${programs.map(({ setting }) => setting).join(", ")}.`,
  );
}

/** False if there is no micromamba or conda to do it. */
export async function installFromCondaForge(folder: string, packages: string[]): Promise<boolean> {
  const conda = findConda();
  const flags = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix", folder];
  if (conda) await run(conda, [...flags, ...packages]);
  return Boolean(conda);
}
