import { splitSymbols } from "../../methods/preparation/gene-symbols.ts";
import type { GeneIds } from "../../methods/preparation/match-genes.ts";
import { genesOfDate } from "./excel-dates.ts";
import { byAlias, byEnsembl, byEntrez, bySymbol, type HumanGene } from "./human-genes.ts";
import { areEntrezIds, speciesOfSymbols } from "./kind-of-list.ts";

export interface GeneName {
  /** Equal in any two tables for the same gene, and "" where the id may match nothing. */
  key: string;
  /** Today's symbol, or the table's own where we know no other; several for a probe of several genes; none for other ids. */
  symbols: string[];
  /** `own`: the id is not in the table of human genes, and matches only itself. */
  by: "symbol" | "alias" | "entrez" | "ensembl" | "date" | "ambiguous" | "own";
  /** What an ambiguous alias or a date could stand for. */
  candidates?: string[];
}

/** What the list as a whole shows its numbers and its words to be. */
interface Reading {
  entrez: boolean;
  species?: "human" | "other";
}

const ENSEMBL = /(?<![A-Z])(ENS[A-Z]*G\d{11})(?!\d)/i;
/** One id may look like a symbol by accident, but not this many. */
const TELLING_SYMBOLS = 3;
const FEW_GENES = 30;
const NUMBER = /^\d+$/;
/** TCGA's "TP53|7157" and "?|100130426", and DepMap's "TP53 (7157)". */
const SYMBOL_AND_ENTREZ = /^([^|\s]*[^|\s\d][^|\s]*)(?:\|(\d+)| \((\d+)\))$/;

/**
 * One name for each of a table's genes. `annotated` holds each probe's symbols, where they are known. An id is read in
 * the light of the whole list: 7157 is TP53 among Entrez ids, and nothing among row numbers.
 */
export function nameGenes(ids: readonly string[], annotated?: readonly string[]): GeneName[] {
  const fromIds = nameList(ids);
  if (!annotated?.some(Boolean)) return fromIds;
  return nameList(annotated, true).map((name, gene) => {
    const isExact = fromIds[gene].by === "ensembl";
    return isExact || splitSymbols(annotated[gene]).length === 0 ? fromIds[gene] : name;
  });
}

/** A table's genes as `matchGenes` takes them. */
export function namesToMatch(ids: readonly string[], annotated?: readonly string[]): GeneIds & { names: GeneName[] } {
  // A table of a few genes is too short to show that its words are aliases.
  const isTyped = (name: GeneName, id: string): boolean =>
    ids.length <= FEW_GENES && name.by === "own" && !NUMBER.test(id.trim());
  const names = nameGenes(ids, annotated).map((name, gene) => {
    const [typed] = isTyped(name, ids[gene]) ? nameTypedGenes([ids[gene]]) : [name];
    return typed.by === "own" ? name : typed;
  });
  // An annotated table's bare probe number is no name: another platform gives the same number to another gene.
  const nameless = annotated?.some(Boolean) ? "" : undefined;
  const isNamed = ({ by, key, symbols }: GeneName): boolean => by !== "own" || symbols.length > 0 || ENSEMBL.test(key);
  return { genes: ids, symbols: names.map((name) => (isNamed(name) ? name.key : nameless)), names };
}

/** For names that a user typed as genes, where even a lone alias or number is meant as one. */
export function nameTypedGenes(names: readonly string[]): GeneName[] {
  return names.map((name) => nameCell(tidy(name), { entrez: true, species: "human" }));
}

/** A current symbol, an Ensembl id or "SYMBOL|ENTREZ". Bare numbers and aliases prove nothing alone: ask `nameGenes`. */
export function isGeneId(text: string): boolean {
  const id = tidy(text);
  return ENSEMBL.test(id) || bySymbol().has((id.match(SYMBOL_AND_ENTREZ)?.[1] ?? id).toUpperCase());
}

function tidy(text: string): string {
  return text.normalize("NFC").trim();
}

