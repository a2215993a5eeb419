import { existsSync, writeFileSync } from "node:fs";
import { access, constants, mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, posix, resolve, sep } from "node:path";
import { difference } from "d3-array";
import pMap from "p-map";
import * as z from "zod";
import { InputError } from "../../catalog/input-error.ts";
import { withClaim } from "../../store/claims.ts";
import type { Files } from "../../store/csv.ts";
import { exportError } from "../../store/errors.ts";
import { folderObjects, removeEmptyFolders } from "../../store/folder-objects.ts";
import { IN_PARALLEL } from "../../store/objects.ts";
import { completeManifest, UNLISTED_PREDICTIONS } from "../../upgrade/index.ts";

export const MANIFEST = "manifest.json";
/** What a reader opens first. They are the first to go and the last to come, and other programs use the names too. */
const ENTRANCES = ["summary.csv", "index.html"];
const STAGING = ".matryoshka-export";
const NOTICE = "EXPORT-IS-INCOMPLETE.txt";
const NOTICE_TEXT =
  "This export is incomplete: its files are being replaced, or that was cut short. Do not use them.\n" +
  "Repeat the command, or run `matryoshka export`, with this folder as --out.\n";
const SMALL_FILE_BYTES = 1 << 16;
const WHOLE_TREE = { recursive: true, force: true };

const manifestSchema = z.looseObject({
  generator: z.literal("matryoshka"),
  files: z.array(z.string()),
  hasResults: z.boolean().optional(),
  /** What `predict` has put beside them. */
  added: z.array(z.string()).optional(),
});
type Manifest = z.infer<typeof manifestSchema>;

/** Written once every new file is staged. From then on the swap can be finished by anyone, from any point. */
const swapSchema = z.object({ outgoing: z.array(z.string()), incoming: z.array(z.string()), manifest: manifestSchema });
type Swap = z.infer<typeof swapSchema>;

export type WriteFiles = (folder: string, files: Files) => Promise<void>;

const readJson = <Value>(path: string, schema: z.ZodType<Value>): Promise<Value | undefined> =>
  readFile(path, "utf8")
    .then((text) => schema.parse(JSON.parse(text)))
    .catch(() => undefined);

/** Refuses a folder that can't be written, or where others' files would be lost. */
export async function checkExportFolder(out: string): Promise<void> {
  await mkdir(out, { recursive: true })
    .then(() => access(out, constants.W_OK))
    .catch((error: Error) => {
      throw new InputError(`--out: ${error.message}`);
    });
  // In this order: another command's first export may be arriving, and its manifest comes first.
  const foreign = [MANIFEST, ...ENTRANCES].find((name) => existsSync(join(out, name)));
  if (foreign && !(await readJson(join(out, MANIFEST), manifestSchema))) throw inTheWay(join(out, foreign));
}

const inTheWay = (path: string): InputError =>
  new InputError(`--out: ${path} is not part of an export, and would be overwritten. Name another folder.`);

/**
 * Gathers an export out of sight and then swaps it in, one command at a time. The folder never holds files of two
 * exports, and says so while it holds only part of one. `fill` gives the new manifest's content; or nothing, to add
 * its files to the export that is there, until that or they are replaced. An export that `isLacking` never replaces one
 * that has results, and then the answer is false.
 */
