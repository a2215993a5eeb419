import * as z from "zod";
import { count } from "../../catalog/wording.ts";
import { atypicalSamples } from "../../discriminant/clusters/atypical-samples.ts";
import { signalData } from "../../discriminant/clusters/signal-data.ts";
import { MOST_CLUSTERED_SAMPLES } from "../../discriminant/clusters/ward.ts";
import { wardAndPca } from "../../discriminant/clusters/ward-and-pca.ts";
import { isType1 } from "../../discriminant/splits/gene-sets.ts";
import { type Matrix, selectGenes } from "../../numerics/matrix.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { defineTask, need } from "../../tasks/task.ts";
import type { Reference } from "../methods-text.ts";
import { kindSchema, splitOptions } from "../split/tables.ts";
import { splitParams, splitTask, type1Sets } from "../split/task.ts";
import { defineStep } from "../step.ts";
import { wardFiles } from "./files.ts";
import { LANDINGS, WARD } from "./tables.ts";

const WARD_1963: Reference = [
  "Ward 1963",
  "Ward JH (1963). Hierarchical grouping to optimize an objective function. Journal of the American Statistical Association 58, 236–244.",
];

/** Ward and PCA of one set's genes or, without `set`, of the signal data. No row if there is no such table. */
const wardTask = defineTask({
  name: "ward",
  version: 2,
  reads: [splitTask],
  params: splitParams.safeExtend({ set: z.int().optional() }),
  result: WARD.codec,
  async compute({ set, ...split }, context) {
    const sets = await need(context, splitTask, split);
    const { input } = await loadArray(context, split.array);
    const table: Matrix =
      set === undefined ? signalData(input, sets.filter(isType1)) : selectGenes(input, sets[set - 1]?.genes ?? []);
    if (table.genes === 0) return [];
    const { sampleTree, columnTree, pca } = wardAndPca({ ...table, y: input.y });
    return [{ kind: set === undefined ? undefined : split.kind, set, sampleTree, columnTree, pca }];
  },
});

const atypicalTask = defineTask({
  name: "atypical",
  version: 1,
  reads: [splitTask],
  params: splitParams,
  result: LANDINGS.codec,
  async compute(params, context) {
    const sets = (await type1Sets(context, params)).map(({ genes }) => genes);
    const array = await loadArray(context, params.array);
    return atypicalSamples(array, array.y, sets);
  },
});

const PLOTTED_COMPONENTS = 2;

export const wardStep = defineStep({
  name: "ward",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "by default",
  needs: () => ["sm"],
  options: {
    ...splitOptions,
    wardSets: z
      .array(z.string().regex(/^(sm|bgs)[1-9]\d{0,5}$/i, "Name each set as sm1 or bgs12."))
      .max(100)
      .default(["sm1"])
      .describe("the sets whose Ward trees and PCA are exported, such as sm1,bgs12"),
  },
  async gather(job, { keep }) {
    const sms = { ...job, kind: "sm" } as const;
    if (job.sampleCount > MOST_CLUSTERED_SAMPLES) return;
    await keep(WARD, wardTask, sms);
    for (const name of job.wardSets) {
      const kind = kindSchema.parse(name.replace(/\d+/, "").toLowerCase());
      if (job.steps.includes(kind)) await keep(WARD, wardTask, { ...job, kind, set: Number(name.slice(kind.length)) });
    }
    await keep(LANDINGS, atypicalTask, sms);
  },
  files: wardFiles,
  page: async ({ rows }) => ({
    ward: (await rows(WARD)).map(({ pca: { eigenvalues, scores, loadings }, ...row }) => ({
      ...row,
      pca: {
        eigenvalues,
        scores: scores.slice(0, PLOTTED_COMPONENTS),
        loadings: loadings.slice(0, PLOTTED_COMPONENTS),
      },
    })),
  }),
  notes: () => [
    {
      applies: ({ array }) => array && array.sampleCount > MOST_CLUSTERED_SAMPLES,
      text: (arrays) => `No Ward or PCA for ${arrays}: the limit is ${count(MOST_CLUSTERED_SAMPLES, "sample")}.`,
    },
  ],
  methods: ({ cite }) => ({
    checks: [
      `Sets and their scores were examined by two-way Ward clustering ${cite(WARD_1963)} and principal component analysis.`,
    ],
  }),
});
