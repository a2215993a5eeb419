import * as z from "zod";
import { entrySchema } from "../catalog/entry.ts";

export const predictFlagsSchema = entrySchema
  .pick({
    samples: true,
    label: true,
    time: true,
    event: true,
    layout: true,
    sheet: true,
    annotation: true,
    platform: true,
    signatures: true,
    values: true,
  })
  .extend({
    run: z.string().optional().describe("a run of the store; by default the newest that can predict"),
    arrays: z.array(z.string()).optional().describe("only these arrays or datasets of the run"),
    panel: z.string().optional().describe("another of the run's panels, by its number, or a panel.json"),
    panelSize: z.int().min(1).optional().describe("the run's best panel of this many genes"),
    genes: z.array(z.string()).min(1).optional().describe("your own genes, or a file that lists them"),
    controls: z.array(z.string()).min(1).optional().describe("centre on these control samples, by id or label"),
    bothClasses: z.boolean().optional().describe("say that a table without labels holds both classes"),
    transform: z
      .enum(["none", "counts", "log2", "log-cpm"])
      .optional()
      .describe("transforms the new values; by default as the training table's were"),
    rescale: z.boolean().optional().describe("bridge even a table that seems to be on the training's scale"),
  });

export type PredictFlags = z.infer<typeof predictFlagsSchema> & {
  from?: string;
  store: string;
  /** The user named the store, so it overrides the one that an export names. */
  storeGiven: boolean;
  out: string;
  json?: boolean;
};
