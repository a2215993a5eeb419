import { sum } from "d3-array";
import { count } from "../../../../catalog/wording.ts";
import { whole } from "../../../../page/format.ts";
import type { Overview, ShownArray } from "../../../../page/payloads.ts";
import { Breakable } from "../../../../page/ui/cells.tsx";
import type { Column } from "../../../../page/ui/column.ts";
import { numberColumn } from "../../../../page/ui/column.ts";

/** One array's samples, from those of its table to those that it compared. */
export interface FlowRow {
  array: string;
  accession?: string;
  found?: number;
  leftOut?: number;
  /** Each reason with its number, or why the array has no results. */
  why: string;
  otherClasses?: number;
  used?: number;
  independent?: number;
}

export function flowRows({ arrays, datasets }: Overview): FlowRow[] {
  const samplesOf = new Map(datasets.map(({ name, samples }) => [name, samples]));
  return arrays.map(({ name, dataset, array, figures, status, error }) => {
    const { found, leftOut = [] } = samplesOf.get(dataset) ?? {};
    const row = { array: name, accession: array?.accession, found };
    if (!array || status !== "done") return { ...row, why: status === "failed" ? `failed: ${error}` : "not finished" };
    const [gone, used] = [sum(leftOut, (own) => own.count), array.sampleCount + (figures?.setAside ?? 0)];
    const why = leftOut.map((own) => own.why.replace(/^samples/, count(own.count))).join("; ");
    return {
      ...row,
      leftOut: gone,
      why,
      otherClasses: found && found - gone - used,
      used,
      independent: figures?.patients,
    };
  });
}

export const FLOW_COLUMNS: Column<FlowRow>[] = [
  {
    label: "Array",
    value: ({ array }) => array,
    alsoSaved: { accession: ({ accession }) => accession },
    cell: ({ array }) => <Breakable name={array} />,
  },
  numberColumn("found", "In the table", whole),
  numberColumn("leftOut", "Left out", whole),
  numberColumn("otherClasses", "In other classes", whole),
  numberColumn("used", "Used", whole),
  numberColumn(
    "independent",
    "Independent",
    whole,
    "A patient's samples, and copies, count once. Empty where all were assumed independent.",
  ),
  { label: "Why left out", key: "why", value: ({ why }) => why || undefined, wraps: true },
];

export function flowOfDatasets({ arrays, datasets }: Overview): string {
  const having = (holds: (state: ShownArray) => unknown): string =>
    count(new Set(arrays.filter(holds).map(({ dataset }) => dataset)).size);
  return `Of ${count(datasets.length, "dataset")}, ${having(({ array }) => array)} could be read, ${having(({ status }) => status === "done")} had results, and ${having(({ figures }) => figures?.verdict === "signal")} held a signal.`;
}
