import { RANDOM_SETS } from "../../methods/yardsticks/random-sets.ts";
import { differenceOf } from "../../methods/yardsticks/yardstick.ts";
import type { Yardstick } from "../../methods/yardsticks/yardstick-schema.ts";
import { csvIfAny } from "../../store/csv.ts";
import { keys } from "../../store/keys.ts";
import { selectionCodec } from "../../store/tables/array.ts";
import type { Reference } from "../methods-text.ts";
import { isWorthNaming } from "../panels/readings.ts";
import { panelFigures } from "../panels/tables.ts";
import { panelOptions } from "../panels/tasks.ts";
import { defineStep, type Listed } from "../step.ts";
import { verdictFigures } from "../verdict-figures.ts";
import { scoreRows, YARDSTICK_COLUMNS } from "./files.ts";
import { sideOfCases } from "./match-signatures.ts";
import { YARDSTICKS, yardstickFigures } from "./tables.ts";
import { yardsticksTask } from "./task.ts";
import { headlineYardsticks, yardstickSentences } from "./wording.ts";

const DELONG_1988: Reference = [
  "DeLong et al. 1988",
  "DeLong ER, DeLong DM, Clarke-Pearson DL (1988). Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric approach. Biometrics 44, 837–845.",
];

function scored({ figures }: Listed<{ yardsticks?: Yardstick[] }>, kind: Yardstick["kind"]): Yardstick | undefined {
  return figures?.yardsticks?.find((own) => own.kind === kind && own.auc !== undefined);
}

/** Sets an array's panel beside its best single gene, random sets and any published signatures. */
export const signaturesStep = defineStep({
  name: "signatures",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "always",
  follows: ["panels", "verdict"],
  options: panelOptions,
  figures: { ...panelFigures, ...verdictFigures, ...yardstickFigures },
  async gather(job, { keep, figures: { panel, verdict } }) {
    if (!panel?.heldOut || verdict === "confounded") return undefined;
    const cases = job.signatures === undefined ? undefined : sideOfCases(job.classes, [job.assay]);
    const { yardsticks } = await keep(YARDSTICKS, yardsticksTask, { ...job, cases });
    return { yardsticks: headlineYardsticks(yardsticks) };
  },
  async files({ read, store, array }) {
    const [result] = await read(YARDSTICKS);
    if (!result) return {};
    const { sampleIds, labels } = await store.read(keys.selection(array.fullArray), selectionCodec);
    return {
      ...csvIfAny("signatures.csv", result.yardsticks, YARDSTICK_COLUMNS),
      ...csvIfAny("signature-scores.csv", scoreRows(result), {
        name: ({ name }) => name,
        sample: ({ sample }) => sampleIds[sample],
        class: ({ sample }) => array.classes[labels[sample]].name,
        score: ({ score }) => score,
      }),
    };
  },
  page: async ({ read }) => ({ yardsticks: (await read(YARDSTICKS)).at(0)?.yardsticks ?? [] }),
  columns: {
    best_gene: (array) => scored(array, "best gene")?.name,
    best_gene_auc: (array) => scored(array, "best gene")?.auc,
    random_sets_auc: (array) => scored(array, "random sets")?.auc,
    best_signature: (array) => scored(array, "signature")?.name,
    best_signature_auc: (array) => scored(array, "signature")?.auc,
  },
  lines(array) {
    // A run may have hundreds of arrays, so only what was asked for, or speaks against the panel, gets a line.
    const isNews = (own: Yardstick): boolean => own.kind === "signature" || (differenceOf(own) ?? 1) <= 0;
    const yardsticks = isWorthNaming(array) ? array.figures?.yardsticks : undefined;
    return yardstickSentences(yardsticks ?? [], isNews).map((sentence) => `${array.name}: ${sentence}`);
  },
  methods: ({ arrays, cite }) => ({
    evidence: [
      arrays.some(({ figures }) => figures.yardsticks) &&
        `On the same held-out samples, the panel's AUC was compared ${cite(DELONG_1988)} with that of the best single gene and of ${RANDOM_SETS} random sets of its size; that gene, and the random genes' directions, came from the training samples alone.`,
      arrays.some(({ array, figures }) => array.signatures && figures.yardsticks) &&
        "It was also compared with published signatures, each scored unfitted as the mean of its standardised genes with their directions.",
    ],
  }),
});
