import * as z from "zod";

/** What `predict` knows of the training table: enough to tell whether new samples are on its scale, and to bridge. */
export const trainingSummarySchema = z.object({
  samples: z.int().positive(),
  /** The greatest shift of a single training sample. */
  farthest: z.number(),
  /** The genes that differ most between the classes, strongest first, as prepared. */
  landmarks: z.array(
    z.object({ gene: z.string(), symbol: z.string(), level: z.number(), difference: z.number(), spread: z.number() }),
  ),
});
export type TrainingSummary = z.infer<typeof trainingSummarySchema>;
