import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import { whole } from "../../page/format.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import type { StepView } from "../../page/step-view.ts";
import { TERMS } from "../../page/terms.ts";
import { numberColumn } from "../../page/ui/column.ts";
import { DataTable } from "../../page/ui/data-table.tsx";

function DfSets({ opened: { array, df, figures, nameOf } }: { opened: OpenedArray }): JSX.Element {
  return (
    <details>
      <summary>
        Blocks that separate the classes: {count(figures.dfSetsLsd ?? 0)} of {count(df.length)}
      </summary>
      <DataTable
        id="df"
        label="DF sets"
        file={`${array.name}-df-sets`}
        pageSize={10}
        rows={df.map((row, index) => ({ ...row, set: index + 1 }))}
        columns={[
          { label: "Block", value: ({ set }) => set },
          {
            label: "Positions",
            help: "Among the input's genes.",
            value: ({ first, last }) => `${first + 1} to ${last + 1}`,
          },
          { label: "From", value: ({ first }) => nameOf(first) },
          { label: "To", value: ({ last }) => nameOf(last) },
          numberColumn("size", "Size", whole),
          { label: "LSD", help: TERMS.lsd, value: ({ separable }) => separable },
        ]}
      />
    </details>
  );
}

export const dfView: StepView = {
  id: "df",
  title: "DF sets",
  lead: "Consecutive blocks of n − 1 genes, for n samples. That many genes separate almost any labels.",
  step: "df",
  Content: DfSets,
};
