import { isDeepStrictEqual } from "node:util";
import { intersection } from "d3-array";
import { contentId } from "../keys.ts";
import { originOf } from "../tables/array.ts";
import type { HeldRun, Inventory } from "./inventory.ts";

/** What a run has finished. */
interface Results {
  steps: string[];
  /** Its other options. */
  settings: Record<string, unknown>;
  /** For each array, the ids under which a later run would have it too. */
  arrays: string[][];
  hasGroups: boolean;
}

/**
 * The runs, ended in whichever way, with results that no later finished run has replaced. That takes the same step and
 * options on the same entry, source included, and the same files. A name proves nothing, and nor does a path, except
 * that a schedule's nights follow their files as they change.
 */
export async function withLatestResults(inventory: Inventory, newestFirst: HeldRun[]): Promise<Set<HeldRun>> {
  const [latest, holders] = [new Set<HeldRun>(), new Map<string, Results[]>()];
  for (const run of newestFirst) {
    const results = await resultsOf(inventory, run);
    if (!isReplaced(results, holders)) latest.add(run);
    if (run.ending?.state !== "finished") continue;
    for (const id of results.arrays.flat()) holders.get(id)?.push(results) ?? holders.set(id, [results]);
  }
  return latest;
}

function isReplaced({ steps, settings, arrays, hasGroups }: Results, holders: Map<string, Results[]>): boolean {
  // An option that only one run has is a difference too: `--max-sets 1` finds less than no limit does.
  const isAlike = (later: Results): boolean => isDeepStrictEqual(settings, later.settings);
  const alike = new Set([...new Set(arrays.flat().flatMap((id) => holders.get(id) ?? []))].filter(isAlike));
  const byArray = arrays.map((ids) => ids.flatMap((id) => holders.get(id) ?? []).filter((later) => alike.has(later)));
  const cover = (runs: Results[]): boolean => steps.every((step) => runs.some((later) => later.steps.includes(step)));
  if (!hasGroups || arrays.length === 0) return byArray.every(cover);
  // Runs of one study each do not make up for what was found across them.
  const [first, ...others] = byArray;
  return cover([...intersection(first, ...others)].filter((later) => later.hasGroups));
}

async function resultsOf({ subjectsOf }: Inventory, run: HeldRun): Promise<Results> {
  const { options = "{}", schedule } = run.manifest ?? {};
  const { steps = [], genes: _, ...settings }: { steps?: string[]; genes?: number } = JSON.parse(options);
  const done = new Set((await subjectsOf(run)).flatMap(({ isDone, origin }) => (isDone ? origin.join() : [])));
  const arrays = run.datasets.flatMap(({ request, arrays, files }) => {
    const { refresh: _, ...entry } = JSON.parse(request.entry);
    const versions = [[...new Set(files)].sort(), ...(schedule === undefined ? [] : [schedule])];
    return arrays
      .filter((array) => done.has(originOf(array).join()))
      .map(({ name, inputGenes, geneCount }) =>
        versions.map((version) => contentId([entry, version, name, geneCount < inputGenes ? geneCount : "all"])),
      );
  });
  return { steps, settings, arrays, hasGroups: Boolean(run.plan?.groups?.some(({ members }) => done.has(members))) };
}
