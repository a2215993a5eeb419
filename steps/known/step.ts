import * as z from "zod";
import { nameGenes, nameTypedGenes } from "../../catalog/genes/name-genes.ts";
import { splitSymbols } from "../../methods/preparation/gene-symbols.ts";
import { varyingGenes } from "../../numerics/standardise.ts";
import { lastPerStore } from "../../store/cache.ts";
import { rowsOf } from "../../store/codec.ts";
import { csvIfAny, type Files } from "../../store/csv.ts";
import { keys } from "../../store/keys.ts";
import { readMatrix } from "../../store/read-matrix.ts";
import { type ArrayRef, arrayRefSchema, namesCodec, selectionCodec } from "../../store/tables/array.ts";
import type { Context } from "../../tasks/context.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { defineTask } from "../../tasks/task.ts";
import type { Reference } from "../methods-text.ts";
import type { ArrayResults } from "../results.ts";
import { byKind, kindSchema, splitOptions } from "../split/tables.ts";
import { someSplit, splitKinds, splitParams, splitTask, type1Sets } from "../split/task.ts";
import { defineStep } from "../step.ts";
import { CANCER_GENES, type KnownGene } from "./cancer-genes.ts";
import { knownGenesFinder } from "./known-genes.ts";

const VOGELSTEIN_2013: Reference = [
  "Vogelstein et al. 2013",
  "Vogelstein B, et al. (2013). Cancer genome landscapes. Science 339, 1546–1558.",
];

/** One row a Type1 set; no rows if the array has no symbols. */
const knownSchema = z.object({
  found: z.array(z.object({ gene: z.int(), known: z.array(z.object({ symbol: z.string(), role: z.string() })) })),
  expected: z.number(),
});
export type KnownRow = z.infer<typeof knownSchema>;
export const KNOWN = byKind("-known", rowsOf(knownSchema));

const lastSymbols = lastPerStore<string[][] | undefined>();

async function readGeneIds({ store }: Context, array: string): Promise<string[]> {
  const { matrix } = await store.read(keys.selection(array), selectionCodec);
  return (await readMatrix(store, matrix)).geneIds();
}

/** Each gene's symbols of today, from the annotation or the ids. Undefined if no gene has one. */
export async function readGeneSymbols(
  context: Context,
  { array, symbols }: Pick<ArrayRef, "array" | "symbols">,
): Promise<string[][] | undefined> {
  const { store } = context;
  const { matrix } = await store.read(keys.selection(array), selectionCodec);
  return lastSymbols(store, `${matrix}/${symbols}`, async () => {
    const annotated = symbols === undefined ? undefined : await store.read(keys.names(symbols), namesCodec);
    const found = nameGenes(await readGeneIds(context, array), annotated).map((name) => name.symbols);
    return found.some((own) => own.length > 0) ? found : undefined;
  });
}

const knownTask = defineTask({
  name: "known",
  version: 2,
  reads: [splitTask],
  params: splitParams.safeExtend(arrayRefSchema.pick({ symbols: true, knownGenes: true }).shape),
  result: KNOWN.sm.codec,
  async compute(params, context) {
    const own = params.knownGenes && (await context.store.read(keys.names(params.knownGenes), namesCodec));
    const symbols = await readGeneSymbols(context, params);
    // A user's own list may name the ids, whatever they look like.
    const names = own
      ? (await readGeneIds(context, params.array)).map((id, gene) => [...splitSymbols(id), ...(symbols?.[gene] ?? [])])
      : symbols;
    if (!names) return [];
    const list = own ? knownGenesOf(own) : CANCER_GENES;
    const find = knownGenesFinder(list, names, varyingGenes(await loadArray(context, params.array)));
    return (await type1Sets(context, params)).map(({ genes }) => find(genes));
  },
});

function knownGenesOf(typed: string[]): KnownGene[] {
  return nameTypedGenes(typed).map(({ symbols }, index) => ({ symbol: typed[index], role: "", aliases: symbols }));
}

export const knownStep = defineStep({
  name: "known",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "by default",
  needs: someSplit,
  options: splitOptions,
  /** Whether any gene that a set could hold is on the list of known genes. */
  figures: { measuresKnown: z.boolean() },
  async gather(job, { keep }) {
    let measuresKnown: boolean | undefined;
    for (const kind of splitKinds(job)) {
      const [first] = await keep(KNOWN[kind], knownTask, { ...job, kind });
      measuresKnown ??= first && first.expected > 0;
    }
    return { measuresKnown };
  },
  files: knownFile,
  notes: () => [
    {
      applies: ({ array, figures }) => array?.knownGenes && figures?.measuresKnown === false,
      text: (arrays) =>
        `No gene of your list is measured in ${arrays}. Are its symbols missing (--annotation, --platform)?`,
    },
  ],
  methods({ arrays, cite }) {
    const matched = arrays.filter(({ figures }) => figures.measuresKnown !== undefined);
    const lists = [
      matched.some(({ array }) => !array.knownGenes) && `125 cancer driver genes ${cite(VOGELSTEIN_2013)}`,
      matched.some(({ array }) => array.knownGenes) && "our own list",
    ];
    return {
      checks: [
        matched.length > 0 && `Gene symbols, where given, were matched against ${lists.filter(Boolean).join(" or ")}.`,
      ],
    };
  },
});

async function knownFile(results: ArrayResults): Promise<Files> {
  const rows = [];
  for (const kind of kindSchema.options) {
    for (const [set, { found, expected }] of (await results.rows(KNOWN[kind])).entries()) {
      const genes = new Map(found.flatMap(({ known }) => known.map(({ symbol, role }) => [symbol, role] as const)));
      rows.push({ kind, set, found, expected, genes });
    }
  }
  return csvIfAny("known-genes.csv", rows, {
    kind: ({ kind }) => kind,
    set: ({ set }) => set + 1,
    known: ({ found }) => found.length,
    expected: ({ expected }) => expected,
    positions: ({ found }) => found.map(({ gene }) => gene + 1).join(" "),
    symbols: ({ genes }) => [...genes.keys()].join("; "),
    roles: ({ genes }) => [...genes.values()].filter(Boolean).join("; "),
  });
}
