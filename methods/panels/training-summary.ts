import * as z from "zod";

/** The applicability domain: what the training's samples look like over a spread of genes, as prepared. The lists follow `genes`. */
const domainSchema = z.object({
  genes: z.array(z.string()),
  symbols: z.array(z.string()).optional(),
  means: z.array(z.number()),
  deviations: z.array(z.number()),
  /** The first principal components' loadings. */
  components: z.array(z.array(z.number())),
  /** The distance from all this, as held-out samples of this many units had it. */
  distance: z.object({ mean: z.number(), deviation: z.number() }),
  units: z.int(),
});
export type Domain = z.infer<typeof domainSchema>;

/** Tells a sample of one training table from any other. No sample can be read from it. */
const fingerprintsSchema = z.object({
  /** A sample's pattern says whether each gene is above the next. */
  genes: z.array(z.string()),
  symbols: z.array(z.string()).optional(),
  /** For each stretch of the genes, the patterns that occur, in hexadecimal and sorted, so that none can be joined. */
  patterns: z.array(z.string()),
  /** The share of its stretches that a new sample may find among them. */
  byChance: z.number(),
});
export type Fingerprints = z.infer<typeof fingerprintsSchema>;

/** What `predict` knows of the training table: enough to tell whether new samples are on its scale, and to bridge. */
export const trainingSummarySchema = z.object({
  samples: z.int().positive(),
  /** The greatest shift of a single training sample. */
  farthest: z.number(),
  /** The genes that differ most between the classes, strongest first, as prepared. */
  landmarks: z.array(
    z.object({ gene: z.string(), symbol: z.string(), level: z.number(), difference: z.number(), spread: z.number() }),
  ),
  /** These two are absent for a few genes. A joint panel has the fingerprints of each of its studies. */
  domain: domainSchema.optional(),
  fingerprints: z.array(fingerprintsSchema).optional(),
});
export type TrainingSummary = z.infer<typeof trainingSummarySchema>;
