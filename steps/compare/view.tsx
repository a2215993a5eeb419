import * as Plot from "@observablehq/plot";
import { max, mean } from "d3-array";
import type { JSX } from "preact";
import { count, list } from "../../catalog/wording.ts";
import { commonSets } from "../../discriminant/compare/common-sets.ts";
import { METHOD_NAMES, METHODS, type Method } from "../../discriminant/compare/method-names.ts";
import { type Chart, COLOURS } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import { bounds, setName, upToOneDecimal, whole } from "../../page/format.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import { figureColumn } from "../../page/overview-part.ts";
import { links, useRoute } from "../../page/route.ts";
import type { StepView } from "../../page/step-view.ts";
import type { Column } from "../../page/ui/column.ts";
import { numberColumn } from "../../page/ui/column.ts";
import { DataTable } from "../../page/ui/data-table.tsx";
import { Meanings } from "../../page/ui/meanings.tsx";

type ShownComparison = OpenedArray["comparisons"][number];

type Discriminant = ShownComparison["discriminants"][number];

const nameOf = ({ kind, set }: ShownComparison): string => (kind && set ? setName({ kind, set }) : "The whole table");
const errorsOf = ({ nm, nmLower }: Discriminant): string | undefined => bounds(nmLower, nm);

const MEANINGS: Record<Method, string> = {
  rip: "Revised integer programming: the boundary with the fewest errors that any straight boundary can make.",
  lp: "The optimal linear discriminant function (OLDF) by linear programming: it keeps the wrong samples as close to the boundary as it can.",
  iplp: "That linear program, and then an integer program on the samples that it left in doubt: a quick approximation of RIP.",
  "hard-svm":
    "A support vector machine: the boundary with the widest gap between the classes. It can't be fitted where they overlap.",
  "svm-10000": "A support vector machine that allows errors, at a high cost C.",
  "svm-1": "The same at a low cost: a wider gap, for more errors.",
  logistic: "The usual model of each class's probability.",
  ldf: "The linear discriminant function: it takes both classes to be bell-shaped, with one spread.",
  qdf: "The quadratic discriminant function: each class has its own spread, so the boundary curves.",
};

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
  numberColumn("onBoundary", "On the boundary", whole, "The errors that lie exactly on it."),
  numberColumn("nonZero", "Non-zero coefficients", whole, "How many variables it uses."),
  { label: "Note", value: ({ note }) => note, wraps: true },
];

/** Every bar is a mean over the same sets, so a method that can't fit them all has none. */
function errorChart(comparisons: ShownComparison[]): Chart {
  const all = comparisons.flatMap(({ discriminants }) => discriminants);
  const bars = METHODS.map((method) => {
    const errors = all.flatMap((row) => (row.method === method ? (row.nm ?? []) : []));
    const nm = errors.length === comparisons.length ? mean(errors) : undefined;
    return { name: METHOD_NAMES[method], nm, fitted: errors.length };
  });
  const text = ({ nm, fitted }: (typeof bars)[number]): string =>
    upToOneDecimal(nm) ?? (fitted > 0 ? `fits only ${fitted} of the sets` : "does not apply");
  return {
    marginLeft: 165,
    marginRight: 40,
    x: {
      label: comparisons.length > 1 ? "Mean number of errors" : "Errors",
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
  const drawn = commonSets(comparisons, ({ discriminants }) => discriminants);
  const bySet: Column<ShownComparison>[] = [
    {
      label: "Set",
      help: "Press a set for its details, above.",
      value: nameOf,
      cell: (row) => (
        <a href={links.array(array.name, { ...params, compared: nameOf(row), at: "compare" })}>{nameOf(row)}</a>
      ),
    },
    numberColumn("size", "Size", whole),
    ...chosen.discriminants.map(
      ({ method, nmLower }, index): Column<ShownComparison> => ({
        label: METHOD_NAMES[method],
        key: method,
        help: MEANINGS[method],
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
          draw={{ charts: [errorChart(drawn)], height: 320 }}
        >
          Each bar counts the samples that a method got wrong
          {comparisons.length > 1 && `, as a mean over the same ${count(drawn.length, "set")}`}.{" "}
          {drawn.length < comparisons.length &&
            `Left out for not separating the classes: ${list(comparisons.filter((row) => !drawn.includes(row)).map(nameOf), String)}.`}
        </Figure>
      </div>
      <Meanings
        title="What the methods are"
        terms={METHODS.map((method) => [METHOD_NAMES[method], MEANINGS[method]])}
      />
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
  lead: "A discriminant is a rule that draws a boundary between two classes. NM counts its errors on the samples that it was fitted to, which says nothing of new samples.",
  shows: ({ opened }) => opened.comparisons.length,
  Content: Comparison,
  columns: () => ({
    results: [
      figureColumn("comparedSets", "Compared sets", "The gene sets on which nine discriminants were compared."),
    ],
  }),
};
