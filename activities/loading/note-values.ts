import { range } from "d3-array";
import { count, list, quote } from "../../catalog/wording.ts";
import { gapEvidence, overallShift } from "../../methods/panels/table-evidence.ts";
import { doublingsPerUnit, isDirectionKnown } from "../../methods/preparation/assay.ts";
import type { Measurements } from "../../methods/preparation/measurements.ts";
import { Preparer } from "../../methods/preparation/preparer.ts";
import { SIGNIFICANCE } from "../../methods/verdict/criteria.ts";
import { readMeasurements } from "../../store/array-values.ts";
import type { Store } from "../../store/store.ts";
import type { ArrayRef } from "../../store/tables/array.ts";
import { readDesign } from "../../tasks/read-design.ts";

/** In log2 units: what is left between the classes of a transcriptome that its authors normalised. */
const TRIVIAL_SHIFT = 0.1;

/** What one array's gaps and overall level say about its outcome. */
export async function noteValues(
  store: Store,
  array: Pick<ArrayRef, "fullArray" | "assay" | "patients" | "batches">,
  classes: readonly string[],
  ids: readonly string[],
): Promise<string[]> {
  const { selection, outcome, design } = await readDesign(store, array);
  const table = await readMeasurements(store, array);
  const preparer = new Preparer(table);
  const target = outcome.target(design, range(table.samples));
  const sideOf = (effect: number): string | undefined => (selection.outcome ? undefined : classes[effect > 0 ? 0 : 1]);
  const withClass = gapEvidence(preparer.transformed, target)
    .filter(({ q }) => q <= SIGNIFICANCE)
    .sort((first, second) => first.q - second.q);
  const ofGaps =
    withClass.length > 0 &&
    `Gaps go with the ${selection.outcome ? "outcome" : "class"} in ${count(withClass.length, "gene")}: ` +
      `${list(withClass.map(({ gene }) => ids[gene]))}. See gaps_q in gene-evidence.csv.`;
  const shift = overallShift(preparer, target);
  const { assay } = preparer;
  // In an unknown base, no shift of a targeted panel is known to be trivial.
  const doublings = doublingsPerUnit(assay) ?? (assay.isTargeted ? Infinity : 1);
  const isNoted = shift && shift.p <= SIGNIFICANCE && Math.abs(shift.size) * doublings > TRIVIAL_SHIFT;
  return [ofGaps, isNoted && shiftNote(table, preparer, shift.size, sideOf(shift.size))].filter(
    (note) => typeof note === "string",
  );
}

function shiftNote(table: Measurements, { assay, levelsOn }: Preparer, size: number, side?: string): string {
  const doublings = doublingsPerUnit(assay);
  const amount = doublings ? `${(2 ** Math.abs(size * doublings)).toFixed(2)} times` : Math.abs(size).toPrecision(2);
  const what = isDirectionKnown(assay) ? "genes" : "values";
  const found = side
    ? `The file's ${what} as a whole are ${amount} higher in ${quote(side)}.`
    : `The file's ${what} as a whole go with the outcome.`;
  if (table.referenceGenes) return `${found} Whatever the reference genes share of that was taken out.`;
  return levelsOn || table.transform === "counts"
    ? `${found} That was taken out, as depth or brightness. If it is biology, give --reference-genes: some, or none.`
    : `${found} That counts as a difference. If it may come from loading, name housekeeping genes with --reference-genes.`;
}
