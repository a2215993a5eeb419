import { ascending, groups } from "d3-array";
import type { Listing } from "../../page/payloads.ts";
import type { Listed } from "../../steps/step.ts";
import { type Cell, type Files, toCsv } from "../../store/csv.ts";
import type { OwnFigures } from "./figures.ts";

type Arrays = readonly Listed<OwnFigures>[];

const HEADINGS = ["symbol", "datasets", "datasets_with_signal", "arrays"];

const countStudies = (arrays: Arrays): number => new Set(arrays.map((own) => own.array?.study ?? own.dataset)).size;

/** The symbols that two or more studies have in their first SMs, those with the most evidence first. */
function recurringRows(arrays: Arrays): [symbol: string, studies: number, withSignal: number, arrays: string][] {
  const mentions = arrays.flatMap((array) => array.figures?.earlySymbols?.map((symbol) => ({ symbol, array })) ?? []);
  return groups(mentions, ({ symbol }) => symbol.toUpperCase())
    .map(([, group]): [string, number, number, string] => {
      const holding = [...new Set(group.map(({ array }) => array))];
      const withSignal = countStudies(holding.filter(({ figures }) => figures?.verdict === "signal"));
      return [group[0].symbol, countStudies(holding), withSignal, holding.map(({ name }) => name).join("; ")];
    })
    .filter(([, studies]) => studies > 1)
    .sort((a, b) => b[2] - a[2] || b[1] - a[1] || ascending(a[0], b[0]));
}

export function recurringFile(arrays: Arrays): Files {
  const columns = HEADINGS.map((heading, index) => [heading, (row: Cell[]) => row[index]]);
  return { "recurring.csv": toCsv(Object.fromEntries(columns), recurringRows(arrays)) };
}

export const recurringListing = (arrays: Arrays): Listing => ({
  id: "recurring",
  title: "Genes that recur across datasets",
  lead: "Symbols in the first SMs of two or more independent datasets. In a large run, some recur by luck.",
  columns: [{ label: "Symbol", link: "gene" }, { label: "Datasets" }, { label: "With a signal" }, { label: "Arrays" }],
  rows: recurringRows(arrays),
});
