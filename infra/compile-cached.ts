import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { CACHE } from "./cache-folder.ts";

/** A file is the hash of the source and of the rest, then `seconds`, then V8's data. V8 does not notice damage itself. */
const [HASH_BYTES, HEAD_BYTES] = [32, 40];
/** Those of other installations and versions of Node go after this long. One still in use is simply made again. */
const KEPT_MS = 30 * 24 * 3600_000;
const GROUP_OR_OTHERS = 0o077;

interface Compiled {
  data: Buffer;
  /** The CPU time that its process had used. */
  seconds: number;
}

export interface CachedScript {
  script: Script;
  /**
   * Saves the code compiled so far. V8 compiles a function when it is first called, so a process that has done twice
   * the work of the last one may know more, and saves again. It never fails: the cache only saves time.
   */
  keep(): void;
}

/** Compiles a script, starting from the code that earlier processes have kept. */
export function compileCached(path: string, folder = join(CACHE, "compiled")): CachedScript {
  const source = readFileSync(path);
  const name = createHash("sha256").update(`${path} ${process.version} ${process.arch}`).digest("hex").slice(0, 32);
  const hashWith = (body: Buffer): Buffer => createHash("sha256").update(source).update(body).digest();

  function read(): Compiled | undefined {
    const bytes = readFileSync(join(folder, name));
    if (!hashWith(bytes.subarray(HASH_BYTES)).equals(bytes.subarray(0, HASH_BYTES))) return undefined;
    return { seconds: bytes.readDoubleLE(HASH_BYTES), data: bytes.subarray(HEAD_BYTES) };
  }

  function write({ seconds, data }: Compiled): void {
    const body = Buffer.concat([Buffer.alloc(HEAD_BYTES - HASH_BYTES), data]);
    body.writeDoubleLE(seconds);
    const partial = join(folder, randomUUID());
    try {
      writeFileSync(partial, Buffer.concat([hashWith(body), body]), { mode: 0o600 });
      renameSync(partial, join(folder, name));
    } finally {
      rmSync(partial, { force: true });
    }
  }

  let known = inPrivate(folder, read);
  const script = new Script(source.toString(), { filename: path, cachedData: known?.data });
  if (script.cachedDataRejected) known = undefined;

  function keep(): void {
    const seconds = process.cpuUsage().user / 1e6;
    if (known && seconds < 2 * known.seconds) return;
    inPrivate(folder, () => {
      // In a long run V8 drops the code that only the start needed.
      const data = script.createCachedData();
      known = { seconds, data: known && known.data.length > data.length ? known.data : data };
      write(known);
      removeOld(folder);
    });
  }
  return { script, keep };
}

/** What is kept there is run, so a folder that another user could write to is not used. Any fault gives undefined. */
function inPrivate<Result>(folder: string, work: () => Result): Result | undefined {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { uid, mode } = statSync(folder);
    return uid === process.getuid?.() && (mode & GROUP_OR_OTHERS) === 0 ? work() : undefined;
  } catch {
    return undefined;
  }
}

function removeOld(folder: string): void {
  for (const name of readdirSync(folder)) {
    if (Date.now() - statSync(join(folder, name)).mtimeMs > KEPT_MS) rmSync(join(folder, name));
  }
}
