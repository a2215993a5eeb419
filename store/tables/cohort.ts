import * as z from "zod";
import { assaySchema } from "../../methods/preparation/assay-schema.ts";
import { type Codec, recordOf } from "../codec.ts";
import { datasetSchema } from "./dataset.ts";

/** New samples, and how to bring them to the training scale. Its content id names it. */
const cohortSchema = datasetSchema
  .pick({ matrix: true, symbols: true, samples: true, labels: true, patients: true, batches: true, notes: true })
  .extend({
    name: z.string(),
    assay: assaySchema.optional(),
    /** Only if the user named one. */
    transform: z.enum(["none", "counts", "log2", "log-cpm"]).optional(),
    rescale: z.boolean(),
    /** Of the samples whose survival is known: the label is 0 for an event, and the value is the time. */
    followUp: z.array(z.object({ sample: z.int(), label: z.int(), value: z.number() })).optional(),
    /** The samples that the user named as controls. */
    controls: z.array(z.int()).optional(),
    /** Names: published signatures to set beside the panel. */
    signatures: z.string().optional(),
    /** The user vouches that both classes are there. */
    bothClasses: z.boolean().optional(),
  });
export type Cohort = z.infer<typeof cohortSchema>;
export const cohortCodec: Codec<Cohort> = recordOf(cohortSchema);
