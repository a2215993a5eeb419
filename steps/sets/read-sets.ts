import { isType1 } from "../../discriminant/splits/gene-sets.ts";
import { METHOD1, type Method1Row } from "../cv/tables.ts";
import { BOUNDED } from "../mnm/step.ts";
import type { Kept } from "../results.ts";
import { type Kind, kindSchema, SETS, type SetRow } from "../split/tables.ts";

/** A set with what later steps found out about it. `set` counts from 1. */
export type ReportedSet = SetRow & Partial<Method1Row> & { kind: Kind; set: number; type: 1 | 2 };

/** SMs, then BGSs. */
export async function readSets({ rows }: Kept): Promise<ReportedSet[]> {
  const sets: ReportedSet[] = [];
  for (const kind of kindSchema.options) {
    const method1 = await rows(METHOD1[kind]);
    const [bounded] = await rows(BOUNDED[kind]);
    for (const [index, row] of (await rows(SETS[kind])).entries()) {
      const set = index + 1;
      sets.push(
        isType1(row) ? { kind, set, type: 1, ...row, ...method1[index] } : { kind, set, type: 2, ...(bounded ?? row) },
      );
    }
  }
  return sets;
}
