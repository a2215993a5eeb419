import { randomUUID } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";
import { scratchError } from "./errors.ts";
import { contentId } from "./keys.ts";
import { processExists } from "./processes.ts";
import { removeAbandoned } from "./remove-abandoned.ts";

/** Several machines may share a temporary folder, and a process id means something on its own machine only. */
const HOST = contentId(hostname()).slice(0, 8);
const SHARED_NAME = "matryoshka.scratchPrefix";
/** The same in all threads of a process. */
const prefix =
  (getEnvironmentData(SHARED_NAME) as string | undefined) ?? `matryoshka-${randomUUID()}-${HOST}-${process.pid}-`;
setEnvironmentData(SHARED_NAME, prefix);

const ANY_SCRATCH = /^matryoshka-[\da-f-]{36}-/;
const ON_THIS_HOST = new RegExp(`${ANY_SCRATCH.source}${HOST}-(\\d+)-`);

/** Removes what killed processes left, raw tables included: at once if they ran on this machine, else by age. */
export async function removeDeadScratch(): Promise<void> {
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    const pid = Number(ON_THIS_HOST.exec(name)?.[1]);
    if (!pid || name.startsWith(prefix)) continue;
    // In a container that is started again, the new process has the id of the old one.
    if (pid !== process.pid && processExists(pid)) continue;
    await rm(join(tmpdir(), name), { recursive: true, force: true }).catch(() => undefined);
  }
  await removeAbandoned(tmpdir(), ANY_SCRATCH);
}

/** Lends an empty folder, and removes it afterwards. */
export async function withScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  await removeDeadScratch();
  const folder = await mkdtemp(join(tmpdir(), prefix)).catch((error: unknown) => {
    throw scratchError(error);
  });
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Removes the folders of threads that were ended in the middle of their work, and so of a download. */
export function removeScratch(): void {
  for (const name of readdirSync(tmpdir())) {
    if (name.startsWith(prefix)) rmSync(join(tmpdir(), name), { recursive: true, force: true });
  }
}
