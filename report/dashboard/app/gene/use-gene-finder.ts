import { useRef } from "preact/hooks";
import { readJson } from "../../../../page/load.ts";
import { type GeneIndex, type Overview, paths } from "../../../../page/payloads.ts";
import { type Loaded, useLoaded } from "../../../../page/use-loaded.ts";
import { lruCache } from "../../../../store/cache.ts";
import { type GeneFinder, geneFinder } from "./gene-finder.ts";

const latest = lruCache<GeneFinder>(1);

/** The index of genes is loaded when it is first wanted. While a run's index grows, the last one goes on answering. */
export function useGeneFinder({ arrays }: Overview, isWanted: boolean): Loaded<GeneFinder> {
  const recorded = arrays.filter(({ record }) => record).length;
  const version = `${recorded} ${arrays.filter(({ status }) => status === "done").length}`;
  const { value, error } = useLoaded(isWanted && version, async () =>
    isWanted ? latest(version, async () => geneFinder(await readJson<GeneIndex>(paths.geneIndex))) : undefined,
  );
  const finder = useRef<GeneFinder | undefined>(undefined);
  finder.current = value ?? finder.current;
  return { value: finder.current, error };
}
