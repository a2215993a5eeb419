import { count } from "../../catalog/wording.ts";
import { headlineFor, OUTCOMES } from "../../methods/outcomes/index.ts";
import { BALANCED_ERROR, type Headline, headlineOf } from "../../methods/outcomes/measures.ts";
import { TWO_CLASSES } from "../../methods/outcomes/two-classes.ts";
import type { Estimate } from "../../methods/statistics/wilson.ts";
import { briefInterval, heldOutLimits, measured, oneDecimal } from "../../page/format.ts";
import { AMBROISE_2002, type Reference } from "../methods-text.ts";
import { defineStep, type FiguresOf, type Listed } from "../step.ts";
import { unit } from "../units.ts";
import { verdictFigures } from "../verdict-figures.ts";
import { estimateColumns } from "./estimate-columns.ts";
import { panelFiles } from "./files.ts";
import { panelsPage } from "./page.ts";
import { isWorthNaming } from "./readings.ts";
import { GENE_EVIDENCE, PANEL_SET, panelFigures } from "./tables.ts";
import { geneEvidenceTask, panelOptions, panelSetTask } from "./tasks.ts";

const SMYTH_2004: Reference = [
  "Smyth 2004",
  "Smyth GK (2004). Linear models and empirical Bayes methods for assessing differential expression in microarray experiments. Statistical Applications in Genetics and Molecular Biology 3, Article 3.",
];

const figures = { ...verdictFigures, ...panelFigures };
type Figures = FiguresOf<typeof figures>;

const HEADLINES = [...new Set(OUTCOMES.map(({ measures: [headline] }) => headline))];

const SECONDS = { fixed: 0.4, perGene: 1.5e-5, perValue: 2e-7 };

export const panelsStep = defineStep({
  name: "panels",
  scope: "array",
  outcomes: "any",
  chosen: "by default",
  isAnswer: true,
  needs: () => ["survey"],
  implied: ({ panelSize }) => panelSize !== undefined,
  options: panelOptions,
  figures,
  seconds: ({ sampleCount, geneCount }) =>
    SECONDS.fixed + geneCount * (SECONDS.perGene + SECONDS.perValue * sampleCount),
  units: (job) => [unit(geneEvidenceTask, job)],
  async gather(job, { keep }) {
    const [panel] = (await keep(PANEL_SET, panelSetTask, job)).panels;
    const evidence = await keep(GENE_EVIDENCE, geneEvidenceTask, job);
    const genes = panel?.genes.map(({ gene, symbol }) => symbol || gene) ?? [];
    const turned = genes.filter((_, place) => evidence.reversed?.includes((panel.genes[place].position ?? 0) - 1));
    const reversed = turned.length > 0 ? turned : undefined;
    return {
      panel: {
        genes,
        reversed,
        heldOut: panel?.heldOut,
        headline: job.outcome && headlineFor(job.outcome, job.classes.length),
      },
    };
  },
  files: panelFiles,
  page: panelsPage,
  columns: {
    outcome: ({ array }) => array && (array.outcome ?? TWO_CLASSES.kind),
    holdout_error: ({ figures }) => figures?.panel?.heldOut?.error?.value,
    ...estimateColumns(HEADLINES, ({ figures }: Listed<Figures>) => figures?.panel?.heldOut, "holdout_"),
    holdout_sensitivity: ({ figures }) => figures?.panel?.heldOut?.sensitivity?.value,
    holdout_specificity: ({ figures }) => figures?.panel?.heldOut?.specificity?.value,
    holdout_auc: ({ figures }) => figures?.panel?.heldOut?.auc?.value,
    panel_size: ({ figures }) => genesToShow(figures)?.length,
    panel: ({ figures }) => genesToShow(figures)?.join("; "),
  },
  terminal: {
    "Held-out %": ({ figures }) => {
      const headline = headlineOf(figures?.panel);
      return headline?.isPercent ? withInterval(headline) : undefined;
    },
    "Held-out r": ({ figures }) => {
      const headline = headlineOf(figures?.panel);
      return headline && !headline.isPercent ? withInterval(headline) : undefined;
    },
  },
  notes: () => [
    {
      applies: ({ array, figures }) => !array?.outcome && figures?.panel?.heldOut,
      text: () => "Held-out is the balanced error with its 95% interval; guessing gives 50.",
    },
    ...OUTCOMES.filter((type) => type !== TWO_CLASSES).map(({ kind, measures: [headline], chance }) => ({
      applies: ({ array, figures }: Listed<Figures>) => array?.outcome === kind && figures?.panel?.heldOut,
      text: (arrays: string) =>
        `In ${arrays}, held-out is the ${headline.title} with its 95% interval; ` +
        `guessing ${chance ? "among k classes is right once in k" : `gives ${headline.chance}`}.`,
    })),
    {
      applies: ({ array, figures }) => !array?.outcome && figures?.panel?.genes.length && !figures.panel.heldOut,
      text: (arrays) => `No held-out error for ${arrays}: a class comes from a single patient.`,
    },
    {
      applies: ({ array, figures }) => array?.outcome && figures?.panel?.genes.length && !figures.panel.heldOut,
      text: (arrays) => `No held-out figure for ${arrays}: a single patient stands for a class or an end of the range.`,
    },
    {
      applies: ({ figures }) => figures?.verdict === "signal" && figures.panel?.caveat,
      text: (arrays) => `Genes to follow up in ${arrays}: see panels.csv.`,
    },
  ],
  lines({ name, array, figures }) {
    const error = headlineOf(figures?.panel);
    const marked = (gene: string): string =>
      figures?.panel?.reversed?.includes(gene) ? `${gene} (reversed by levelling)` : gene;
    return error && genesToShow(figures) && isWorthNaming({ array, figures })
      ? [
          `Panel of ${name}, held-out ${array?.outcome ? `${error.title} ` : ""}${withInterval(error, "%")}: ${genesToShow(figures)?.map(marked).join(", ")}`,
        ]
      : [];
  },
  methods({ options: { panelSize }, arrays, cite }) {
    // The steps of the other outcomes describe their own panels.
    if (arrays.every(({ array }) => array.outcome)) return {};
    const size = panelSize ? `up to ${count(panelSize, "gene")}` : "at most 10 genes, as many as the data supported,";
    return {
      panel: [
        `A panel of ${size} was chosen by adding genes one at a time to a ridge discriminant. Its balanced error was estimated by repeated stratified cross-validation with up to 10 folds, with preparation, gene selection and fitting inside each fold ${cite(AMBROISE_2002)}. Single genes were assessed by the moderated t ${cite(SMYTH_2004)}.`,
      ],
    };
  },
});

function genesToShow(figures?: {
  verdict?: string;
  panel?: { genes: string[]; caveat?: string };
}): string[] | undefined {
  return figures?.verdict === "confounded" || figures?.panel?.caveat ? undefined : figures?.panel?.genes;
}

function withInterval(error: Headline & Estimate, unit = ""): string {
  if (!error.isPercent) return measured(error);
  // As on the page, only the error of two classes has its limits in whole percents.
  const isOfTwoClasses = error.better === "lower" && error.chance === BALANCED_ERROR.chance;
  const limits = isOfTwoClasses ? heldOutLimits(error).join("-") : briefInterval(error);
  return `${oneDecimal(error.value)}${unit} (${limits})`;
}
