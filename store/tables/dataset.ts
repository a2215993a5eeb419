import * as z from "zod";
import { decisionSchema } from "../../catalog/reading.ts";
import { statedAssaySchema } from "../../catalog/stated-assay.ts";
import { type Codec, recordOf } from "../codec.ts";

/** What a table's files hold. The numbers and the symbols are objects of their own, named by their content. */
export const datasetSchema = z.object({
  matrix: z.string(),
  symbols: z.string().optional(),
  samples: z.array(z.string()),
  labels: z.array(z.string()),
  absentLabels: z.array(z.string()).optional(),
  patients: z.array(z.string()).optional(),
  batches: z.array(z.string()).optional(),
  traits: z.array(z.object({ name: z.string(), values: z.array(z.string()) })).optional(),
  reading: z.array(decisionSchema).optional(),
  stated: statedAssaySchema.optional(),
  /** For single cells: each type's sums, unless no sample has enough of its cells. */
  cellTypes: z
    .array(z.object({ name: z.string(), samples: z.array(z.string()), matrix: z.string().optional() }))
    .optional(),
  platform: z.string().optional(),
  notes: z.array(z.string()),
});
export type StoredDataset = z.infer<typeof datasetSchema>;
export const datasetCodec: Codec<StoredDataset> = recordOf(datasetSchema);
