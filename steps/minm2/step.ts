import { min } from "d3-array";
import * as z from "zod";
import { drawTrainingSamples } from "../../discriminant/method1/draws.ts";
import { Method1 } from "../../discriminant/method1/method1.ts";
import { summariseMethod1 } from "../../discriminant/method1/summary.ts";
import { rowsOf } from "../../store/codec.ts";
import { csvIfAny } from "../../store/csv.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { defineTask } from "../../tasks/task.ts";
import { seedOption, splitOptions } from "../split/tables.ts";
import { seededParams, splitTask, type1Sets } from "../split/task.ts";
import { firstSms } from "../split/wording.ts";
import { firstSetsSeconds } from "../split-cost.ts";
import { defineStep } from "../step.ts";

const PAPERS_SETS = 10;
const PAPERS_FOLDS = 100;

/** The 100-fold M2 of each of the first SMs. */
const MIN_M2 = { name: "minm2", codec: rowsOf(z.object({ m2: z.number() })) };

const minM2Task = defineTask({
  name: "minm2",
  version: 1,
  reads: [splitTask],
  params: seededParams,
  result: MIN_M2.codec,
  async compute(params, context) {
    const sets = (await type1Sets(context, params)).slice(0, PAPERS_SETS);
    const array = await loadArray(context, params.array);
    const draws = drawTrainingSamples(array.y, PAPERS_FOLDS, params.seed);
    return sets.map(({ genes }) => ({
      m2: summariseMethod1(new Method1(array, genes).errors(draws), array.samples).m2,
    }));
  },
});

export const minM2Step = defineStep({
  name: "minm2",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "by default",
  needs: () => ["sm"],
  options: { ...splitOptions, ...seedOption },
  /** The paper's MinM2: the least 100-fold M2 of the first 10 SMs. */
  figures: { minM2Of100: z.number() },
  seconds: (size) => firstSetsSeconds(size, PAPERS_SETS),
  gather: async (job, { keep }) => ({
    minM2Of100: min(await keep(MIN_M2, minM2Task, { ...job, kind: "sm" }), ({ m2 }) => m2),
  }),
  files: async ({ rows }) =>
    csvIfAny("minm2.csv", [...(await rows(MIN_M2)).entries()], {
      set: ([set]) => set + 1,
      m2_100fold: ([, { m2 }]) => m2,
    }),
  columns: { min_m2_100fold: ({ figures }) => figures?.minM2Of100 },
  methods: ({ options }) => ({
    checks: [
      `The least M2 of the ${firstSms(PAPERS_SETS, options)} was also found with ${PAPERS_FOLDS} training samples.`,
    ],
  }),
});
