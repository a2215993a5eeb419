import { RANDOM_SETS } from "../../methods/yardsticks/random-sets.ts";
import { csvIfAny } from "../../store/csv.ts";
import type { Reference } from "../methods-text.ts";
import { panelFigures } from "../panels/tables.ts";
import { panelOptions } from "../panels/tasks.ts";
import { defineStep } from "../step.ts";
import { verdictFigures } from "../verdict-figures.ts";
import { SURVIVAL_TABLE, survivalFigures } from "./tables.ts";
import { survivalTask } from "./task.ts";
import { survivalSentences } from "./wording.ts";

const PAUL_2008: Reference = [
  "Paul et al. 2008",
  "Paul D, Bair E, Hastie T, Tibshirani R (2008). Preconditioning for feature selection and regression in high-dimensional problems. Annals of Statistics 36, 1595–1618.",
];
const HARRELL_1982: Reference = [
  "Harrell et al. 1982",
  "Harrell FE, Califf RM, Pryor DB, Lee KL, Rosati RA (1982). Evaluating the yield of medical tests. JAMA 247, 2543–2546.",
];

/** The risk groups of a survival panel, and what it is to be set beside. */
export const survivalStep = defineStep({
  name: "survival",
  scope: "array",
  outcomes: ["survival"],
  chosen: "always",
  follows: ["panels", "verdict"],
  options: panelOptions,
  figures: { ...panelFigures, ...verdictFigures, ...survivalFigures },
  async gather(job, { keep, figures: { panel, verdict } }) {
    if (!panel?.heldOut || verdict === "confounded") return undefined;
    const { allGenes, randomSets, adjusted } = await keep(SURVIVAL_TABLE, survivalTask, job);
    return { survival: { allGenes, randomSets, adjusted } };
  },
  async files({ read }) {
    const curves = (await read(SURVIVAL_TABLE)).at(0)?.curves ?? [];
    const rows = curves.flatMap(({ group, points }) => points.map((point) => ({ group, ...point })));
    return csvIfAny("survival-curves.csv", rows, {
      group: ({ group }) => group,
      time: ({ time }) => time,
      at_risk: ({ atRisk }) => atRisk,
      events: ({ events }) => events,
      censored: ({ censored }) => censored,
      survival: ({ survival }) => survival,
    });
  },
  page: async ({ read }) => ({ survivalCurves: (await read(SURVIVAL_TABLE)).at(0)?.curves }),
  columns: {
    holdout_hazard_ratio: ({ figures }) => figures?.panel?.heldOut?.hazardRatio?.value,
    all_genes_concordance: ({ figures }) => figures?.survival?.allGenes?.value,
    random_sets_concordance: ({ figures }) => figures?.survival?.randomSets?.concordance,
    adjusted_hazard_ratio: ({ figures }) => figures?.survival?.adjusted?.hazardRatio?.value,
    adjusted_hazard_p: ({ figures }) => figures?.survival?.adjusted?.hazardRatio && figures.survival.adjusted.p,
  },
  lines({ name, figures }) {
    const sentences = figures?.survival ? survivalSentences(figures.survival, figures.panel?.heldOut) : [];
    return sentences.length > 0 ? [`In ${name}:`, ...sentences.map((sentence) => `  ${sentence}`)] : [];
  },
  methods: ({ arrays, ran, cite }) => ({
    panel: [
      ran("panels") &&
        `For survival, a ridge regression of the martingale residuals on all genes was fitted, and the panel's genes were chosen one at a time to imitate its score ${cite(PAUL_2008)}. Harrell's concordance ${cite(HARRELL_1982)} was counted within the folds of a repeated cross-validation, with every choice made inside each fold, and set beside that of all genes and of ${RANDOM_SETS} random sets. Hazard ratios, for each standard deviation, are from Cox regression with Efron's rule for ties, stratified by batch. Risk groups were cut at the median held-out score.`,
      arrays.some(({ figures }) => figures.survival?.adjusted) &&
        "The held-out score was also entered in one Cox model with the clinical variables.",
    ],
  }),
});
