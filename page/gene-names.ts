import { splitSymbols } from "../methods/preparation/gene-symbols.ts";

/** A table's genes. Tables of one platform share it. */
export interface GeneNames {
  ids: string[];
  /** As the annotation gives them. */
  symbols?: string[];
  /** Today's symbols by column, where they are neither the annotation's nor the id. */
  renamed: Record<number, string>;
  /** How many of the first genes were analysed. */
  used: number;
  hasSymbols: boolean;
}

export const symbolOf = ({ symbols, renamed }: GeneNames, gene: number): string =>
  renamed[gene] ?? symbols?.[gene] ?? "";

/** The genes that a column measures, by the names that they have in every array of a run. */
export function genesOfColumn(names: GeneNames, gene: number): string[] {
  const symbols = splitSymbols(symbolOf(names, gene));
  return symbols.length > 0 ? symbols : [names.ids[gene].trim()];
}

/** Everything that the table itself, or today's usage, calls a column. */
export function spellingsOf(names: GeneNames, gene: number): string[] {
  return [...genesOfColumn(names, gene), names.ids[gene].trim(), ...splitSymbols(names.symbols?.[gene] ?? "")];
}
