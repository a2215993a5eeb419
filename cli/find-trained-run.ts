import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import * as z from "zod";
import { isLocal } from "../catalog/expand-sources.ts";
import { InputError } from "../catalog/input-error.ts";
import { list, quote } from "../catalog/wording.ts";
import { MANIFEST } from "../report/export/export-folder.ts";
import { listRuns, runReader } from "../report/run-reader.ts";
import type { ArrayState, RunState } from "../report/run-state.ts";
import { checkFormat, openStore, type Store } from "../store/store.ts";
import type { PredictFlags } from "./predict-flags.ts";

export interface TrainedRun {
  store: Store;
  state: RunState;
  /** Those that were asked for, whether or not they can predict. */
  arrays: ArrayState[];
}

export function canPredict({ figures }: ArrayState): boolean {
  return Boolean(figures?.panel?.genes.length || figures?.sms || figures?.bgss || figures?.accuracy !== undefined);
}

/** The run that an export came from, or the one named, or the store's newest that has something to predict with, or to fit. */
export async function findTrainedRun(flags: PredictFlags, canFit: boolean): Promise<TrainedRun> {
  const exported = flags.from === undefined ? undefined : await readExport(flags.from);
  const location = flags.storeGiven ? flags.store : (exported?.store ?? flags.from ?? flags.store);
  if (flags.from !== undefined && flags.storeGiven && !exported) {
    throw new InputError(`--from: ${flags.from} has no ${MANIFEST}, so it is not the --out folder of a run.`);
  }
  const store = await openStore(location);
  const runs = (await checkFormat(store)) ? await listRuns(store) : [];
  const named = exported?.run ?? flags.run;
  if (named !== undefined && !runs.includes(named)) {
    throw new InputError(`The store ${location} has no run ${quote(named)}. Name the run's store with --store.`);
  }
  if (runs.length === 0) {
    throw new InputError(`There is no run in ${location}. Give --from the --out folder of \`run\` or \`diagnose\`.`);
  }

  let refusal: string | undefined;
  for (const run of named === undefined ? runs : [named]) {
    const state = await (await runReader(store, run))();
    const wanted = flags.arrays ?? state.arrays.map(({ name }) => name);
    const isCalled = (array: ArrayState, name: string): boolean => [array.name, array.dataset].includes(name);
    const arrays = state.arrays.filter((array) => wanted.some((name) => isCalled(array, name)));
    const unknown = wanted.filter((name) => !arrays.some((array) => isCalled(array, name)));
    if (unknown.length === 0 && arrays.some((array) => (canFit ? array.record : canPredict(array))))
      return { store, state, arrays };
    refusal ??=
      unknown.length > 0
        ? `Run ${run} has no array ${list(unknown)}. It has ${list(state.arrays.map(({ name }) => name))}.`
        : `Run ${run} has no panel, separating gene set or consensus model. The step \`panels\` finds a panel.`;
  }
  throw new InputError(refusal);
}

/** Undefined if the folder is not the export of a run. */
export async function readExport(folder: string): Promise<{ run: string; store: string } | undefined> {
  const manifest = await readFile(join(folder, MANIFEST), "utf8")
    .then((text) => z.object({ run: z.string(), store: z.string() }).parse(JSON.parse(text)))
    .catch(() => undefined);
  return manifest && { ...manifest, store: isLocal(manifest.store) ? resolve(folder, manifest.store) : manifest.store };
}