function nameList(texts: readonly string[], areSymbols = false): GeneName[] {
  const cells = texts.map(tidy);
  const numbers = cells.filter((cell) => NUMBER.test(cell)).map(Number);
  const words = cells.filter((cell) => /^[A-Za-z]/.test(cell) && !ENSEMBL.test(cell) && !cell.endsWith("_at"));
  const firstSymbols = words.map((word) => word.match(SYMBOL_AND_ENTREZ)?.[1] ?? splitSymbols(word)[0]);
  // A few control probes with a gene's name do not make a platform's ids symbols.
  const hasWords = areSymbols || words.length * 10 >= cells.length;
  const species = (hasWords ? speciesOfSymbols(firstSymbols) : undefined) ?? (areSymbols ? "other" : undefined);
  const reading = { entrez: areEntrezIds(numbers), species };
  const names = cells.map((cell) => nameCell(cell, reading));
  if (species) return names;
  // Among other ids, only current symbols are believed.
  const current = new Set(words.filter((word) => !/^.\d*$/.test(word) && bySymbol().has(word.toUpperCase())));
  if (current.size < TELLING_SYMBOLS) return names;
  return cells.map((cell, gene) =>
    current.has(cell) ? nameWord(cell, { entrez: false, species: "human" }) : names[gene],
  );
}

function nameCell(cell: string, reading: Reading): GeneName {
  const ensembl = cell.match(ENSEMBL)?.[1].toUpperCase();
  if (ensembl) return named(byEnsembl().get(ensembl), "ensembl") ?? { key: ensembl, symbols: [], by: "own" };
  const pair = cell.match(SYMBOL_AND_ENTREZ);
  if (pair && (reading.species === "human" || pair[1] === "?")) {
    const known = named(byEntrez().get(Number(pair[2] ?? pair[3])), "entrez");
    if (known || pair[1] !== "?") return known ?? nameWord(pair[1], reading);
  }
  const words = reading.species && !pair ? splitSymbols(cell) : [cell];
  if (words.length <= 1) return nameWord(words[0] ?? cell, reading);
  const parts = words.map((word) => nameWord(word, reading));
  const keys = new Set(parts.map(({ key }, part) => key || words[part].toUpperCase()));
  const symbols = [...new Set(parts.flatMap((part) => part.symbols))];
  return { key: [...keys].sort().join(" /// "), symbols, by: "symbol" };
}

function nameWord(word: string, { entrez, species }: Reading): GeneName {
  const capitals = word.toUpperCase();
  const isNumber = NUMBER.test(word);
  const own: GeneName = { key: capitals, symbols: species && !isNumber && word !== "" ? [word] : [], by: "own" };
  const byNumber = isNumber && entrez ? named(byEntrez().get(Number(word)), "entrez") : undefined;
  if (byNumber || species !== "human") return byNumber ?? own;

  // R writes HLA-A as HLA.A, and a gene without a symbol is LOC and its Entrez id.
  const spellings = [capitals, capitals.replaceAll(".", "-")];
  const current = bySymbol().get(spellings[0]) ?? bySymbol().get(spellings[1]);
  const found = named(current, "symbol") ?? named(byEntrez().get(Number(capitals.match(/^LOC(\d+)$/)?.[1])), "entrez");
  if (found) return found;
  const aliased = isNumber ? undefined : (byAlias().get(spellings[0]) ?? byAlias().get(spellings[1]));
  if (aliased?.length === 1) return named(aliased[0], "alias") ?? own;
  if (aliased) return { ...own, key: "", by: "ambiguous", candidates: aliased.map(({ symbol }) => symbol) };
  const candidates = genesOfDate(word).map(({ symbol }) => symbol);
  if (candidates.length === 0) return own;
  const symbols = candidates.length === 1 ? candidates : [];
  return { key: symbols.join().toUpperCase(), symbols, by: "date", candidates };
}

function named(gene: HumanGene | undefined, by: GeneName["by"]): GeneName | undefined {
  return gene && { key: gene.symbol.toUpperCase(), symbols: [gene.symbol], by };
}

const DATES_NAMED = 5;

/** A sentence for the notes, if a spreadsheet has turned some of the ids into dates. */
export function datesNote(ids: readonly string[], names: readonly GeneName[]): string | undefined {
  const dates = names.flatMap(({ by, candidates = [] }, gene) => {
    if (by !== "date") return [];
    const meaning = candidates.length === 1 ? `read as ${candidates[0]}` : `${candidates.join(" or ")}, so not matched`;
    return [`"${ids[gene].trim()}" (${meaning})`];
  });
  if (dates.length === 0) return undefined;
  const more = dates.length > DATES_NAMED ? ` and ${dates.length - DATES_NAMED} more` : "";
  return `Excel seems to have turned gene symbols into dates: ${dates.slice(0, DATES_NAMED).join(", ")}${more}.`;
}
