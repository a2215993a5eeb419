import { count } from "../../catalog/wording.ts";
import { upToOneDecimal } from "../../page/format.ts";
import type { Cell } from "../../store/csv.ts";
import { chanceFigures } from "../chance/tables.ts";
import { cvFigures } from "../cv/tables.ts";
import { lsdFigures } from "../lsd/step.ts";
import { splitOptions } from "../split/tables.ts";
import { splitKinds } from "../split/task.ts";
import { defineStep } from "../step.ts";
import { splitFiles } from "./files.ts";

const figures = { ...lsdFigures, ...cvFigures, ...chanceFigures };

/** Reports the splits' sets together with what later steps found out about them. */
export const setsStep = defineStep({
  name: "sets",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "always",
  options: splitOptions,
  figures,
  files: splitFiles,
  terminal: {
    LSD1: ({ figures }) => besideChance(figures?.lsd1, figures?.lsd1Chance, figures?.lsd1Range),
    LSD2: ({ figures }) => besideChance(figures?.lsd2, figures?.lsd2Chance, figures?.lsd2Range),
    "Least M2 %": ({ figures }) => figures?.minM2,
  },
  methods: ({ options }) => ({
    sets: [
      splitKinds(options).length > 0 &&
        options.maxSets !== undefined &&
        `Each split was stopped after ${count(options.maxSets, "set")}.`,
    ],
  }),
});

function besideChance(real?: number, shuffled?: number, range?: { least: number; greatest: number }): Cell {
  const shown = shuffled === undefined ? real : `${real} (${upToOneDecimal(shuffled)})`;
  return range && range.least < range.greatest ? `${shown} [${range.least}-${range.greatest}]` : shown;
}
