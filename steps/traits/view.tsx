import type { JSX } from "preact";
import { SIGNIFICANCE } from "../../methods/verdict/criteria.ts";
import { inWords, probability } from "../../page/format.ts";
import type { StepView, ViewProps } from "../../page/step-view.ts";
import type { Column } from "../../page/ui/column.ts";
import { DataTable } from "../../page/ui/data-table.tsx";
import { Notice } from "../../page/ui/notice.tsx";
import type { TraitRow } from "./tables.ts";

function goesWith(what: "withClass" | "withScore", label: string, key: string, help: string): Column<TraitRow> {
  const qOf = (trait: TraitRow): number | undefined => trait[what]?.q;
  return {
    label,
    key,
    help: `${help} q is adjusted for the number of columns.`,
    value: qOf,
    cell(trait) {
      const q = qOf(trait);
      if (q === undefined) return undefined;
      return q <= SIGNIFICANCE ? <mark>yes, q = {probability(q)}</mark> : "no sign of it";
    },
  };
}

function Traits({ opened: { array, traits, figures } }: ViewProps): JSX.Element {
  const { adjustment } = figures;
  const adds = adjustment?.p !== undefined && adjustment.p <= SIGNIFICANCE;
  return (
    <>
      {adjustment && (
        <Notice tone={adds ? "plain" : "caution"}>
          {adjustment.p === undefined
            ? "It can't be told whether the panel adds"
            : adds
              ? "The panel adds"
              : "Nothing shows that the panel adds"}{" "}
          to what {inWords(adjustment.columns)} can tell
          {adjustment.p !== undefined && ` (p = ${probability(adjustment.p)})`}.
        </Notice>
      )}
      <DataTable
        id="traits"
        label="Other columns"
        file={`${array.name}-traits`}
        pageSize={8}
        rows={traits.toSorted((first, second) => first.withClass.q - second.withClass.q)}
        columns={[
          { label: "Column", value: ({ name }) => name },
          goesWith("withClass", "Goes with the class", "class_q", "Whether it differs between the classes."),
          goesWith(
            "withScore",
            "Goes with the panel",
            "score_q",
            "Whether the panel's score follows it within a class.",
          ),
          ...array.classes.map(({ name }, label) => ({
            label: `In ${name}`,
            key: `class${label + 1}`,
            value: ({ byClass }: TraitRow) => byClass[label],
            wraps: true,
          })),
        ]}
      />
    </>
  );
}

export const traitsView: StepView = {
  id: "traits",
  title: "Other columns",
  lead: "If something else differs between the classes, such as age or sex, the genes may be telling that instead.",
  isAnswer: true,
  shows: ({ opened }) => opened.traits.length,
  Content: Traits,
  warnings: ({ goesWithClass = [] }) => [
    goesWithClass.length > 0 && `differ in ${goesWithClass.slice(0, 2).join(", ")}`,
  ],
};
