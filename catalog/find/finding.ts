import * as z from "zod";

/** One comparison in a series, or a series that gives none. */
const rowSchema = z.object({
  accession: z.string(),
  platform: z.string().optional(),
  title: z.string(),
  status: z.enum(["proposed", "unsure", "none"]),
  /** The same few words for all that are left out for one kind of reason. */
  cause: z.string().optional(),
  why: z.string(),
  /** The characteristic, and its own values for each side. */
  label: z.string().optional(),
  cases: z.array(z.string()),
  controls: z.array(z.string()),
  caseCount: z.int().optional(),
  controlCount: z.int().optional(),
  tissue: z.string().optional(),
  contrast: z.string().optional(),
  /** The name of its entry, if it is proposed. */
  dataset: z.string().optional(),
});
export type FoundRow = z.infer<typeof rowSchema>;

export const searchSchema = z.object({
  question: z.string(),
  /** What GEO was asked, and when it last answered. */
  term: z.string(),
  searched: z.string(),
  series: z.array(rowSchema),
});
export type Search = z.infer<typeof searchSchema>;
