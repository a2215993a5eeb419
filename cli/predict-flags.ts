import * as z from "zod";
import { entrySchema } from "../catalog/entry.ts";

export const predictFlagsSchema = entrySchema
  .pick({ samples: true, label: true, layout: true, sheet: true, annotation: true, platform: true })
  .extend({
    run: z.string().optional().describe("a run of the store; by default the newest that has sets or a model"),
    arrays: z.array(z.string()).optional().describe("only these arrays or datasets of the run"),
    transform: z
      .enum(["none", "log2", "log-cpm"])
      .optional()
      .describe("transforms the new values; by default as the training table's were"),
    rescale: z.boolean().optional().describe("move each gene to its training mean and standard deviation"),
  });

export type PredictFlags = z.infer<typeof predictFlagsSchema> & {
  from?: string;
  store: string;
  /** The user named the store, so it overrides the one that an export names. */
  storeGiven: boolean;
  out: string;
  json?: boolean;
};
