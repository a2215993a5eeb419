import * as Plot from "@observablehq/plot";
import { groups, least } from "d3-array";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Chart, COLOURS, dots, seriesKeys } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import { bounds, errorRate, interval, significant, whole } from "../../page/format.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import { figureColumn } from "../../page/overview-part.ts";
import { links, useRoute } from "../../page/route.ts";
import type { StepView } from "../../page/step-view.ts";
import { TERMS } from "../../page/terms.ts";
import type { Column } from "../../page/ui/column.ts";
import { numberColumn } from "../../page/ui/column.ts";
import { Choice } from "../../page/ui/controls.tsx";
import { DataTable } from "../../page/ui/data-table.tsx";
import { Facts } from "../../page/ui/facts.tsx";
import { Table } from "../../page/ui/table.tsx";
import { refitColumns } from "../intervals/refit-columns.ts";
import type { ModelRow } from "./tables.ts";

const [M2_KEY, M1_KEY] = seriesKeys(["M2 (test)", "M1 (training)"]);
const FILTERS: [string, string][] = [
  ["", "All models"],
  ["lsd", "LSD models"],
  ["bgs", "BGSs"],
];

const positionsOf = ({ genes }: ModelRow): string => genes.map((gene) => gene + 1).join(" ");

function spreadColumn(name: string, part: "train" | "test"): Column<ModelRow> {
  const [lower, upper] = [(row: ModelRow) => row[part].lowerEr, (row: ModelRow) => row[part].upperEr];
  return {
    label: `${name} interval`,
    help: "95%, over Method1's fits.",
    value: (row) => interval({ lower: lower(row), upper: upper(row) }, errorRate),
    alsoSaved: { [`${name.toLowerCase()}_lower`]: lower, [`${name.toLowerCase()}_upper`]: upper },
  };
}

function modelCharts(models: ModelRow[], variables: (model: ModelRow) => string): Chart[] {
  const best = groups(models, ({ genes }) => genes.length).flatMap(([, group]) => least(group, ({ m2 }) => m2) ?? []);
  const x = {
    label: "Variables in the model",
    ticks: best.map(({ genes }) => genes.length),
    tickFormat: "d",
    inset: 24,
  };
  const size = ({ genes }: ModelRow): number => genes.length;
  const errors = (part: "train" | "test", key: typeof M1_KEY, dx: number): Plot.Markish => [
    Plot.ruleX(best, {
      x: size,
      y1: (model) => model[part].lowerEr,
      y2: (model) => model[part].upperEr,
      stroke: key.colour,
      dx,
    }),
    dots(best, () => key, {
      x: size,
      y: (model) => model[part].meanEr,
      dx,
      r: 4,
      title: part === "test" ? variables : undefined,
    }),
  ];
  return [
    {
      heading: "The best model of each size, with 95% intervals",
      x,
      y: { label: "Error (%)", zero: true, grid: true, insetBottom: 6 },
      marks: [errors("train", M1_KEY, -5), errors("test", M2_KEY, 5)],
    },
    {
      heading: "MNM of every model",
      x,
      y: { label: "MNM", zero: true, grid: true, insetBottom: 6 },
      marks: [Plot.dot(models, { x: size, y: "mnm", stroke: COLOURS.grey, title: variables, tip: true })],
    },
  ];
}

