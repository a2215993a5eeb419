import { distance } from "fastest-levenshtein";
import type { GeneIndex, ShownArray } from "../../../../page/payloads.ts";
import { isMisleading } from "../../../../page/standing.ts";
import type { Kind } from "../../../../steps/split/tables.ts";

/** Where a gene stands in an array: its first panel, SM and BGS among those indexed, each from 1. */
export type Place = Partial<Record<Kind | "panel", number>> & { names: string };

export interface FoundGene {
  name: string;
  description?: string;
  /** It was asked for by another of its names. */
  isAlias: boolean;
  /** By the name of each array that analysed it. */
  places: Map<string, Place>;
  /** The arrays whose table has it, beyond the limit of `--genes`. */
  cutFrom: string[];
}

export interface GeneFinder {
  /** By a whole name, in any letter case. A gene's own name goes before another's alias; a probe may give several. */
  find(name: string): FoundGene[];
  similar(name: string): string[];
  /** The run's genes that may be this one: an old name, such as MLL2, can stand for several. */
  perhaps(name: string): string[];
  /** How many arrays it knows. Those that have no results yet are not among them. */
  arrays: number;
  /** The arrays whose genes have ids alone, so that no symbol can be found in them. */
  withoutSymbols: string[];
}

const MOST_SIMILAR = 8;
/** Shorter names are like too many to mean any of them. */
const SHORTEST_SIMILAR = 2;
/** An Ensembl id's version, or the number that a panel gives to an id that its table repeats. */
const SUFFIX = /(?<=^ENS[A-Z]*G\d{11})\.\d+$|#\d+$/;

export function geneFinder(index: GeneIndex): GeneFinder {
  const lines = index.genes.map((line) => `\t${line.toUpperCase()}\t`);
  const nameOf = (gene: number): string => index.genes[gene].split("\t", 1)[0];
  const ownNames = new Set(index.genes.map((_, gene) => nameOf(gene).toUpperCase()));
  const genesWhere = (test: (line: string) => boolean): number[] => [...lines.keys()].filter((own) => test(lines[own]));

  function describe(gene: number, isAlias: boolean): FoundGene {
    const arraysOf = (bits: string): GeneIndex["arrays"] => {
      const tables = [...BigInt(`0x${bits}`).toString(2)].reverse();
      return index.arrays.filter(({ table }) => tables[table] === "1");
    };
    const first = (sets: number[][]): number | undefined =>
      sets.findIndex((set) => set.includes(gene)) + 1 || undefined;
    const places = new Map<string, Place>();
    for (const { array, table, panel, sm, bgs } of arraysOf(index.used[gene])) {
      places.set(array, { names: index.tables[table].names, panel: first(panel), sm: first(sm), bgs: first(bgs) });
    }
    const cutFrom = arraysOf(index.cut[gene]).flatMap(({ array }) => (places.has(array) ? [] : array));
    return { name: nameOf(gene), description: index.descriptions[gene], isAlias, places, cutFrom };
  }

  return {
    find(name) {
      const typed = name.trim().toUpperCase();
      const spellings = [...new Set([typed, typed.replace(SUFFIX, "")])].map((own) => `\t${own}\t`);
      const sought = spellings.find((own) => lines.some((line) => line.includes(own)));
      if (sought === undefined) return [];
      const named = genesWhere((line) => line.includes(sought));
      const own = named.filter((gene) => lines[gene].startsWith(sought));
      return (own.length > 0 ? own : named).map((gene) => describe(gene, own.length === 0));
    },
    similar(name) {
      const sought = name.trim().toUpperCase();
      if (sought.length < SHORTEST_SIMILAR) return [];
      const names = genesWhere((line) => {
        const own = line.slice(1, line.indexOf("\t", 1));
        return own.startsWith(sought) || (Math.abs(own.length - sought.length) <= 1 && distance(own, sought) <= 1);
      }).map(nameOf);
      const sharedStart = (own: string): number =>
        `${sought}\n`.split("").findIndex((letter, at) => letter !== own[at]?.toUpperCase());
      return names
        .sort((first, second) => sharedStart(second) - sharedStart(first) || first.length - second.length)
        .slice(0, MOST_SIMILAR);
    },
    perhaps(name) {
      const sought = name.trim().toUpperCase();
      const others = index.ambiguous.flatMap(([alias, ...symbols]) => {
        if (alias === sought) return symbols;
        return symbols.some((symbol) => symbol.toUpperCase() === sought) ? alias : [];
      });
      return others.filter((other) => ownNames.has(other.toUpperCase()));
    },
    arrays: index.arrays.length,
    withoutSymbols: index.arrays.filter(({ table }) => !index.tables[table].hasSymbols).map(({ array }) => array),
  };
}

/** Lower is more telling: the recommended panel, the other panels, the early sets, and last an array that confirms nothing. */
export function rankIn(state: ShownArray, { places }: FoundGene): number {
  const LATE = 100;
  const place = isMisleading(state) || state.array?.preselected ? undefined : places.get(state.name);
  return place ? (place.panel ?? LATE + Math.min(place.sm ?? LATE, place.bgs ?? LATE)) : 3 * LATE;
}
