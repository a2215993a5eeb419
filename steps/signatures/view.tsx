import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import { differenceOf, standingOfYardstick } from "../../methods/yardsticks/yardstick.ts";
import type { Yardstick } from "../../methods/yardsticks/yardstick-schema.ts";
import { interval, twoDecimals, whole } from "../../page/format.ts";
import type { StepView } from "../../page/step-view.ts";
import { TERMS } from "../../page/terms.ts";
import { twoLines } from "../../page/ui/cells.tsx";
import type { Column } from "../../page/ui/column.ts";
import { numberColumn } from "../../page/ui/column.ts";
import { DataTable } from "../../page/ui/data-table.tsx";
import { Folded } from "../../page/ui/folded.tsx";
import { Findings } from "../../page/ui/notice.tsx";
import { Section } from "../../page/ui/section.tsx";
import { asObject } from "../../store/csv.ts";
import { isWorthNaming } from "../panels/readings.ts";
import { YARDSTICK_COLUMNS } from "./files.ts";
import { titleOfYardstick, yardstickSentences } from "./wording.ts";

const DIRECTIONS = { "as given": "", "better way": "pointed the better way", "not given": "no directions given" };

function remarks({ found, genes, direction, reaching }: Yardstick): string {
  if (reaching !== undefined) return `${whole(reaching)}% of them reach the panel's AUC`;
  return direction
    ? [`${found} of ${count(genes, "gene")} measured`, DIRECTIONS[direction]].filter(Boolean).join("; ")
    : "";
}

const COLUMNS: Column<Yardstick>[] = [
  {
    label: "Yardstick",
    help: "The best gene is chosen anew without the tested samples. A signature is not fitted, and needs half of its genes.",
    value: titleOfYardstick,
    cell: (row) => twoLines(titleOfYardstick(row), remarks(row)),
  },
  numberColumn("auc", "Its AUC", twoDecimals, TERMS.auc),
  numberColumn("panelAuc", "The panel's", twoDecimals, "The panel's AUC on the same samples."),
  {
    label: "Difference",
    help: "The panel's AUC less the yardstick's, with its 95% interval. Above 0, the panel is ahead.",
    value: differenceOf,
    format: twoDecimals,
    cell: (row) =>
      row.auc === undefined
        ? undefined
        : twoLines(twoDecimals(differenceOf(row)), row.interval && interval(row.interval, twoDecimals)),
  },
  { label: "Against the panel", value: (row) => standingOfYardstick(row) ?? "not scored" },
];

interface Props {
  /** Names the table in the address, and for a screen reader. */
  id: string;
  label: string;
  file: string;
  yardsticks: Yardstick[];
}

export function Yardsticks({ yardsticks, ...table }: Props): JSX.Element {
  return (
    <>
      <Findings findings={yardstickSentences(yardsticks)} />
      <DataTable {...table} columns={COLUMNS} csv={YARDSTICK_COLUMNS} rows={yardsticks} />
    </>
  );
}

const TITLE = "Against simpler scores";
const QUESTION =
  "Does the panel do better than one gene, than genes drawn at random, or than published signatures (--signatures)?";

/** For a contrast's page. */
export function YardsticksSection({
  yardsticks = [],
  file,
}: {
  yardsticks?: Yardstick[];
  file: string;
}): JSX.Element | null {
  if (yardsticks.length === 0) return null;
  return (
    <Section
      id="signatures"
      title={TITLE}
      lead={`${QUESTION} The AUCs are means over the left-out studies; signatures.csv has each study's.`}
    >
      <Yardsticks id="yardsticks" label="Yardsticks" file={`${file}-signatures`} yardsticks={yardsticks} />
    </Section>
  );
}

export const signaturesView: StepView = {
  id: "signatures",
  title: TITLE,
  lead: `${QUESTION} All are scored on the same held-out samples.`,
  isAnswer: true,
  shows: ({ opened }) => opened.yardsticks.length,
  supplement: ({ yardsticks }) => ({ Yardsticks: yardsticks.map((row) => asObject(YARDSTICK_COLUMNS, row)) }),
  Content: ({ opened }) => (
    <Folded
      id="signatures"
      isFolded={!isWorthNaming(opened)}
      why="Nothing confirms the panel, so there is little to compare."
    >
      <Yardsticks
        id="yardsticks"
        label="Yardsticks"
        file={`${opened.array.name}-signatures`}
        yardsticks={opened.yardsticks}
      />
    </Folded>
  ),
};
