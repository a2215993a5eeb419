import type { JSX } from "preact";
import type { OpenedArray } from "../../report/dashboard/app/array/opened-array.ts";
import type { StepView } from "../../report/dashboard/app/array/step-view.ts";
import type { Column } from "../../report/dashboard/app/ui/column.ts";
import { Copyable } from "../../report/dashboard/app/ui/copyable.tsx";
import { Notice, NotRun } from "../../report/dashboard/app/ui/notice.tsx";
import { Table } from "../../report/dashboard/app/ui/table.tsx";
import type { ReportedSample } from "./read-samples.ts";

interface Props {
  opened: OpenedArray;
  /** What the dataset's entry sets aside already, perhaps in other pairings. */
  setAside?: string[];
}

function AtypicalSamples({ opened, setAside = [] }: Props): JSX.Element {
  const { array, flagged, figures } = opened;
  if (flagged.length === 0) {
    const wasChecked = figures.atypical !== undefined;
    return (
      <Notice>
        {wasChecked
          ? "No sample keeps landing with the other class."
          : "Not checked: this needs SMs that follow the classes."}
      </Notice>
    );
  }
  const columns: Column<ReportedSample>[] = [
    { label: "Sample", value: ({ id }) => id },
    { label: "Class", value: ({ label }) => array.classes[label].name },
    {
      label: "Clustered with the other class",
      help: "Of the early SMs whose Ward clusters follow the classes.",
      value: ({ landing }) => (landing?.sets ? `in ${landing.withOtherClass} of ${landing.sets} SMs` : undefined),
    },
    {
      label: "Misjudged when held out",
      help: "Of the SMs that were chosen and fitted without this sample.",
      value: ({ heldOut }) => (heldOut?.sets ? `by ${heldOut.against} of ${heldOut.sets} SMs` : undefined),
    },
    {
      label: "Set aside",
      help: "A sample that is set aside leaves the splits and is scored as a test sample. It still counts in the verdict.",
      value: ({ isSetAside, setAsideVote: vote }) =>
        isSetAside && (vote ? `yes, and voted ${array.classes[vote > 0 ? 0 : 1].name}` : true),
    },
  ];
  const ids = [...new Set([...setAside, ...(figures.atypical ?? [])])];
  // JSON's strings are YAML's too, whatever an id holds.
  const lines = [
    `# In the entry of ${JSON.stringify(array.dataset)}:`,
    `setAside: [${ids.map((id) => JSON.stringify(id)).join(", ")}]`,
  ];
  return (
    <>
      <Table label="Atypical samples" columns={columns} rows={flagged} />
      {Boolean(figures.atypical?.length) && (
        <>
          <p>
            Check their labels first. To set them aside, add this to the catalog, or give the ids to{" "}
            <code>--set-aside</code>:
          </p>
          <Copyable label="Copy the lines">
            <pre>{lines.join("\n")}</pre>
          </Copyable>
        </>
      )}
    </>
  );
}

export const samplesView: StepView = {
  id: "atypical",
  title: "Atypical samples",
  Content({ opened, overview }) {
    const setAside = overview.datasets.find(({ name }) => name === opened.array.dataset)?.setAside;
    if (opened.flagged.length === 0 && !opened.ran("ward")) return <NotRun step="ward" />;
    return <AtypicalSamples opened={opened} setAside={setAside} />;
  },
};
