import * as z from "zod";
import { defineTask, need } from "../../activities/runtime/task.ts";
import { isType1 } from "../../discriminant/gene-sets.ts";
import { HOLDOUT_FOLDS } from "../../discriminant/validation/hold-out.ts";
import { rankPanels } from "../../discriminant/validation/rank-panels.ts";
import { VOTING_SETS } from "../../discriminant/validation/vote.ts";
import { rowsOf } from "../../store/codec.ts";
import { keys } from "../../store/keys.ts";
import { readMatrix } from "../../store/read-matrix.ts";
import { arrayRefSchema, selectionCodec } from "../../store/tables/array.ts";
import type { Files } from "../csv.ts";
import { csvIfAny } from "../csv.ts";
import { holdoutTask } from "../holdout/step.ts";
import { readGeneSymbols } from "../known/step.ts";
import type { ArrayResults } from "../results.ts";
import { geneColumns } from "../results.ts";
import { inParts } from "../split/cost.ts";
import { readSets } from "../split/read-sets.ts";
import { kindSchema, SETS, seedOption, splitOptions } from "../split/tables.ts";
import { someSplit, splitKinds, splitParams, splitTask, type1Sets } from "../split/task.ts";
import type { FiguresOf } from "../step.ts";
import { defineStep } from "../step.ts";
import { verdictFigures } from "../verdict/step.ts";

/** The best first. */
const panelSchema = z.object({
  kind: kindSchema,
  set: z.int(),
  stability: z.number(),
  folds: z.int(),
  genes: z.array(z.object({ gene: z.int(), foldsChosen: z.int(), foldsFirst: z.int() })),
});
export type PanelRow = z.infer<typeof panelSchema>;
const PANELS = { name: "panels", codec: rowsOf(panelSchema) };

const panelsTask = defineTask({
  name: "panels",
  version: 1,
  reads: [splitTask, holdoutTask],
  params: splitParams.safeExtend({
    ...arrayRefSchema.pick({ fullArray: true, sampleCount: true, geneCount: true, patients: true }).shape,
    ...seedOption,
  }),
  result: PANELS.codec,
  async compute(params, context) {
    const folds = [];
    for (const part of inParts(params, HOLDOUT_FOLDS)) folds.push(...(await need(context, holdoutTask, part)));
    const genesOf = (sets: { genes: number[] }[]): number[][] => sets.map(({ genes }) => genes);
    const foldSets = folds.map(({ sets }) => genesOf(sets));
    return rankPanels(genesOf(await type1Sets(context, params)), foldSets).map(({ index, ...panel }) => ({
      ...panel,
      kind: params.kind,
      set: index + 1,
      folds: foldSets.length,
    }));
  },
});

const figures = {
  ...verdictFigures,
  /** The first panel's symbols, or ids where there are none, for the dashboard's overview. */
  bestPanel: z.object({ kind: kindSchema, set: z.int(), genes: z.array(z.string()) }),
  /** The symbols in the first SMs, so that a run's recurring symbols need no array to be opened. */
  earlySymbols: z.array(z.string()),
};

export const panelsStep = defineStep({
  name: "panels",
  scope: "array",
  chosen: "by default",
  needs: (options) => ["holdout", ...someSplit(options)],
  options: { ...splitOptions, ...seedOption },
  figures,
  async gather(job, { keep, rows, context }) {
    const kinds = splitKinds(job);
    // BGSs make the better panels, since they hold no gene that can be spared.
    const [best] = await keep(PANELS, panelsTask, { ...job, kind: kinds[kinds.length - 1] });
    const symbols = await readGeneSymbols(context, { array: job.array, symbols: job.symbols });
    const early = (await rows(SETS[kinds[0]])).filter(isType1).slice(0, VOTING_SETS);
    const { matrix } = await context.store.read(keys.selection(job.array), selectionCodec);
    const ids = (await readMatrix(context.store, matrix)).geneIds();
    return {
      bestPanel: best && { ...best, genes: best.genes.map(({ gene }) => symbols?.[gene].join("/") || ids[gene]) },
      earlySymbols: symbols && [...new Set(early.flatMap(({ genes }) => genes.flatMap((gene) => symbols[gene])))],
    };
  },
  files: panelsFile,
  page: async ({ rows }) => ({ panels: await rows(PANELS) }),
  notes: () => [
    {
      applies: ({ figures }) => figures?.verdict === "signal" && figures.bestPanel,
      text: (arrays) => `Genes to follow up in ${arrays}: see panels.csv.`,
    },
  ],
});

async function panelsFile(results: ArrayResults<FiguresOf<typeof figures>>): Promise<Files> {
  const sets = await readSets(results);
  const rows = (await results.rows(PANELS)).flatMap((panel, rank) => {
    const set = sets.find(({ kind, set }) => kind === panel.kind && set === panel.set);
    return panel.genes.map((gene) => ({ rank, panel, set, ...gene }));
  });
  return csvIfAny("panels.csv", rows, {
    panel: ({ rank }) => rank + 1,
    kind: ({ panel }) => panel.kind,
    set: ({ panel }) => panel.set,
    ...geneColumns(results),
    coefficient: ({ set, gene }) => set?.coefficients[set.genes.indexOf(gene)],
    folds_chosen: ({ foldsChosen }) => foldsChosen,
    folds_first: ({ foldsFirst }) => foldsFirst,
    folds: ({ panel }) => panel.folds,
    stability: ({ panel }) => panel.stability,
    m2: ({ set }) => set?.m2,
    verdict: () => results.figures.verdict,
  });
}
