import { group } from "d3-array";
import { byAlias, bySymbol } from "../../../catalog/genes/human-genes.ts";
import { nameGenes } from "../../../catalog/genes/name-genes.ts";
import { isType1 } from "../../../discriminant/splits/gene-sets.ts";
import { type GeneNames, genesOfColumn, spellingsOf } from "../../../page/gene-names.ts";
import { EARLY_SETS, type GeneIndex, type Holdings } from "../../../page/payloads.ts";
import { panelColumns } from "../../../steps/panels/page.ts";
import { symbolCell } from "../../../steps/panels/tasks.ts";
import type { ArrayResults } from "../../../steps/results.ts";
import { type Kind, SETS } from "../../../steps/split/tables.ts";
import { contentId } from "../../../store/keys.ts";
import type { Store } from "../../../store/store.ts";
import { type OpenArray, openArray } from "../../open-results.ts";
import type { RunState } from "../../run-state.ts";

/** An array's part of the index. Its genes are columns of the table whose names have the id `names`. */
export type IndexEntry = Holdings & { array: string; names: string };

export function geneNamesId({ geneIds, symbols, selection }: ArrayResults): string {
  return contentId([JSON.stringify([geneIds, symbols]), selection.genes]);
}

export function geneNamesOf({ geneIds: ids, symbols, selection }: ArrayResults): GeneNames {
  const renamed: GeneNames["renamed"] = {};
  const named = nameGenes(ids, symbols);
  for (const [gene, name] of named.entries()) {
    const current = symbolCell(name.symbols);
    if (current && current !== (symbols?.[gene] || ids[gene])) renamed[gene] = current;
  }
  return { ids, symbols, renamed, used: selection.genes, hasSymbols: named.some((name) => name.symbols.length > 0) };
}

export async function indexEntry(results: OpenArray): Promise<IndexEntry> {
  const early = async (kind: Kind): Promise<number[][]> =>
    (await results.rows(SETS[kind]))
      .filter(isType1)
      .slice(0, EARLY_SETS)
      .map(({ genes }) => genes);
  return {
    array: results.array.name,
    names: geneNamesId(results),
    panel: await (results.upgrade?.panelColumns ?? panelColumns)(results),
    sm: await early("sm"),
    bgs: await early("bgs"),
  };
}

interface IndexedGene {
  place: number;
  name: string;
  others: Set<string>;
  used: bigint;
  cut: bigint;
}

/** Opens one array for each list of gene names. */
export async function indexGenes(store: Store, state: RunState, entries: IndexEntry[]): Promise<GeneIndex> {
  const states = new Map(state.arrays.map((array) => [array.name, array]));
  const genes = new Map<string, IndexedGene>();
  const index: GeneIndex = { genes: [], used: [], cut: [], descriptions: {}, ambiguous: [], tables: [], arrays: [] };
  function geneNamed(name: string): IndexedGene {
    const gene = genes.get(name.toUpperCase()) ?? { place: genes.size, name, others: new Set(), used: 0n, cut: 0n };
    genes.set(name.toUpperCase(), gene);
    return gene;
  }

  const held = new Set<IndexedGene>();
  const isSymbol = new Set<IndexedGene>();
  for (const [id, own] of group(entries, ({ names }) => names)) {
    const first = states.get(own[0].array);
    const results = first && (await openArray(store, first, state));
    if (!results) continue;
    const names = geneNamesOf(results);
    const table = index.tables.length;
    const bit = 1n << BigInt(table);
    const { hasSymbols } = names;
    index.tables.push({ names: id, hasSymbols });
    const byColumn = names.ids.map((_, column) =>
      genesOfColumn(names, column).map((name, _place, all) => {
        const gene = geneNamed(name);
        gene[column < names.used ? "used" : "cut"] |= bit;
        if (hasSymbols) isSymbol.add(gene);
        // The other symbols of a probe of several genes are no names of this one.
        for (const other of all.length > 1 ? [names.ids[column].trim()] : spellingsOf(names, column))
          gene.others.add(other);
        return gene;
      }),
    );
    const places = (sets: number[][]): number[][] =>
      sets.map((columns) =>
        columns
          .flatMap((column) => byColumn[column])
          .map((gene) => {
            held.add(gene);
            return gene.place;
          }),
      );
    for (const { array, panel, sm, bgs } of own)
      index.arrays.push({ array, table, panel: places(panel), sm: places(sm), bgs: places(bgs) });
  }

  for (const [key, gene] of genes) {
    const human = isSymbol.has(gene) ? bySymbol().get(key) : undefined;
    const aliases = human?.aliases.split("|").filter(isUnambiguous) ?? [];
    const ids = human ? [String(human.entrez), ...human.ensembl.split("|")] : [];
    const names = new Set([gene.name, ...aliases, ...ids, ...gene.others].map((name) => name.replaceAll("\t", " ")));
    index.genes.push([...names].filter(Boolean).join("\t"));
    index.used.push(gene.used.toString(16));
    index.cut.push(gene.cut.toString(16));
    if (human && held.has(gene)) index.descriptions[gene.place] = human.description;
  }
  for (const [alias, meanings] of isSymbol.size > 0 ? byAlias() : []) {
    const names = [alias, ...meanings.map(({ symbol }) => symbol)] as const;
    const isInRun = names.some((name) => genes.has(name.toUpperCase()));
    if (meanings.length > 1 && isInRun && !bySymbol().has(alias)) index.ambiguous.push([...names]);
  }
  return index;
}

function isUnambiguous(alias: string): boolean {
  return !bySymbol().has(alias.toUpperCase()) && byAlias().get(alias.toUpperCase())?.length === 1;
}
