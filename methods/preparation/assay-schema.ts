import * as z from "zod";

/** What a user or a source may say that the values are. */
export const statedKindSchema = z.enum(["counts", "linear", "log2", "log10", "ln", "ct", "fractions"]);

/** What a dataset's numbers are. It is settled once, at loading, without labels. */
export const assaySchema = z.object({
  /** `log` is a logarithm of unknown base, `log-or-ct` may be that or qPCR cycles, and `other` is any other scale. */
  kind: z.enum([...statedKindSchema.options, "log", "log-or-ct", "other"]),
  /** How the kind is known. */
  basis: z.enum(["declared", "source", "values"]),
  /** The genes do not stand for the transcriptome, so what they share may be the signal. */
  isTargeted: z.boolean(),
  /** A few measurements, not known to be genes, that may each have a unit of their own. */
  hasOwnUnits: z.boolean().optional(),
  /** Read counts that were divided by each sample's depth, which still shows in the faintest values. */
  isScaledCounts: z.boolean().optional(),
  /** A gap means that there was too little to measure. */
  isCensored: z.boolean().optional(),
});
export type Assay = z.infer<typeof assaySchema>;
