import type { KnownGene } from "./cancer-genes.ts";

export interface KnownInSet {
  /** The set's genes that measure a known gene. */
  found: { gene: number; known: KnownGene[] }[];
  /** How many a set of this size would hold on average, if drawn blindly from the genes that could be chosen. */
  expected: number;
}

/** `symbols[gene]` are matched whatever their letter case; `candidates` are the genes that a set could hold. */
export function knownGenesFinder(
  list: readonly KnownGene[],
  symbols: readonly (readonly string[])[],
  candidates: readonly number[],
): (set: readonly number[]) => KnownInSet {
  const bySymbol = new Map(
    list.flatMap((known) =>
      [known.symbol, ...(known.aliases ?? [])].map((name) => [name.toUpperCase(), known] as const),
    ),
  );
  const knownOf = symbols.map((names) => [...new Set(names.flatMap((name) => bySymbol.get(name.toUpperCase()) ?? []))]);
  const isKnown = (gene: number): boolean => knownOf[gene].length > 0;
  const share = candidates.filter(isKnown).length / candidates.length;
  return (set) => ({
    found: set.filter(isKnown).map((gene) => ({ gene, known: knownOf[gene] })),
    expected: set.length * share,
  });
}
