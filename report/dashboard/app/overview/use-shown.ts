import { useMemo, useRef } from "preact/hooks";
import type { Overview, ShownArray } from "../../payloads.ts";
import { rememberRecent } from "../../remember-recent.ts";
import { useRoute } from "../route.ts";
import { type Loaded, useLoaded } from "../use-loaded.ts";
import { type GeneFinder, type GeneHit, loadGeneFinder } from "./gene-finder.ts";
import { byEvidence, standingOf } from "./standing.ts";

export interface Shown {
  arrays: ShownArray[];
  hits?: Map<string, GeneHit[]>;
  finder: Loaded<GeneFinder | undefined>;
}

const latestFinder = rememberRecent<GeneFinder>(1);

function isNamedBy({ name, dataset, array }: ShownArray, query: string): boolean {
  const classes = array?.classes.map(({ name }) => name) ?? [];
  const text = [name, dataset, array?.tissue, array?.accession, ...classes].join(" ").toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** The arrays that pass the overview's filters. The index of genes is loaded at the first search. */
export function useShown({ arrays }: Overview): Shown {
  const { search = "", verdict, tissue } = useRoute().params;
  const query = search.trim();
  const done = String(arrays.filter(({ status }) => status === "done").length);
  const loaded = useLoaded(query && done, async () => (query ? latestFinder(done, loadGeneFinder) : undefined));
  // While a run's index grows, the last one goes on answering.
  const finder = useRef<GeneFinder | undefined>(undefined);
  finder.current = loaded.value ?? finder.current;
  const hits = useMemo(() => (query ? finder.current?.find(query) : undefined), [query, finder.current]);

  const shown = useMemo(() => {
    const earliest = ({ name }: ShownArray): number => hits?.get(name)?.[0].set ?? 0;
    return arrays
      .filter((state) => (!verdict || standingOf(state) === verdict) && (!tissue || state.array?.tissue === tissue))
      .filter((state) => isNamedBy(state, query) || hits?.has(state.name))
      .sort((first, second) => earliest(first) - earliest(second) || byEvidence(first, second));
  }, [arrays, query, hits, verdict, tissue]);
  return { arrays: shown, hits, finder: { value: finder.current, error: loaded.error } };
}
