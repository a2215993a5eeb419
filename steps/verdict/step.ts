import { unitCount } from "../../methods/statistics/design.ts";
import { SIGNIFICANCE } from "../../methods/verdict/criteria.ts";
import { verdictOfDesign, verdictOfEvidence } from "../../methods/verdict/verdict.ts";
import { readDesign } from "../../tasks/read-design.ts";
import { chanceFigures } from "../chance/tables.ts";
import { holdoutFigures } from "../holdout/tables.ts";
import { panelFigures } from "../panels/tables.ts";
import { defineStep, type FiguresOf, type Listed } from "../step.ts";
import { verdictFigures } from "../verdict-figures.ts";
import { verdictMethods } from "./methods-text.ts";

const figures = { ...chanceFigures, ...holdoutFigures, ...panelFigures, ...verdictFigures };

/** Undefined where no step made an assumption either way. */
function isAssumedIndependent({ figures: own }: Listed<FiguresOf<typeof figures>>): boolean | undefined {
  return own && (own.chanceP !== undefined || own.holdout || own.panel) ? own.patients === undefined : undefined;
}

export const verdictStep = defineStep({
  name: "verdict",
  scope: "array",
  outcomes: "any",
  chosen: "always",
  follows: ["chance", "panels"],
  figures,
  async gather(job, { figures: { chanceP, panel }, context }) {
    if (chanceP === undefined && !panel) return undefined;
    const { outcome, design } = await readDesign(context.store, job);
    const forced = verdictOfDesign(outcome, design);
    const judged =
      chanceP === undefined || !panel || job.preselected ? undefined : (forced ?? verdictOfEvidence(chanceP, panel));
    return {
      // Confounding shows in the design alone, and spoils every other result.
      verdict: forced === "confounded" ? forced : judged,
      patients: unitCount(design),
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
      applies: ({ figures }) => figures?.verdict === "confounded",
      text: (arrays) =>
        `In ${arrays}, the classes can't be told from the batches, so there is no panel to follow up: see batches.csv.`,
    },
    {
      applies: isAssumedIndependent,
      text: (arrays) => `Samples were assumed independent in ${arrays}. If some share a patient, use --patient.`,
    },
    {
      applies: ({ array, figures }) => array?.preselected && !figures?.verdict,
      text: (arrays) =>
        `No verdict for ${arrays}: the genes were preselected on the labels, so p and errors are optimistic.`,
    },
  ],
  methods: verdictMethods,
});
