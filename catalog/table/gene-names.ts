import { byAlias, isHumanSymbol, symbolsOfAlias } from "../genes/human-genes.ts";
import { isGeneId } from "../genes/name-genes.ts";
import { LIMITS } from "../limits.ts";

/** Nobody calls a clinical column any of these. */
const ACCESSION = new RegExp(
  [
    /\d{4}|_[as]t$/, // NM_0001, 117_at
    /\d[A-Za-z]+\d|^([a-z]{3}-)?(mi[Rr]|let)-\d/, // C1orf53, hsa-miR-21
    /^\d(?!.*[A-Za-z]{5})/, // 18S, 2-Sep
    /^[^\p{L}\d_%#]|^\P{L}*$|^NA$/u, // no name at all
  ]
    .map(({ source }) => source)
    .join("|"),
  "u",
);
const PLACEHOLDER = /^(\p{L}|genes?|feat(ure)?|var(iable)?|attr?(ibute)?|marker|probe|noise)[ _.-]?\d+$/iu;
/** Enough names to tell a form that one gene in fifty has. */
const NAMES_SURVEYED = 500;
const COMMON_SHARE = 0.02;
const FAMILY_SHARE = 0.2;
/** Lists that were sorted under another locale, or by another id, have a few names out of place. */
const SORTED_SHARE = 0.9;
/** A name is set against the one this far inward, since its very neighbour may be a clinical column too. */
const REACH = 5;
/** So many names are not in alphabetical order by chance. */
const SHORTEST_SORTED_RUN = 8;

export function isAccession(name: string): boolean {
  return ACCESSION.test(name);
}

/** Positions spread evenly over the middle of a list, where its genes are whatever stands at its ends. */
export function middleOf(length: number, most: number): number[] {
  const start = Math.min(Math.floor(length / 4), LIMITS.fields);
  const span = length - 2 * start;
  const taken = Math.min(most, span);
  return Array.from({ length: taken }, (_, index) => start + Math.floor((index * span) / taken));
}

/** How a table names its genes, and whether a name is of that kind. Human genes are looked up only where needed. */
export class NamingStyle {
  readonly #names: readonly string[];
  readonly #surveyed: string[];
  readonly #stems: Map<string, number>;
  readonly #forms: Map<string, number>;
  readonly #cases: Map<string, number>;
  readonly #isSorted: boolean;

  constructor(names: readonly string[], isWide: boolean) {
    const positions = isWide ? middleOf(names.length, NAMES_SURVEYED) : [...names.keys()];
    this.#names = names;
    this.#surveyed = positions.map((position) => names[position]);
    this.#stems = tally(this.#surveyed.map(stemOf));
    this.#forms = tally(this.#surveyed.map(formOf));
    this.#cases = tally(this.#surveyed.map(caseOf));
    const rising = this.#surveyed.filter((name, order, all) => order > 0 && inOrder(all[order - 1], name));
    this.#isSorted = isWide && rising.length >= SORTED_SHARE * positions.length;
  }

  /** One of many that differ only in their numbers, as V1 and V2 do. */
  isNumbered(name: string): boolean {
    const kin = /\d/.test(name) ? (this.#stems.get(stemOf(name)) ?? 0) : 0;
    return kin >= Math.max(2, FAMILY_SHARE * this.#surveyed.length);
  }

  /** Most names are placeholders such as V1, so a name unlike them says little. */
  areAnonymous(): boolean {
    return this.#surveyed.filter((name) => PLACEHOLDER.test(name)).length >= this.#surveyed.length / 2;
  }

  /** The genes are probes or accessions, with no symbol among them. */
  areAccessions(): boolean {
    return this.#surveyed.every(isAccession);
  }

  /** Several probes of a gene stand under its symbol. */
  areRepeated(): boolean {
    const all = new Set(this.#names);
    return this.#names.length - all.size > COMMON_SHARE * this.#names.length;
  }

  /** A human gene's symbol, in capitals or in the table's own letter case: "max" beside "TP53" is a maximum. */
  isSymbol(name: string): boolean {
    // TCGA writes TP53|7157, and R writes HLA-A as HLA.A.
    const symbol = name.replace(/\|\d+$| \(\d+\)$/, "");
    return this.#hasGeneCase(name) && [...new Set([symbol, symbol.replaceAll(".", "-")])].some(isHumanSymbol);
  }

  /** An older name of a gene that the table does not also have under today's. */
  isAlias(name: string): boolean {
    const symbols = symbolsOfAlias(name);
    return symbols.size > 0 && !this.#names.some((other) => other !== name && symbols.has(other.toUpperCase()));
  }

  /** Names of this form that are no human genes are usual among these: the table has another species' or older names. */
  isUsualUnknown(name: string, among = this.#surveyed): boolean {
    const form = formOf(name);
    const alike = among.filter((other) => formOf(other) === form && !isAccession(other) && !this.isNumbered(other));
    const isUsual = ({ length }: string[]): boolean => length > COMMON_SHARE * among.length;
    // The indexes of the human genes take longer to build than most tables take to read.
    return isUsual(alike) && isUsual(alike.filter((other) => !isGeneId(other) && !byAlias().has(other.toUpperCase())));
  }

  /** Our list of symbols can't speak against TNF-α, or against Cyp2d9 in a table of a mouse's genes. */
  isBeyondList(name: string): boolean {
    if (/[^ -~]/.test(name)) return true;
    return /^[A-Z][a-z]{1,4}\d[a-z\d-]*$/.test(name) && (this.#cases.get("title") ?? 0) > this.#surveyed.length / 2;
  }

  /** The genes are in alphabetical order, and this name stands just where it would as one of them. */
  isInPlace(position: number): boolean {
    const [name, inner] = [this.#names[position], this.#names[position + REACH * this.#inward(position)]];
    return this.#isSorted && name[0] === inner[0] && this.#hasCommonForm(name) && !this.breaksOrder(position);
  }

  /** The genes are in alphabetical order, and this name would stand further in as one of them. */
  breaksOrder(position: number): boolean {
    if (!this.#isSorted) return false;
    const step = this.#inward(position);
    const [name, inner] = [this.#names[position], this.#names[position + REACH * step]];
    return !(step > 0 ? inOrder(name, inner) : inOrder(inner, name));
  }

  /** The names from `outer` up to the gene at `inner` go on with the alphabetical order of the genes. */
  continueOrder(outer: number, inner: number | undefined): boolean {
    if (!this.#isSorted || inner === undefined) return false;
    const between = (one: number, other: number): string[] =>
      this.#names.slice(Math.min(one, other), Math.max(one, other) + 1);
    const [run, genes] = [between(outer, inner), between(inner, inner + REACH * this.#inward(outer))];
    // Any word in small letters sorts after the capitals. That shows nothing unless such genes lead up to it.
    const isSmall = (name: string): boolean => /^\p{Ll}/u.test(name);
    const hasGenesCase = run.every((name) => genes.some((gene) => isSmall(gene) === isSmall(name)));
    const isOneLetter = new Set(run.map((name) => name[0]?.toLowerCase())).size === 1;
    const isOwnOrder = hasGenesCase && (isOneLetter || (outer > inner && run.every(isSmall)));
    const isRising = run.every((name, order) => order === 0 || inOrder(run[order - 1], name));
    return isRising && (isOwnOrder || run.length > SHORTEST_SORTED_RUN);
  }

  /** How many names near it are the same up to their first number, as let-7a and let-7b are. */
  kinOf(position: number): number {
    const prefixOf = (name: string): string | undefined => /^\D+(?=\d)/.exec(name)?.[0];
    const prefix = prefixOf(this.#names[position]);
    const near = this.#names.slice(Math.max(0, position - REACH), position + REACH + 1);
    return prefix === undefined ? 0 : near.filter((name) => prefixOf(name) === prefix).length - 1;
  }

  #inward(position: number): 1 | -1 {
    return position < this.#names.length / 2 ? 1 : -1;
  }

  #hasGeneCase(name: string): boolean {
    const letterCase = caseOf(name);
    return letterCase === "upper" || /\d/.test(name) || (this.#cases.get(letterCase) ?? 0) > this.#surveyed.length / 3;
  }

  #hasCommonForm(name: string): boolean {
    return (this.#forms.get(formOf(name)) ?? 0) > COMMON_SHARE * this.#surveyed.length;
  }
}

function tally(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function stemOf(name: string): string {
  return name.replace(/\d+/g, "0");
}

function caseOf(name: string): "upper" | "lower" | "title" | "mixed" {
  if (!/\p{Ll}/u.test(name)) return "upper";
  if (!/\p{Lu}/u.test(name)) return "lower";
  return /\p{Lu}/u.test(name.slice(1)) ? "mixed" : "title";
}

/** Its letter case, and whether it has digits and several words. */
function formOf(name: string): string {
  return `${caseOf(name)} ${/\d/.test(name)} ${/[ _.]/.test(name)}`;
}

function inOrder(first: string, second: string): boolean {
  return first <= second || first.toLowerCase() <= second.toLowerCase();
}
