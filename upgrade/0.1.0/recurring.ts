import { ascending, groups } from "d3-array";
import type { Listing } from "../../page/payloads.ts";
import type { Listed } from "../../steps/step.ts";
import { type Files, toCsv } from "../../store/csv.ts";
import type { OwnFigures } from "./figures.ts";

type Arrays = readonly Listed<OwnFigures>[];

const countStudies = (arrays: Arrays): number => new Set(arrays.map((own) => own.array?.study ?? own.dataset)).size;

/** The symbols that two or more studies have in their first SMs, those with the most evidence first. */
function recurringSymbols(arrays: Arrays): { symbol: string; studies: number; withSignal: number; names: string }[] {
  const mentions = arrays.flatMap((array) => array.figures?.earlySymbols?.map((symbol) => ({ symbol, array })) ?? []);
  return groups(mentions, ({ symbol }) => symbol.toUpperCase())
    .map(([, group]) => {
      const holding = [...new Set(group.map(({ array }) => array))];
      const withSignal = countStudies(holding.filter(({ figures }) => figures?.verdict === "signal"));
      const names = holding.map(({ name }) => name).join("; ");
      return { symbol: group[0].symbol, studies: countStudies(holding), withSignal, names };
    })
    .filter(({ studies }) => studies > 1)
    .sort((a, b) => b.withSignal - a.withSignal || b.studies - a.studies || ascending(a.symbol, b.symbol));
}

export const recurringFile = (arrays: Arrays): Files => ({
  "recurring.csv": toCsv<ReturnType<typeof recurringSymbols>[number]>(
    {
      symbol: ({ symbol }) => symbol,
      datasets: ({ studies }) => studies,
      datasets_with_signal: ({ withSignal }) => withSignal,
      arrays: ({ names }) => names,
    },
    recurringSymbols(arrays),
  ),
});

export function recurringListing(arrays: Arrays): Listing[] {
  const listing: Listing = {
    id: "recurring",
    title: "Genes that recur across datasets",
    lead: "Symbols in the first SMs of two or more independent datasets. In a large run, some recur by luck.",
    columns: [
      { label: "Symbol", link: "gene" },
      { label: "Datasets", help: "The pairings of one dataset count once." },
      { label: "With a signal", help: "Those of them in which the array's verdict is signal." },
      { label: "Arrays" },
    ],
    rows: recurringSymbols(arrays).map(({ symbol, studies, withSignal, names }) => [
      symbol,
      studies,
      withSignal,
      names,
    ]),
  };
  return listing.rows.length > 0 ? [listing] : [];
}
