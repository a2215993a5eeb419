import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { isLocal } from "../catalog/expand-sources.ts";
import { InputError } from "../catalog/input-error.ts";
import { type PanelModel, panelModelSchema } from "../methods/panels/model.ts";
import { readExport } from "./find-trained-run.ts";
import type { PredictFlags } from "./predict-flags.ts";

export interface PanelFile {
  /** Safe as a folder's name. */
  array: string;
  model: PanelModel;
}

/** A panel with all its reference genes takes a fiftieth of this. */
const LARGEST_BYTES = 10_000_000;

const statOf = (path: string) => stat(path).catch(() => undefined);

/** The `panel.json` that the user named, or those of an export whose store is gone. Undefined where a run will serve. */
export async function findPanelFiles({
  panel,
  from,
  storeGiven,
  arrays,
}: PredictFlags): Promise<PanelFile[] | undefined> {
  if (panel !== undefined && !/^[1-9]\d*$/.test(panel)) return [await readPanelFile(panel)];
  if (from === undefined || !isLocal(from)) return undefined;
  if (from.endsWith(".json") || (await statOf(from))?.isFile()) return [await readPanelFile(from)];
  if (await statOf(join(from, "panel.json"))) return [await readPanelFile(join(from, "panel.json"))];

  const exported = await readExport(from);
  if (!exported || storeGiven || !isLocal(exported.store) || (await statOf(exported.store))) return undefined;
  const found: PanelFile[] = [];
  for (const name of (await readdir(join(from, "arrays")).catch(() => [])).sort()) {
    const path = join(from, "arrays", name, "panel.json");
    const isWanted = arrays?.some((wanted) => name === wanted || name.startsWith(`${wanted}.`)) ?? true;
    if (isWanted && (await statOf(path))) found.push(await readPanelFile(path));
  }
  return found.length > 0 ? found : undefined;
}

async function readPanelFile(path: string): Promise<PanelFile> {
  const file = await statOf(path);
  if (!file?.isFile()) throw new InputError(`There is no file ${path}.`);
  const refusal = (why: string): InputError => new InputError(`${path} is not a panel.json: ${why}`);
  if (file.size > LARGEST_BYTES) throw refusal("it is too large.");
  // The decoder drops the byte-order mark that some editors add.
  const text = new TextDecoder().decode(await readFile(path));
  const parsed = panelModelSchema.safeParse(parseJson(text, () => refusal("it is not JSON.")));
  if (!parsed.success)
    throw refusal(z.prettifyError({ issues: parsed.error.issues.slice(0, 1) }).replace(/✖ |\s+→/g, ""));
  const { genes, covariance, array = "panel" } = parsed.data;
  if ([covariance, ...covariance].some(({ length }) => length !== genes.length)) {
    throw refusal("its covariance needs a row and a column for each gene.");
  }
  return { array: array.replace(/[^\p{L}\p{N}_.+-]|^\./gu, "_") || "panel", model: parsed.data };
}

function parseJson(text: string, refusal: () => InputError): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw refusal();
  }
}
