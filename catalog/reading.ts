import * as z from "zod";
import { count, list, quote } from "./wording.ts";

const ROLES = [
  "sample ids",
  "gene ids",
  "symbols",
  "class",
  "outcome",
  "patient",
  "batch",
  "cell types",
  "genes",
  "samples",
  "values",
  "levelled on",
  "gaps",
  "left out",
] as const;

/** One thing that was decided while a table was read. */
export const decisionSchema = z.object({
  role: z.enum(ROLES),
  /** The columns, rows or samples as the file names them. Of the genes and the samples, the first and the last. */
  names: z.array(z.string()),
  count: z.int(),
  /** Where they stand, or the evidence: a phrase without a full stop. */
  why: z.string(),
});

export type Decision = z.infer<typeof decisionSchema>;

/** What was taken as what, and what was left out, in the order of `ROLES`. */
export type Reading = Decision[];

export function decide(role: Decision["role"], names: readonly string[], why: string): Decision[] {
  if (names.length === 0) return [];
  const isSpan = (role === "genes" || role === "samples") && names.length > 2;
  return [{ role, names: isSpan ? [names[0], names[names.length - 1]] : [...names], count: names.length, why }];
}

/** What was left out for one reason is listed together. */
export function inRoleOrder(decisions: Decision[]): Reading {
  const merged = new Map<string, Decision>();
  for (const decision of decisions) {
    const key = `${decision.role} ${decision.why}`;
    const earlier = merged.get(key);
    const names = [...new Set([...(earlier?.names ?? []), ...decision.names])];
    merged.set(key, { ...decision, names, count: (earlier?.count ?? 0) + decision.count });
  }
  return [...merged.values()].sort((first, second) => ROLES.indexOf(first.role) - ROLES.indexOf(second.role));
}

/** A dataset's, from those of its arrays. They differ where the design was found for one pairing alone. */
export function jointReading(readings: readonly (Reading | undefined)[]): Reading {
  const all = readings.flatMap((reading) => reading ?? []);
  return [...new Map(all.map((decision) => [JSON.stringify(decision), decision])).values()];
}

/** As a line of text, such as `Class: "condition" (as you named it)`. */
export function describeDecision({ role, names, count: number, why }: Decision): string {
  const isSpan = role === "genes" || role === "samples";
  const what = isSpan ? `${count(number)}, ${names.map(quote).join(" to ")}` : list(names);
  return `${role[0].toUpperCase()}${role.slice(1)}: ${what}${why && ` (${why})`}`;
}
