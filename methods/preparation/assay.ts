// Shared with the page, whose content policy the schemas' library would trip.
import type { Assay } from "./assay-schema.ts";

/** -1 where a lower value means more. */
export function directionOf(assay?: Pick<Assay, "kind">): 1 | -1 {
  return assay?.kind === "ct" ? -1 : 1;
}

export function isDirectionKnown(assay?: Pick<Assay, "kind">): boolean {
  return assay?.kind !== "log-or-ct";
}

/** Counts and linear values are put on a log2 scale, and a cycle doubles the product. */
const DOUBLINGS: Partial<Record<Assay["kind"], number>> = {
  counts: 1,
  linear: 1,
  log2: 1,
  ct: 1,
  log10: Math.log2(10),
  ln: Math.LOG2E,
};

/** How many doublings a step of 1 is on the prepared scale, where that is known. */
export function doublingsPerUnit({ kind }: Pick<Assay, "kind">): number | undefined {
  return DOUBLINGS[kind];
}

/** Of several studies' prepared values, which rise with expression if any of them is known to. */
export function jointAssay(assays: readonly (Assay | undefined)[]): Assay | undefined {
  const isTargeted = assays.every((assay) => assay?.isTargeted);
  return assays.some(isDirectionKnown) ? { kind: "log", basis: "source", isTargeted } : assays[0];
}
