import type { StandardisedArray } from "../../numerics/standardise.ts";
import { continueSplit, type SplitOptions } from "./split.ts";

/** The sets of an earlier attempt, and where to keep those found so far. */
export interface SplitCheckpoint {
  found: number[][];
  save(found: number[][]): Promise<void>;
}

/** A split's sets from start to end, without their discriminants. */
export async function wholeSplit(
  array: StandardisedArray,
  options: SplitOptions,
  checkpoint?: SplitCheckpoint,
): Promise<number[][]> {
  for (let found = checkpoint?.found ?? []; ; await checkpoint?.save(found)) {
    const { sets, finished } = await continueSplit(array, options, found);
    found = [...found, ...sets];
    if (finished) return found;
  }
}
