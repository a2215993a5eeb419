import { relative } from "node:path";
import { isLocal } from "../../catalog/expand-sources.ts";
import type { Store } from "../../store/store.ts";
import { pageFiles } from "../dashboard/page-files.ts";
import { damagedOne, type RunState } from "../run-state.ts";
import { readCopies } from "../settled-records.ts";
import { fillExportFolder, type WriteFiles } from "./export-folder.ts";
import { forRun, OWN_FILES, type Piece, SHARED_FILES, unpack } from "./packs.ts";
import { piecesOfRun, renderRun, storedReport } from "./render.ts";

/**
 * Copies what the run has finished so far, one array at a time. It only reads the store. False, if the folder
 * keeps an earlier export's results because this run has none, or has lost some.
 */
export function writeExport(store: Store, state: RunState, out: string, mostEmbeddedBytes?: number): Promise<boolean> {
  const hasResults = state.arrays.some(({ record }) => record);
  async function fill(write: WriteFiles): Promise<object> {
    const page = pageFiles(mostEmbeddedBytes);
    const report = await storedReport(store, state);
    const [parts, added]: [Piece[], Set<string>] = [[], new Set()];

    async function copy(pieces: readonly Piece[]): Promise<void> {
      for (const piece of pieces) {
        if (piece.kind === "file") await write(".", { [piece.path]: unpack(piece) });
        if (piece.kind !== "payload" || added.has(piece.path)) continue;
        // Small arrays each bring their own copy of what they have in common.
        added.add(piece.path);
        await write(".", page.add(piece.path, piece.bytes));
      }
      if (!report) parts.push(...forRun(pieces));
    }

    const copies = await readCopies(store, state.manifest);
    for await (const { pieces } of piecesOfRun(store, state, [OWN_FILES, SHARED_FILES], copies)) await copy(pieces);
    await copy(report ?? (await renderRun(store, state, parts)));
    await write(".", await page.finish());
    return { ...manifestOf(store, state, out), hasResults };
  }
  return fillExportFolder(out, fill, { isLacking: !hasResults || Boolean(damagedOne(state)) });
}

function manifestOf(store: Store, { manifest, options, inputs }: RunState, out: string): object {
  const { run, version, started, datasets } = manifest;
  const entries = datasets.map(({ entry }): unknown => JSON.parse(entry));
  // For `predict`. Relative, so that it holds when the project is moved.
  const location = isLocal(store.location) ? relative(out, store.location) : store.location;
  return { run, store: location, version, started, options, entries, inputs };
}