export async function fillExportFolder(
  out: string,
  fill: (write: WriteFiles) => Promise<object | undefined>,
  { isLacking = false } = {},
): Promise<boolean> {
  await checkExportFolder(out);
  const objects = folderObjects(resolve(out), exportError);
  const staging = join(out, STAGING);
  const blameFolder = (error: NodeJS.ErrnoException): never => {
    throw error.syscall ? exportError(out, error) : error;
  };

  async function stage(earlier?: Manifest): Promise<Swap> {
    const incoming = new Map<string, number>();
    const content = await fill(async (folder, files) => {
      for (const [name, bytes] of Object.entries(files)) {
        const file = posix.join(folder, name);
        const index = incoming.get(file) ?? incoming.size;
        incoming.set(file, index);
        await writeQuickly(join(staging, String(index)), bytes).catch(blameFolder);
      }
    });
    const names = [...incoming.keys()];
    const added = earlier?.added ?? [];
    const own = new Set([...(earlier?.files ?? []), ...added]);
    // Users keep their own files at the top.
    const isOthers = (file: string): boolean =>
      !file.includes("/") && !own.has(file) && (Boolean(earlier) || !UNLISTED_PREDICTIONS.test(file));
    const foreign = names.find((file) => isOthers(file) && existsSync(join(out, file)));
    if (foreign) throw inTheWay(join(out, foreign));
    const manifest: Manifest = content
      ? { generator: "matryoshka", ...content, files: names, added: [] }
      : { generator: "matryoshka", files: [], ...earlier, added: names };
    return { outgoing: [...((content && earlier?.files) ?? []), ...added], incoming: names, manifest };
  }

  return withClaim(objects, "export", async () => {
    await clearUp(out).catch(blameFolder);
    await objects.dropUnfinished();
    const found = await readJson(join(out, MANIFEST), manifestSchema);
    const listFolder = async (): Promise<string[]> => (await objects.walk("")).map(({ key }) => key);
    const earlier = found && { ...found, ...(await completeManifest(found, listFolder)) };
    if (isLacking && earlier?.hasResults) return false;
    await mkdir(staging).catch(blameFolder);
    try {
      await writeJson(out, join(STAGING, "swap.json"), await stage(earlier)).catch(blameFolder);
    } catch (error) {
      await rm(staging, WHOLE_TREE).catch(() => undefined);
      throw error;
    }
    await clearUp(out).catch(blameFolder);
    return true;
  });
}

/** For each of thousands of small files, the trips to Node's thread pool would cost more than the writing. */
async function writeQuickly(path: string, content: Files[string]): Promise<void> {
  if (content instanceof Uint8Array && content.length < SMALL_FILE_BYTES) writeFileSync(path, content);
  else await writeFile(path, content);
}

async function writeJson(out: string, file: string, content: object): Promise<void> {
  const partial = join(out, STAGING, "partial.json");
  await writeFile(partial, `${JSON.stringify(content, null, 2)}\n`);
  await rename(partial, join(out, file));
}

/** Finishes a swap that was ready, and drops an export that was not. */
async function clearUp(out: string): Promise<void> {
  const journal = join(out, STAGING, "swap.json");
  const swap = await readJson(journal, swapSchema);
  if (swap) await swapIn(out, swap);
  await rm(journal, { force: true });
  for (const name of await readdir(out)) if (name.startsWith(STAGING)) await rm(join(out, name), WHOLE_TREE);
}

async function swapIn(out: string, { outgoing, incoming, manifest }: Swap): Promise<void> {
  const isWithin = (file: string): boolean => resolve(out, file).startsWith(resolve(out) + sep);
  const staged = new Set(await readdir(join(out, STAGING)));
  const moves = incoming.map((file, index) => ({ file, from: String(index) })).filter(({ from }) => staged.has(from));
  const leaving = [...new Set([...outgoing, ...incoming])].filter(isWithin);

  await writeFile(join(out, NOTICE), NOTICE_TEXT);
  // Meanwhile the manifest claims no run, unless that run's files stay.
  const files = [...new Set([...leaving, ...manifest.files, NOTICE])];
  const staying = manifest.added?.length ? manifest : { generator: manifest.generator, added: [] };
  await writeJson(out, MANIFEST, { ...staying, incomplete: true, files });
  if (moves.length === incoming.length) {
    const remove = (file: string): Promise<void> => rm(join(out, file), { force: true });
    for (const file of ENTRANCES) if (leaving.includes(file)) await remove(file);
    await pMap(leaving, remove, IN_PARALLEL);
    await removeEmptyFolders(out, [...difference(leaving, incoming)]);
  }
  for (const folder of new Set(moves.map(({ file }) => dirname(file))))
    await mkdir(join(out, folder), { recursive: true });
  for (const isEntrance of [false, true]) {
    const wave = moves.filter(({ file }) => isWithin(file) && ENTRANCES.includes(file) === isEntrance);
    await pMap(wave, ({ file, from }) => rename(join(out, STAGING, from), join(out, file)), IN_PARALLEL);
  }
  await writeJson(out, MANIFEST, manifest);
  await rm(join(out, NOTICE), { force: true });
}
