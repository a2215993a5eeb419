import * as Plot from "@observablehq/plot";
import { max, mean } from "d3-array";
import type { JSX } from "preact";
import { METHOD_NAMES, METHODS } from "../../discriminant/compare/method-names.ts";
import type { OpenedArray } from "../../report/dashboard/app/array/opened-array.ts";
import type { StepView } from "../../report/dashboard/app/array/step-view.ts";
import { type Chart, COLOURS, inGrid } from "../../report/dashboard/app/figures/drawing.ts";
import { Figure } from "../../report/dashboard/app/figures/figure.tsx";
import { bounds, setName, upToOneDecimal, whole } from "../../report/dashboard/app/format.ts";
import { links, useRoute } from "../../report/dashboard/app/route.ts";
import type { Column } from "../../report/dashboard/app/ui/column.ts";
import { DataTable } from "../../report/dashboard/app/ui/data-table.tsx";

type ShownComparison = OpenedArray["comparisons"][number];

type Discriminant = ShownComparison["discriminants"][number];

const nameOf = ({ kind, set }: ShownComparison): string => (kind && set ? setName({ kind, set }) : "The whole table");
const errorsOf = ({ nm, nmLower }: Discriminant): string | undefined => bounds(nmLower, nm);

const COLUMNS: Column<Discriminant>[] = [
  { label: "Discriminant", value: ({ method }) => METHOD_NAMES[method] },
  {
    label: "NM",
    help: "The number of misclassified samples. A range means that the least is not proven.",
    value: ({ nm }) => nm,
    cell: errorsOf,
    alsoSaved: { nm_lower: ({ nmLower }) => nmLower },
    format: whole,
  },
  {
    label: "On the boundary",
    help: "The errors that lie exactly on it.",
    value: (row) => row.onBoundary,
    format: whole,
  },
  {
    label: "Non-zero coefficients",
    help: "How many variables it uses.",
    value: ({ nonZero }) => nonZero,
    format: whole,
  },
  { label: "Note", value: ({ note }) => note, wraps: true },
];

function errorChart(comparisons: ShownComparison[]): Chart {
  const all = comparisons.flatMap(({ discriminants }) => discriminants);
  const bars = METHODS.map((method) => ({
    name: METHOD_NAMES[method],
    nm: mean(all, (row) => (row.method === method ? row.nm : undefined)),
  }));
  const text = ({ nm }: (typeof bars)[number]): string => upToOneDecimal(nm) ?? "does not apply";
  return {
    marginLeft: 165,
    marginRight: 40,
    x: {
      label: comparisons.length > 1 ? "Mean NM over the sets" : "NM",
      domain: [0, Math.max(4, max(bars, ({ nm }) => nm) ?? 0)],
      ticks: 4,
    },
    y: { domain: bars.map(({ name }) => name), label: null, tickSize: 0 },
    marks: [
      Plot.barX(bars, { x: "nm", y: "name", fill: COLOURS.blue }),
      Plot.ruleX([0]),
      Plot.text(bars, { x: ({ nm }) => nm ?? 0, y: "name", text, textAnchor: "start", dx: 5 }),
    ],
  };
}

function Comparison({ opened: { array, comparisons } }: { opened: OpenedArray }): JSX.Element {
  const { params } = useRoute();
  const chosen = comparisons.find((row) => nameOf(row) === params.compared) ?? comparisons[0];
  const bySet: Column<ShownComparison>[] = [
    {
      label: "Set",
      help: "Press a set for its details, above.",
      value: nameOf,
      cell: (row) => <a href={links.array(array.name, { ...params, compared: nameOf(row) })}>{nameOf(row)}</a>,
    },
    { label: "Size", value: ({ size }) => size, format: whole },
    ...chosen.discriminants.map(
      ({ method, nmLower }, index): Column<ShownComparison> => ({
        label: METHOD_NAMES[method],
        key: method,
        value: ({ discriminants }) => discriminants[index].nm,
        alsoSaved: nmLower === undefined ? {} : { [`${method}_lower`]: (row) => row.discriminants[index].nmLower },
        cell: ({ discriminants }) => errorsOf(discriminants[index]),
        format: whole,
      }),
    ),
  ];
  return (
    <>
      <div class="pair">
        <div>
          <h3>{nameOf(chosen)}</h3>
          <DataTable
            id="compare"
            label="Discriminants"
            file={`${array.name}-compare`}
            columns={COLUMNS}
            rows={chosen.discriminants}
          />
        </div>
        <Figure
          title="Errors of each discriminant"
          file={`${array.name}-compare`}
          inputs={[comparisons]}
          draw={(width) => ({ panels: inGrid([errorChart(comparisons)], width, width, 320) })}
        />
      </div>
      {comparisons.length > 1 && (
        <>
          <h3>NM on each set</h3>
          <DataTable
            id="compared"
            label="NM on each set"
            file={`${array.name}-compare-sets`}
            columns={bySet}
            rows={comparisons}
          />
        </>
      )}
    </>
  );
}

export const compareView: StepView = {
  id: "compare",
  title: "Nine discriminants",
  lead: "NM counts the errors on the samples that a method was fitted to. It says nothing of new samples.",
  shows: ({ opened }) => opened.comparisons.length,
  Content: Comparison,
};
