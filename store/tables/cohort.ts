import * as z from "zod";
import type { Codec } from "../codec.ts";
import { recordOf } from "../codec.ts";
import { datasetSchema } from "./dataset.ts";

/** New samples, and how to bring them to the training scale. Its content id names it. */
const cohortSchema = datasetSchema
  .pick({ matrix: true, symbols: true, samples: true, labels: true, notes: true })
  .extend({
    name: z.string(),
    transform: z.enum(["log2", "log-cpm"]).optional(),
    rescale: z.boolean(),
  });
export type Cohort = z.infer<typeof cohortSchema>;
export const cohortCodec: Codec<Cohort> = recordOf(cohortSchema);
