import { ascending, groups } from "d3-array";

export interface EarlySymbols {
  array: string;
  /** Arrays that may share samples have the same study: a dataset's pairings, or a series on two platforms. */
  study: string;
  hasSignal: boolean;
  /** The symbols in the array's early sets. */
  symbols: readonly string[];
}

export interface RecurringSymbol {
  symbol: string;
  studies: number;
  /** Studies in which an array with the verdict `signal` holds the symbol. */
  studiesWithSignal: number;
  arrays: string[];
}

/** The symbols that two or more studies have in their early sets, those with the most evidence first. */
export function recurringSymbols(arrays: readonly EarlySymbols[]): RecurringSymbol[] {
  const mentions = arrays.flatMap((source) => source.symbols.map((symbol) => ({ symbol, source })));
  const countStudies = (sources: EarlySymbols[]): number => new Set(sources.map(({ study }) => study)).size;
  return groups(mentions, ({ symbol }) => symbol.toUpperCase())
    .map(([, group]) => {
      const sources = [...new Set(group.map(({ source }) => source))];
      return {
        symbol: group[0].symbol,
        studies: countStudies(sources),
        studiesWithSignal: countStudies(sources.filter(({ hasSignal }) => hasSignal)),
        arrays: sources.map(({ array }) => array),
      };
    })
    .filter(({ studies }) => studies > 1)
    .sort(
      (a, b) => b.studiesWithSignal - a.studiesWithSignal || b.studies - a.studies || ascending(a.symbol, b.symbol),
    );
}
