import { deviation } from "d3-array";
import * as z from "zod";
import type { Context } from "../../activities/runtime/context.ts";
import { readDesign } from "../../activities/runtime/read-design.ts";
import { nameGenes } from "../../catalog/genes/name-genes.ts";
import { geneValues } from "../../discriminant/matrix.ts";
import type { Member } from "../../discriminant/replication/replicate.ts";
import { studyValues } from "../../discriminant/replication/study-array.ts";
import type { OwnScore } from "../../discriminant/replication/study-by-study.ts";
import { readArrayValues } from "../../store/array-values.ts";
import { keys } from "../../store/keys.ts";
import { readMatrix } from "../../store/read-matrix.ts";
import { arrayRefSchema, namesCodec } from "../../store/tables/array.ts";
import { ownScoreSchema } from "./tables.ts";

/** All that a contrast's result takes from one array. Names are not part of it. */
export const memberSchema = arrayRefSchema.pick({ fullArray: true, symbols: true, patients: true }).extend({
  study: z.string(),
  isFlipped: z.boolean(),
  flaw: z.enum(["confounded", "preselected"]).optional(),
  /** A set's coefficients are in the table's units, and a panel's per standard deviation. */
  scores: z.array(ownScoreSchema.extend({ genes: z.array(z.int()), coefficients: z.array(z.number()) })),
});
export type MemberParams = z.infer<typeof memberSchema>;

export interface LoadedMember extends Member {
  sampleIds: string[];
  scores: OwnScore[];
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
  const probes = new Map<string, string>();
  const order = [...given.keys()].sort((a, b) => Number(!given[a].symbols) - Number(!given[b].symbols));
  for (const [done, index] of order.entries()) {
    const params = given[index];
    const { matrix, selection } = await readArrayValues(store, params.fullArray);
    const ids = (await readMatrix(store, selection.matrix)).geneIds();
    const annotated = params.symbols ? await store.read(keys.names(params.symbols), namesCodec) : undefined;
    const geneKeys = nameGenes(ids, annotated).map(({ key, symbols }, gene) => {
      const id = ids[gene].trim();
      // A bare number may be any platform's row.
      if (annotated && /\D/.test(id)) probes.set(id, key);
      const borrowed = annotated || symbols.length > 0 ? undefined : probes.get(id);
      const symbol = symbols.join(" /// ");
      if (borrowed === undefined && !shown.has(key)) shown.set(key, { gene: symbol || id, symbol });
      return borrowed ?? key;
    });

    const { y, patients } = await readDesign(store, params);
    const groups = new Array<string>(y.length);
    for (const [patient, { samples }] of patients.entries())
      for (const sample of samples) groups[sample] = `${patient}`;
    const sign = params.isFlipped ? -1 : 1;
    members[index] = {
      ...studyValues({ ...matrix, y: y.map((label) => sign * label) }, geneKeys, { groups }),
      study: params.study,
      flaw: params.flaw,
      sampleIds: selection.sampleIds,
      scores: params.scores.map(({ kind, genes, coefficients }) => ({
        keys: genes.map((gene) => geneKeys[gene]),
        weights: genes.map(
          (gene, place) =>
            sign * coefficients[place] * (kind === "panel" ? 1 : (deviation(geneValues(matrix, gene)) ?? 0)),
        ),
      })),
    };
    context.progress((done + 1) / given.length / 2);
  }
  return { members, shown };
}
