import { deviation } from "d3-array";
import * as z from "zod";
import { namesToMatch } from "../../catalog/genes/name-genes.ts";
import { commonNames, distinctIds } from "../../methods/preparation/match-genes.ts";
import type { Member } from "../../methods/replication/replicate.ts";
import { studyValues } from "../../methods/replication/study-array.ts";
import type { OwnScore } from "../../methods/replication/study-by-study.ts";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import type { Context } from "../../tasks/context.ts";
import { readNames } from "../cohort/open-cohort.ts";
import { openTraining, panelParams, symbolCell } from "../panels/tasks.ts";
import { ownScoreSchema } from "./tables.ts";

/** All that a contrast's result takes from one array. Names are not part of it. */
export const memberSchema = panelParams.omit({ seed: true, panelSize: true }).extend({
  study: z.string(),
  isFlipped: z.boolean(),
  flaw: z.enum(["confounded", "preselected"]).optional(),
  /** Its own panel, with weights per standard deviation, and its first sets, in the table's units. */
  panel: z.array(z.object({ gene: z.string(), weight: z.number() })),
  sets: z.array(ownScoreSchema.extend({ genes: z.array(z.int()), coefficients: z.array(z.number()) })),
});
export type MemberParams = z.infer<typeof memberSchema>;

export interface LoadedMember extends Member {
  sampleIds: string[];
  scores: (OwnScore & z.infer<typeof ownScoreSchema>)[];
}

/** How to show a gene: its symbol, if it has one, and otherwise its id as a table wrote it. */
export type ShownGenes = Map<string, { gene: string; symbol: string }>;

/** One array at a time, so that only their compact forms are held together. */
export async function loadMembers(
  context: Context,
  given: readonly MemberParams[],
): Promise<{ members: LoadedMember[]; shown: ShownGenes }> {
  const { store } = context;
  const members = new Array<LoadedMember>(given.length);
  const shown: ShownGenes = new Map();
  // A study without an annotation borrows that of another on its platform, so those with one come first.
  const keysOf = commonNames();
  const order = [...given.keys()].sort((a, b) => Number(!given[a].symbols) - Number(!given[b].symbols));
  for (const [done, index] of order.entries()) {
    const params = given[index];
    const { array, measurements, selection, design, ids } = await openTraining(context, { ...params, seed: 0 });
    const table = namesToMatch(ids, (await readNames(store, params.symbols))?.slice(0, ids.length));
    // "1-Mar" may be one gene in this study and another in the next.
    const isLost = (gene: number): boolean => table.names[gene].by === "date" && !table.names[gene].key;
    const geneKeys = keysOf(table).map((key, gene) => (isLost(gene) ? "" : key));
    for (const [gene, key] of geneKeys.entries()) {
      const symbol = symbolCell(table.names[gene].symbols);
      if (!shown.has(key)) shown.set(key, { gene: symbol || ids[gene].trim(), symbol });
    }

    const sign = params.isFlipped ? -1 : 1;
    members[index] = {
      ...studyValues({ ...measurements, y: array.y.map((label) => sign * label) }, geneKeys, design),
      study: params.study,
      flaw: params.flaw,
      sampleIds: selection.sampleIds,
      scores: ownScores(params, array, ids, geneKeys).map((own) => ({
        ...own,
        weights: own.weights.map((weight) => sign * weight),
      })),
    };
    context.progress((done + 1) / given.length / 2);
  }
  return { members, shown };
}

function ownScores(
  { panel, sets }: MemberParams,
  array: Matrix,
  ids: string[],
  geneKeys: string[],
): LoadedMember["scores"] {
  const distinct = distinctIds(ids);
  const ofPanel = {
    kind: "panel" as const,
    set: 1,
    keys: panel.map(({ gene }) => geneKeys[distinct.indexOf(gene)]),
    weights: panel.map(({ weight }) => weight),
  };
  const ofSets = sets.map(({ genes, coefficients, ...set }) => ({
    ...set,
    keys: genes.map((gene) => geneKeys[gene]),
    weights: genes.map((gene, place) => coefficients[place] * (deviation(geneValues(array, gene)) ?? 0)),
  }));
  return panel.length > 0 ? [ofPanel, ...ofSets] : ofSets;
}
