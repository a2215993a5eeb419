import * as z from "zod";
import { chanceText } from "../../catalog/wording.ts";
import { benjaminiHochberg } from "../../methods/statistics/benjamini-hochberg.ts";
import { chanceFigures } from "../chance/tables.ts";
import { defineStep } from "../step.ts";

/** Benjamini and Hochberg's q, over the arrays that have a p. Genes preselected on the labels make p meaningless. */
export const qValuesStep = defineStep({
  name: "q-values",
  scope: "run",
  outcomes: "any",
  chosen: "always",
  follows: ["chance"],
  figures: { chanceP: chanceFigures.chanceP, chanceQ: z.number() },
  across(arrays) {
    const pValues = arrays.map(({ array, figures }) => (array?.preselected ? undefined : figures?.chanceP));
    return benjaminiHochberg(pValues).map((chanceQ) => ({ chanceQ }));
  },
  columns: { chance_q: ({ figures }) => figures?.chanceQ },
  terminal: { q: ({ figures }) => chanceText(figures?.chanceQ) },
});
