import type { JSX } from "preact";
import { whole } from "../../page/format.ts";
import type { ShownGroup } from "../../page/payloads.ts";
import { links } from "../../page/route.ts";
import { TERMS } from "../../page/terms.ts";
import { Activity } from "../../page/ui/activity.tsx";
import type { Column } from "../../page/ui/column.ts";
import { DataTable } from "../../page/ui/data-table.tsx";
import { estimateColumn } from "../../page/ui/estimates.tsx";
import { Section } from "../../page/ui/section.tsx";
import { verdictAndPanelColumns } from "../replication/summary.tsx";
import type { PooledFigures } from "./tables.ts";

export const POOLED_RATIO_HELP =
  "For each standard deviation of the score in a study that was left out, pooled over the studies, with its 95% interval. Guessing gives 1.";

const of = ({ figures }: ShownGroup): PooledFigures | undefined => figures?.pooled;

const COLUMNS: Column<ShownGroup>[] = [
  {
    label: "Contrast",
    help: TERMS.contrast,
    wraps: true,
    value: ({ title }) => title,
    cell: ({ name, title }) => (
      <a href={links.group(name)}>
        <b>{title}</b>
      </a>
    ),
  },
  ...verdictAndPanelColumns(of, "The few genes that tell the outcome across the studies."),
  {
    label: "Studies",
    help: "Those that are independent of each other.",
    value: (group) => of(group)?.studies,
    format: whole,
  },
];

const HAZARD_RATIO = estimateColumn<ShownGroup>(
  { label: "Hazard ratio", help: POOLED_RATIO_HELP },
  (group) => of(group)?.hazardRatio,
);

export function PooledTable({ groups }: { groups: ShownGroup[] }): JSX.Element {
  return (
    <Section
      id="pooled"
      title="Outcomes across studies"
      lead="Each study in turn tests the genes that the others chose."
    >
      <DataTable
        id="pooled"
        label="Outcomes across studies"
        file="pooled"
        columns={[...COLUMNS, groups.some((group) => of(group)?.hazardRatio) && HAZARD_RATIO]}
        rows={groups}
        instead={(group) => (of(group) ? undefined : { from: 1, content: <Activity state={group} /> })}
      />
    </Section>
  );
}
