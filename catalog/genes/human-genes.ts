import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { packageFile } from "../../infra/package-files.ts";

export interface HumanGene {
  entrez: number;
  symbol: string;
  /** Such as "tumor protein p53". */
  description: string;
  isCoding: boolean;
  /** Both are separated by "|". */
  ensembl: string;
  aliases: string;
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

const tableText = once(() =>
  gunzipSync(readFileSync(packageFile("catalog/genes/human-genes.tsv.gz"))).toString("latin1"),
);
const inCapitals = once(() => tableText().toUpperCase());

/** In any letter case. For a few names, searching the text takes a fifth of the time that building an index does. */
export function isHumanSymbol(name: string): boolean {
  const [text, cell] = [inCapitals(), `\t${name.toUpperCase()}\t`];
  for (let at = text.indexOf(cell); at >= 0; at = text.indexOf(cell, at + 1)) {
    if (text.indexOf("\t", text.lastIndexOf("\n", at)) === at) return true;
  }
  return false;
}

/** The symbols, in capitals, of the genes that have this alias. By the text too. */
export function symbolsOfAlias(name: string): Set<string> {
  const [text, alias] = [inCapitals(), name.toUpperCase()];
  const symbols = new Set<string>();
  for (let at = alias ? text.indexOf(alias) : -1; at >= 0; at = text.indexOf(alias, at + 1)) {
    if (!"\t|".includes(text[at - 1]) || !"\t|".includes(text[at + alias.length])) continue;
    const [, symbol, , , aliases] = text.slice(text.lastIndexOf("\n", at), text.indexOf("\n", at)).split("\t");
    if (aliases?.split("|").includes(alias)) symbols.add(symbol);
  }
  return symbols;
}

/** In the order of their Entrez ids. Each index is built when it is first asked for: most tables need one. */
export const humanGenes = once((): HumanGene[] => {
  return tableText()
    .split("\n")
    .slice(1, -1)
    .map((line) => {
      const [entrez, symbol, type, ensembl, aliases, description] = line.split("\t");
      return { entrez: Number(entrez), symbol, description, isCoding: type === "protein-coding", ensembl, aliases };
    });
});

/** Where genes share a name, it goes to the protein-coding one, then the oldest: the others are read-throughs or mapped traits. */
function indexBy(namesOf: (gene: HumanGene) => string[]): Map<string, HumanGene> {
  const index = new Map<string, HumanGene>();
  for (const gene of humanGenes()) {
    for (const name of namesOf(gene)) {
      const holder = index.get(name);
      if (!holder || (gene.isCoding && !holder.isCoding)) index.set(name, gene);
    }
  }
  return index;
}

const listed = (cell: string): string[] => (cell === "" ? [] : cell.split("|"));

/** Keys are in capitals. */
export const bySymbol = once(() => indexBy(({ symbol }) => [symbol.toUpperCase()]));
export const byEnsembl = once(() => indexBy(({ ensembl }) => listed(ensembl)));
export const byEntrez = once(() => new Map(humanGenes().map((gene) => [gene.entrez, gene])));

export const byAlias = once(() => {
  const index = new Map<string, HumanGene[]>();
  for (const gene of humanGenes()) {
    for (const alias of listed(gene.aliases.toUpperCase())) {
      const holders = index.get(alias);
      if (!holders) index.set(alias, [gene]);
      else if (!holders.includes(gene)) holders.push(gene);
    }
  }
  return index;
});
