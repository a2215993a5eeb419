import * as z from "zod";
import { type Files, toCsv } from "../../store/csv.ts";
import { panelFigures } from "../panels/tables.ts";
import { defineStep, type FiguresOf, type Listed } from "../step.ts";
import { verdictFigures } from "../verdict-figures.ts";
import { type RecurringSymbol, recurringSymbols } from "./recurring-symbols.ts";

/** Only version 0.1.0 stored `earlySymbols`, those of an array's first SMs. Its runs still show the ones that recur. */
const figures = { ...verdictFigures, ...panelFigures, earlySymbols: z.array(z.string()) };

export function recurringInRun(arrays: readonly Listed<FiguresOf<typeof figures>>[]): RecurringSymbol[] {
  return recurringSymbols(
    arrays.map(({ name, dataset, array, figures }) => ({
      array: name,
      study: array?.study ?? dataset,
      hasSignal: figures?.verdict === "signal",
      symbols: figures?.earlySymbols ?? [],
    })),
  );
}

export const recurringStep = defineStep({
  name: "recurring",
  scope: "run",
  outcomes: ["two-classes"],
  chosen: "always",
  figures,
  files(arrays, options): Files {
    const hasStableSets = options.steps.includes("panels") && arrays.some(({ figures }) => figures && !figures.panel);
    if (!hasStableSets) return {};
    const csv = toCsv(
      {
        symbol: ({ symbol }) => symbol,
        datasets: ({ studies }) => studies,
        datasets_with_signal: ({ studiesWithSignal }) => studiesWithSignal,
        arrays: (row) => row.arrays.join("; "),
      },
      recurringInRun(arrays),
    );
    return { "recurring.csv": csv };
  },
});