function Models({ opened }: { opened: OpenedArray }): JSX.Element {
  const { array, models, figures, nameOf } = opened;
  const { params } = useRoute();
  const variables = ({ genes }: ModelRow): string => genes.map(nameOf).join(", ");
  const best = models.find(({ best }) => best) ?? models[0];
  const chosen = models.find((model) => positionsOf(model) === params.model) ?? best;
  const rows = useMemo(
    () => models.filter(({ mnm, bgs }) => (params.models === "lsd" ? mnm === 0 : params.models !== "bgs" || bgs)),
    [models, params.models],
  );
  const columns: Column<ModelRow>[] = [
    {
      label: "Variables",
      help: "Press a model for its hyperplane, below.",
      wraps: true,
      value: variables,
      cell: (model) => (
        <a href={links.array(array.name, { ...params, model: positionsOf(model), at: "hyperplane" })}>
          {variables(model)}
        </a>
      ),
    },
    { label: "Size", value: ({ genes }) => genes.length, format: whole },
    {
      label: "MNM",
      help: TERMS.mnm,
      value: ({ mnm }) => mnm,
      alsoSaved: { mnm_lower: ({ mnmLower }) => mnmLower },
      cell: ({ mnm, mnmLower }) => bounds(mnmLower, mnm),
      format: whole,
    },
    numberColumn("m1", "M1 %", errorRate, TERMS.m1),
    spreadColumn("M1", "train"),
    numberColumn("m2", "M2 %", errorRate, TERMS.m2),
    spreadColumn("M2", "test"),
    {
      label: "Remarks",
      help: "LSD: it makes no error. BGS: nor can it spare a variable. Best: it has the least M2.",
      value: ({ mnm, bgs, best }) =>
        [mnm === 0 && "LSD", bgs && "BGS", best && "best"].filter(Boolean).join(", ") || undefined,
    },
  ];
  return (
    <>
      <Facts
        facts={[
          {
            label: "Models",
            value: whole(models.length),
            detail: `${whole(figures.provenModels)} proven`,
            help: "The subsets of the variables. A model is proven if no boundary can make fewer errors.",
          },
          {
            label: "LSD models",
            value: whole(figures.lsdModels),
            help: "The models that make no error: their data are linearly separable.",
          },
          { label: "BGSs", value: whole(models.filter(({ bgs }) => bgs).length), help: TERMS.bgss },
          { label: "Best M2", value: `${errorRate(best.m2)}%`, detail: variables(best), help: TERMS.m2 },
        ]}
      />
      <Figure
        title="Errors by model size"
        file={`${array.name}-models`}
        inputs={[models]}
        draw={{ charts: modelCharts(models, variables), legend: [M1_KEY, M2_KEY], leastWidth: 360, height: 280 }}
      >
        First, the mean errors of the best model of each size when it is fitted again and again on redrawn samples. M1
        is on those samples, and M2 on all. Second, the fewest errors that each model can make (MNM).
      </Figure>
      <DataTable id="subsets" label="Models" file={`${array.name}-models`} pageSize={10} columns={columns} rows={rows}>
        <Choice param="models" label="Which models" options={FILTERS} />
      </DataTable>
      <h3 id="hyperplane" tabIndex={-1}>
        The hyperplane of {variables(chosen)}
      </h3>
      <p class="lead">
        A sample's score is the sum of coefficient × value, plus the intercept. Above 0 means {array.classes[0].name}.
      </p>
      <Table
        label="Hyperplane"
        rows={[...chosen.coefficients, chosen.intercept].map((value, term) => ({ value, term }))}
        columns={[
          {
            label: "Term",
            value: ({ term }) => (term < chosen.genes.length ? nameOf(chosen.genes[term]) : "Intercept"),
          },
          numberColumn("value", "Coefficient", significant, TERMS.coefficient),
          ...refitColumns(chosen, ({ term }: { term: number }) => chosen.intervals[term]),
        ]}
      />
    </>
  );
}

export const modelsView: StepView = {
  id: "models",
  title: "Models",
  lead: `Each subset of the variables, with the fewest errors that it can make, and its errors under Method1, which is ${TERMS.method1}`,
  shows: ({ opened }) => opened.models.length,
  Content: Models,
  columns: () => ({
    results: [
      figureColumn("models", "Models", "The subsets of the variables that were fitted."),
      figureColumn("lsdModels", "LSD models", "The models that make no error."),
      figureColumn("provenModels", "Proven models", "The models whose MNM is proven."),
      figureColumn("bestModelM2", "Best M2 %", "The least M2 of any model.", errorRate),
    ],
  }),
};
