import * as z from "zod";
import { type Codec, recordOf, rowsOf } from "../../store/codec.ts";
import { intList, numberList } from "../../store/columns.ts";
import type { Table } from "../results.ts";

export const kindSchema = z.enum(["sm", "bgs"]);
export type Kind = z.infer<typeof kindSchema>;

/** A table for each split, named after it. */
export function byKind<Result>(suffix: string, codec: Codec<Result>): Record<Kind, Table<Result>> {
  return { sm: { name: `sm${suffix}`, codec }, bgs: { name: `bgs${suffix}`, codec } };
}

/** Genes count from 0. The hyperplane is in the input's units and makes `mnm` errors. Type2 has `mnm` above 0. */
export const setSchema = z.object({
  genes: intList,
  coefficients: numberList,
  intercept: z.number(),
  mnm: z.int(),
  mnmLower: z.int(),
  ratioSv: z.number().optional(),
});
export type SetRow = z.infer<typeof setSchema>;
export const setsCodec: Codec<SetRow[]> = rowsOf(setSchema);

export const SETS = byKind("", setsCodec);

/** For a split that was capped, an estimate of how many sets it would have had. */
export const TOTAL = byKind("-total", recordOf(z.object({ estimate: z.int() })));

export const seedOption = { seed: z.int32().min(0).default(1).describe("the seed of every random draw") };

export const splitOptions = {
  maxSets: z.int32().min(1).optional().describe("stop each split after N sets"),
  loops: z.int().min(0).max(1000).default(20).describe("the greatest number of small loops for a set"),
  bgsInSm: z.int32().min(1).optional().describe("look for BGSs only among the genes of SM N"),
};

export const splitFigures = {
  sms: z.int(),
  bgss: z.int(),
  /** For capped splits. */
  smsEstimated: z.int(),
  bgssEstimated: z.int(),
};
