import { interval, significant } from "../../page/format.ts";
import type { Column } from "../../page/ui/column.ts";

/** `refitOf` is stored for coefficients of length 1, and is shown on the scale of `coefficients`. */
export function refitColumns<Row>(
  coefficients: Iterable<number>,
  refitOf: (row: Row) => { mean: number; lower: number; upper: number },
): Column<Row>[] {
  // A model that names one class for all has no length.
  const length = Math.hypot(...coefficients) || 1;
  return [
    {
      label: "Mean of refits",
      help: "The coefficient when the same variables are fitted again on redrawn samples (Method1), on the same scale.",
      value: (row) => length * refitOf(row).mean,
      format: significant,
    },
    {
      label: "95% interval",
      help: "The middle 95% of those refits.",
      value: (row) => interval(refitOf(row), (limit = 0) => significant(length * limit)),
    },
  ];
}
