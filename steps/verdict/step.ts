import * as z from "zod";
import { readDesign } from "../../activities/runtime/read-design.ts";
import { SIGNIFICANCE, VERDICTS, verdict } from "../../discriminant/validation/verdict.ts";
import { chanceFigures } from "../chance/tables.ts";
import { holdoutFigures } from "../holdout/tables.ts";
import { panelFigures } from "../panels/tables.ts";
import type { FiguresOf, Listed } from "../step.ts";
import { defineStep } from "../step.ts";

export const verdictFigures = { verdict: z.enum(VERDICTS) };
const figures = { ...chanceFigures, ...holdoutFigures, ...panelFigures, ...verdictFigures };

/** Undefined where no step made an assumption either way. */
function isAssumedIndependent({ figures: own }: Listed<FiguresOf<typeof figures>>): boolean | undefined {
  return own?.chanceP === undefined && own?.holdout === undefined ? undefined : own.patients === undefined;
}

export const verdictStep = defineStep({
  name: "verdict",
  scope: "array",
  chosen: "always",
  figures,
  async gather(job, { figures: { chanceP: p, leastP, panel }, context }) {
    if (p === undefined || leastP === undefined) return undefined;
    const isJudged = job.steps.includes("panels") && !job.preselected;
    return {
      verdict: isJudged ? verdict({ p, leastP }, panel?.heldOut?.balancedError.upper) : undefined,
      patients: job.patients === undefined ? undefined : (await readDesign(context.store, job)).patients.length,
    };
  },
  columns: { verdict: ({ figures }) => figures?.verdict, assumed_independent: isAssumedIndependent },
  terminal: { Verdict: ({ figures }) => figures?.verdict },
  notes: () => [
    {
      applies: ({ figures }) => figures?.verdict === "too few samples",
      text: (arrays) => `In ${arrays}, too few samples or patients can trade labels for p to reach ${SIGNIFICANCE}.`,
    },
    {
      applies: ({ figures }) => figures?.verdict === "weak" && figures.norm === undefined,
      text: (arrays) => `The classes overlap in ${arrays}, which makes p 1: go by the held-out error.`,
    },
    {
      applies: isAssumedIndependent,
      text: (arrays) => `Samples were assumed independent in ${arrays}. If some share a patient, use --patient.`,
    },
    {
      applies: ({ array }) => array?.preselected,
      text: (arrays) =>
        `No verdict for ${arrays}: the genes were preselected on the labels, so p and errors are optimistic.`,
    },
  ],
});
