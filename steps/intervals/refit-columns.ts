import { interval, significant } from "../../page/format.ts";
import type { Column } from "../../page/ui/column.ts";

/** On the scale of the plane's coefficients. */
export function refitColumns<Row>(
  { coefficients, isScaled }: { coefficients: Iterable<number>; isScaled?: boolean },
  refitOf: (row: Row) => { mean: number; lower: number; upper: number },
): Column<Row>[] {
  // A model that names one class for all has no length.
  const length = isScaled ? 1 : Math.hypot(...coefficients) || 1;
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
      alsoSaved: { lower: (row) => length * refitOf(row).lower, upper: (row) => length * refitOf(row).upper },
    },
  ];
}
