import type { Kind } from "../../../../steps/split/tables.ts";
import { type IndexedArray, paths } from "../../payloads.ts";
import { readJson } from "../load.ts";

/** The first set of a split that holds the gene. */
export interface GeneHit {
  name: string;
  kind: Kind;
  set: number;
}

export interface GeneFinder {
  /** False where a large run's index stops short of the last sets. */
  isWhole: boolean;
  /** By array. */
  find(query: string): Map<string, GeneHit[]>;
}

/** Shorter beginnings match too many genes to mean any of them. */
const SHORTEST_BEGINNING = 3;

/** Seeks a whole name between tabs, in any letter case; failing that, names that begin so. */
export function findByName<Found extends { size: number }>(query: string, search: (pattern: RegExp) => Found): Found {
  const literal = query.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const exact = search(new RegExp(`\t(${literal})\t`, "i"));
  if (exact.size > 0 || query.length < SHORTEST_BEGINNING) return exact;
  return search(new RegExp(`\t(${literal}[^\t]*)\t`, "i"));
}

export async function loadGeneFinder(): Promise<GeneFinder> {
  const index = await readJson<IndexedArray[]>(paths.geneIndex);

  function search(pattern: RegExp): Map<string, GeneHit[]> {
    const hitsIn = (array: IndexedArray): GeneHit[] =>
      (["sm", "bgs"] as const).flatMap((kind) => {
        const match = pattern.exec(array[kind]);
        return match ? { name: match[1], kind, set: array[kind].slice(0, match.index).split("\n").length } : [];
      });
    return new Map(index.map((array) => [array.array, hitsIn(array)] as const).filter(([, hits]) => hits.length > 0));
  }

  return { isWhole: index.every(({ isWhole }) => isWhole), find: (query) => findByName(query, search) };
}
