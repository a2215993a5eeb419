import * as z from "zod";

/** The panel beside one other score, on the same samples. */
export const yardstickSchema = z.object({
  kind: z.enum(["best gene", "random sets", "signature"]),
  /** A signature's name, or the gene that is best on all training samples. */
  name: z.string().optional(),
  genes: z.int(),
  /** For a signature: how many of its genes were measured, and over several arrays the fewest among those scored. */
  found: z.int().optional(),
  missing: z.array(z.string()).optional(),
  /** For a signature. Where it is not known which way its score points, the better of the two ways counts. */
  direction: z.enum(["as given", "better way", "not given"]).optional(),
  /** How many independent studies it was scored in. The figures below are means over those, and absent for none. */
  studies: z.int(),
  auc: z.number().optional(),
  panelAuc: z.number().optional(),
  /** Of the panel's AUC less this one's. Absent if a class has a single patient. */
  interval: z.object({ lower: z.number(), upper: z.number(), p: z.number() }).optional(),
  /** For random sets: the percentage whose AUC is at least the panel's. */
  reaching: z.number().optional(),
});
export type Yardstick = z.infer<typeof yardstickSchema>;
