import * as z from "zod";
import type { Listing } from "../../page/payloads.ts";
import { type ArrayResults, geneColumns } from "../../steps/results.ts";
import { readSets } from "../../steps/sets/read-sets.ts";
import { kindSchema } from "../../steps/split/tables.ts";
import { rowsOf } from "../../store/codec.ts";
import { csvIfAny, type Files } from "../../store/csv.ts";
import type { OwnFigures } from "./figures.ts";

const stableSetSchema = z.object({
  kind: kindSchema,
  set: z.int(),
  stability: z.number(),
  folds: z.int(),
  genes: z.array(z.object({ gene: z.int(), foldsChosen: z.int(), foldsFirst: z.int() })),
});
/** The best first. */
export const STABLE_SETS = { name: "panels", codec: rowsOf(stableSetSchema) };

async function readPanels(results: ArrayResults) {
  const sets = await readSets(results);
  return (await results.rows(STABLE_SETS)).map((panel, index) => ({
    ...panel,
    rank: index + 1,
    fitted: sets.find(({ kind, set }) => kind === panel.kind && set === panel.set),
  }));
}

export async function stableSetsFile(results: ArrayResults<OwnFigures>): Promise<Files> {
  const rows = (await readPanels(results)).flatMap((panel) => panel.genes.map((gene) => ({ ...panel, ...gene })));
  return csvIfAny("panels.csv", rows, {
    panel: ({ rank }) => rank,
    kind: ({ kind }) => kind,
    set: ({ set }) => set,
    ...geneColumns(results),
    coefficient: ({ fitted, gene }) => fitted?.coefficients[fitted.genes.indexOf(gene)],
    folds_chosen: ({ foldsChosen }) => foldsChosen,
    folds_first: ({ foldsFirst }) => foldsFirst,
    folds: ({ folds }) => folds,
    stability: ({ stability }) => stability,
    m2: ({ fitted }) => fitted?.m2,
    verdict: () => results.figures.verdict,
  });
}

export async function stableSetsListing(results: ArrayResults<OwnFigures>): Promise<Listing> {
  const { figures, geneIds, symbols } = results;
  const panels = await readPanels(results);
  const why = figures.lsd ? "the held-out folds chose no set's genes again" : "no set of genes separates the classes";
  const lead = "The gene sets whose genes were chosen again most consistently when samples were held out.";
  return {
    id: "panels",
    title: "Panels",
    lead: panels.length > 0 ? lead : `There is no panel: ${why}.`,
    columns: [
      { label: "Panel" },
      { label: "Set", link: "set" },
      { label: "Genes, and the folds that chose each again", help: "That is, put it in one of the voting SMs." },
      { label: "Stability", help: "1 if every fold put all of these genes in its first SM. SM k earns a gene 1/k." },
      { label: "M2 %", help: "The set's mean test error in Method1." },
    ],
    rows: panels.map(({ rank, kind, set, genes, folds, stability, fitted }) => [
      rank,
      `${kind.toUpperCase()} ${set}`,
      genes.map(({ gene, foldsChosen }) => `${symbols?.[gene] || geneIds[gene]} ${foldsChosen}/${folds}`).join(", "),
      stability,
      fitted?.m2,
    ]),
  };
}
