import { type Assay, settleAssay } from "../methods/preparation/assay.ts";
import type { Transform } from "../methods/preparation/preparation.ts";
import type { Matrix } from "../numerics/matrix.ts";
import type { Entry } from "./entry.ts";

/** Decided on the whole table, so that all of its pairings are treated alike. */
export function chooseAssay(
  table: Matrix,
  { transform }: Pick<Entry, "transform">,
): { assay: Assay; transform?: Transform } {
  if (transform === "none") return { assay: settleAssay(table) };
  // Whoever asks for a logarithm says that the values are none.
  const assay = settleAssay(
    table,
    transform && { kind: transform === "log2" ? "linear" : "counts", basis: "declared" },
  );
  return { assay, transform: transform ?? (assay.kind === "counts" ? "counts" : undefined) };
}
