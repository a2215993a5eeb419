import { sum } from "d3-array";
import * as z from "zod";
import { geneSets, isType1 } from "../../discriminant/splits/gene-sets.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import type { Context } from "../../tasks/context.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { defineTask, need, type Task } from "../../tasks/task.ts";
import { type Kind, kindSchema, type SetRow, seedOption, setsCodec, splitOptions } from "./tables.ts";

export const splitParams = z
  .object(splitOptions)
  .extend({ array: arrayRefSchema.shape.array, kind: kindSchema })
  // The SM split does not depend on which SM's BGSs are wanted, so its key must not.
  .overwrite((params) => (params.kind === "sm" ? { ...params, bgsInSm: undefined } : params));
export type SplitParams = z.infer<typeof splitParams>;

export const splitTask: Task<SplitParams, SetRow[]> = defineTask({
  name: "split",
  version: 3,
  params: splitParams,
  result: setsCodec,
  async compute(params, context, checkpoint) {
    const options = { ...params, genes: await genesToSplit(context, params) };
    const array = await loadArray(context, params.array);
    const earlier = (await checkpoint.load()) ?? [];
    let [sets, used] = [earlier.length, sum(earlier, ({ genes }) => genes.length)];
    function onSet(genes: number[]): void {
      used += genes.length;
      context.progress(Math.max(used / array.genes, ++sets / (options.maxSets ?? Number.POSITIVE_INFINITY)));
    }
    return geneSets(array, { ...options, onSet }, earlier, checkpoint.save);
  },
});

export function splitKinds({ steps }: { steps: readonly string[] }): Kind[] {
  return kindSchema.options.filter((kind) => steps.includes(kind));
}

/** A step that works on sets gets both splits, unless one of them is named. */
export function someSplit(options: { steps: readonly string[] }): string[] {
  return splitKinds(options).length > 0 ? [] : kindSchema.options;
}

export async function type1Sets(context: Context, params: SplitParams): Promise<SetRow[]> {
  return (await need(context, splitTask, params)).filter(isType1);
}

/** The chosen SM's genes, or none if the array has fewer SMs. Undefined means all genes. */
export async function genesToSplit(context: Context, params: SplitParams): Promise<number[] | undefined> {
  if (params.kind === "sm" || params.bgsInSm === undefined) return undefined;
  return (await type1Sets(context, { ...params, kind: "sm" }))[params.bgsInSm - 1]?.genes ?? [];
}

export const seededParams = splitParams.safeExtend(seedOption);
