import * as z from "zod";
import { recordOf } from "../../store/codec.ts";

const numbers = z.array(z.number());

/** What the whole table shows. Samples are the full array's. */
const surveySchema = z.object({
  /** Each sample's size factor if the values are read counts, and otherwise its brightness in the table's units. */
  depths: numbers,
  isCounts: z.boolean(),
  /** The first principal components, with a score for each sample. */
  components: z.array(z.object({ percent: z.number(), scores: numbers })),
  /** `CopyGroup`s. */
  copies: z.array(z.object({ samples: z.array(z.int()), distance: z.number() })),
  /** Each sample's large cluster, if there are any. */
  clusters: z.array(z.int()).optional(),
  /** Each sample's `SexCall`, if the genes show both sexes. */
  sexes: z
    .array(z.object({ isMale: z.boolean(), isClear: z.boolean(), mayHaveLostY: z.boolean().optional() }))
    .optional(),
});
export type Survey = z.infer<typeof surveySchema>;
export const SURVEY = { name: "survey", codec: recordOf(surveySchema) };

export const surveyFigures = {
  /** How many groups of copies or replicates there are, and how many of them have samples of both classes. */
  copyGroups: z.int(),
  mixedCopyGroups: z.int(),
  /** Absent where there is one batch, or none is known. */
  batches: z.int(),
  /** In percent: 0 if the classes are spread over the batches alike, 100 if no batch holds both. */
  batchOverlap: z.number(),
};
