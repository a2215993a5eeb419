import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import type { OpenedArray } from "../../report/dashboard/app/array/opened-array.ts";
import type { StepView } from "../../report/dashboard/app/array/step-view.ts";
import { interval, oneDecimal, significant, twoDecimals, whole } from "../../report/dashboard/app/format.ts";
import { isScreening } from "../../report/dashboard/app/overview/standing.ts";
import type { Column } from "../../report/dashboard/app/ui/column.ts";
import { DataTable } from "../../report/dashboard/app/ui/data-table.tsx";
import { Notes, Notice } from "../../report/dashboard/app/ui/notice.tsx";
import { Table } from "../../report/dashboard/app/ui/table.tsx";
import type { CohortPrediction } from "./tables.ts";

const RULES = { panel: "Panel", vote: "Vote", consensus: "Consensus" };

const ERRORS: Column<CohortPrediction>[] = [
  { label: "Rule", value: ({ classifier }) => RULES[classifier] },
  { label: "Scored", help: "The samples that got an answer.", value: ({ scored }) => scored, format: whole },
  { label: "Judged", help: "Those of them with a label of this array.", value: ({ judged }) => judged, format: whole },
  { label: "Errors", value: ({ errors }) => errors, format: whole },
  { label: "Error %", value: ({ error }) => error?.value, format: oneDecimal },
  { label: "95% interval", value: ({ error }) => error && interval(error) },
  {
    label: "Balanced error %",
    help: "The mean of the classes' errors.",
    value: (row) => row.balancedError,
    format: oneDecimal,
  },
];

function Cohort({ opened, cohort }: { opened: OpenedArray; cohort: NonNullable<OpenedArray["cohort"]> }): JSX.Element {
  const { array, ids, nameOf } = opened;
  const { samples, predictions, genes, notes } = cohort;
  const answers = predictions.flatMap(({ classifier, answers }): Column<number>[] => [
    { label: RULES[classifier], value: (sample) => array.classes[answers[sample].label ?? -1]?.name },
    {
      label: "Right",
      key: `${classifier}_right`,
      help: "Whether the answer is the sample's label.",
      value(sample) {
        const [{ label }, { actual }] = [answers[sample], samples[sample]];
        return label === undefined || actual === undefined ? undefined : label === actual;
      },
    },
    {
      label: "Support",
      key: `${classifier}_support`,
      help: "The share of the votes for that class. It is not a probability.",
      value: (sample) => answers[sample].shares[answers[sample].label ?? -1],
      format: twoDecimals,
    },
  ]);
  return (
    <>
      <p class="lead">
        The stored discriminants, applied to the {count(samples.length, "sample")} of “{cohort.cohort}”.
      </p>
      <Notes notes={notes} />
      <Table label="Errors on the cohort" columns={ERRORS} rows={predictions} />
      <h3>Each sample's answer</h3>
      <DataTable
        id="cohort"
        label="The cohort's samples"
        file={`${array.name}-cohort`}
        pageSize={10}
        rows={[...samples.keys()]}
        columns={[
          { label: "Sample", value: (sample) => samples[sample].id },
          { label: "Label", value: (sample) => samples[sample].label || undefined },
          ...answers,
        ]}
      />
      {genes.length > 0 && (
        <details>
          <summary>{count(genes.length, "gene")} could not be used</summary>
          <DataTable
            id="unusable"
            label="Genes that could not be used"
            file={`${array.name}-cohort-genes`}
            rows={genes}
            columns={[
              { label: "Gene", value: ({ gene }) => ids[gene] },
              { label: "Name", value: ({ gene }) => nameOf(gene) },
              { label: "Problem", value: ({ problem }) => problem },
              { label: "Training mean", value: ({ training }) => training.mean, format: significant },
              { label: "Cohort mean", value: ({ cohort }) => cohort?.mean, format: significant },
            ]}
          />
        </details>
      )}
    </>
  );
}

export const cohortView: StepView = {
  id: "cohort",
  title: "Cohort",
  shows: ({ opened, overview }) => isScreening(overview) || opened.cohort,
  Content: ({ opened }) =>
    opened.cohort ? (
      <Cohort opened={opened} cohort={opened.cohort} />
    ) : (
      <Notice>
        No cohort was scored. Name an independent dataset as <code>cohort</code> in the catalog entry.
      </Notice>
    ),
};
