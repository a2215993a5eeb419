import type { ShownArray } from "../../../../page/payloads.ts";
import { type FoundGene, type GeneFinder, rankIn } from "../gene/gene-finder.ts";
import { byEvidence } from "./by-evidence.ts";

export interface Answer {
  arrays: ShownArray[];
  genes: FoundGene[];
  /** Terms that were meant as genes, as far as can be told, and are none. */
  unknown: string[];
}

function textOf({ name, dataset, array }: ShownArray): string {
  const classes = array?.classes.map(({ name }) => name) ?? [];
  return [name, dataset, array?.tissue, array?.accession, ...classes].join(" ").toLowerCase();
}

/** Symbols are typed in capitals, and so are a few classes. */
const looksLikeSymbol = (term: string): boolean => term === term.toUpperCase() && term !== term.toLowerCase();

/**
 * Each term is a gene if there is one of that name, and otherwise a part of an array's name, class, tissue or
 * accession. Commas and "or" part alternatives. An array must have all such parts of one of them, and one of the genes.
 */
export function search(all: ShownArray[], query: string, finder?: GeneFinder): Answer {
  const texts = new Map(query.trim() ? all.map((state) => [state, textOf(state)]) : []);
  const words = new Set([...texts.values()].flatMap((text) => text.split(/[\s._]+/)));
  const has = (state: ShownArray, term: string): boolean => texts.get(state)?.includes(term.toLowerCase()) ?? false;
  const genes = new Map<string, FoundGene>();
  const [geneTerms, unknown] = [new Set<string>(), new Set<string>()];
  /** Notes a term that is a gene, or was meant as one. */
  function isPart(term: string): boolean {
    const isWord = words.has(term.toLowerCase());
    // Such as the class HCC, which is also an old name of a gene.
    const found = finder?.find(term).filter(({ isAlias }) => !(isAlias && isWord)) ?? [];
    for (const gene of found) genes.set(gene.name, gene);
    const couldBePart = isWord || !looksLikeSymbol(term) || /^GSE/.test(term);
    if (found.length === 0 && couldBePart && all.some((state) => has(state, term))) return true;
    (found.length > 0 ? geneTerms : unknown).add(term);
    return false;
  }
  // A gene's id may itself hold a comma or a space.
  const split = (text: string, at: RegExp): string[] =>
    (finder?.find(text).length ? [text] : text.split(at)).map((own) => own.trim()).filter(Boolean);
  const alternatives = (query.trim() ? split(query, /[,;]|(?:^|\s)or(?=\s|$)/i) : [])
    .map((phrase) => split(phrase, /\s+(?:and\s+)?/i).filter(isPart))
    .filter((parts) => parts.length > 0);

  const rank = (state: ShownArray): number => Math.min(...[...genes.values()].map((gene) => rankIn(state, gene)));
  const hasGene = (state: ShownArray): boolean =>
    [...genes.values()].some(({ places }) => places.has(state.name)) ||
    [...geneTerms].some((term) => words.has(term.toLowerCase()) && has(state, term));
  const arrays = all
    .filter(
      (state) => alternatives.length === 0 || alternatives.some((parts) => parts.every((part) => has(state, part))),
    )
    .filter((state) => geneTerms.size + unknown.size === 0 || hasGene(state))
    .sort((first, second) => (genes.size > 0 && rank(first) - rank(second)) || byEvidence(first, second));
  return { arrays, genes: [...genes.values()], unknown: [...unknown] };
}
