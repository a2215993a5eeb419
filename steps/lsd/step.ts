import * as z from "zod";
import { loadArray } from "../../activities/runtime/load-array.ts";
import { defineTask } from "../../activities/runtime/task.ts";
import { checkLsd } from "../../discriminant/check-lsd.ts";
import { recordOf } from "../../store/codec.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import type { Table } from "../results.ts";
import { splitSeconds } from "../split/cost.ts";
import { defineStep } from "../step.ts";

/** For "yes", a hyperplane in the input's units. For "no", the samples' weights in a point of both convex hulls. */
const lsdSchema = z.object({
  separable: z.boolean(),
  genes: z.array(z.int()).optional(),
  coefficients: z.array(z.number()).optional(),
  intercept: z.number().optional(),
  /** The least Σ|b| on the standardised genes. */
  norm: z.number().optional(),
  weights: z.array(z.number()).optional(),
});
export const LSD: Table<z.infer<typeof lsdSchema>> = { name: "lsd", codec: recordOf(lsdSchema) };

export const lsdFigures = { lsd: z.boolean(), mnm: z.int(), mnmLower: z.int() };

const lsdTask = defineTask({
  name: "lsd",
  version: 1,
  params: arrayRefSchema.pick({ array: true }),
  result: LSD.codec,
  async compute({ array }, context) {
    const evidence = await checkLsd(await loadArray(context, array));
    if (!evidence.separable) return { separable: false, weights: Array.from(evidence.weights) };
    return { separable: true, genes: evidence.genes, ...evidence.plane, norm: evidence.norm };
  },
});

export const lsdStep = defineStep({
  name: "lsd",
  scope: "array",
  chosen: "by default",
  isAnswer: true,
  figures: lsdFigures,
  seconds: (size) => 0.02 * splitSeconds(size),
  async gather(job, { keep }) {
    const { separable } = await keep(LSD, lsdTask, job);
    return separable ? { lsd: true, mnm: 0, mnmLower: 0 } : { lsd: false, mnmLower: 1 };
  },
  columns: {
    lsd: ({ figures }) => figures?.lsd,
    mnm: ({ figures }) => figures?.mnm,
    mnm_lower: ({ figures }) => figures?.mnmLower,
  },
  terminal: {
    LSD: ({ figures }) => figures?.lsd,
    MNM: ({ figures: { mnm, mnmLower } = {} }) => (mnm === undefined || mnm === mnmLower ? mnm : `${mnmLower}-${mnm}`),
  },
});
