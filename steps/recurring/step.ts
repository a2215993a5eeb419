import * as z from "zod";
import type { RecurringSymbol } from "../../discriminant/validation/recurring-symbols.ts";
import { recurringSymbols } from "../../discriminant/validation/recurring-symbols.ts";
import type { Files } from "../csv.ts";
import { toCsv } from "../csv.ts";
import type { FiguresOf, Listed } from "../step.ts";
import { defineStep } from "../step.ts";
import { verdictFigures } from "../verdict/step.ts";

const figures = { ...verdictFigures, earlySymbols: z.array(z.string()) };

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
  chosen: "always",
  figures,
  files(arrays, options): Files {
    if (!options.steps.includes("panels")) return {};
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
