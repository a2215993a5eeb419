import type { JSX } from "preact";
import type { OpenedArray } from "../../page/opened-array.ts";
import type { StepView } from "../../page/step-view.ts";
import type { Column } from "../../page/ui/column.ts";
import { Copyable } from "../../page/ui/copyable.tsx";
import { Notice, NotRun } from "../../page/ui/notice.tsx";
import { Table } from "../../page/ui/table.tsx";
import { isScreening } from "../screening.ts";
import type { ReportedSample } from "./read-samples.ts";

interface Props {
  opened: OpenedArray;
  /** What the dataset's entry sets aside already, perhaps in other pairings. */
  setAside?: string[];
  entry?: string;
}

function AtypicalSamples({ opened, setAside = [], entry = opened.array.dataset }: Props): JSX.Element {
  const { array, flagged, figures } = opened;
  if (flagged.length === 0) {
    if (figures.verdict === "confounded")
      return <Notice>Not checked: the classes can't be told from the batches.</Notice>;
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
  const atypical = figures.atypical ?? [];
  // JSON's strings are YAML's too, whatever an id holds. An item of its own is valid under an entry of any form.
  const item = `  - { "dataset": ${JSON.stringify(entry)}, "setAside": [${atypical.map((id) => JSON.stringify(id)).join(", ")}] }`;
  // The flag replaces what the entry sets aside.
  const ids = [...new Set([...setAside, ...atypical])].map((id, place) => (place === 0 ? `${entry}:${id}` : id));
  const flag = `--set-aside ${forShell(ids.map((id) => id.replaceAll(",", "\\,")).join(","))}`;
  return (
    <>
      <Table label="Atypical samples" columns={columns} rows={flagged} />
      {atypical.length > 0 && (
        <>
          <p>
            Check their labels first. To set them aside, paste this under the dataset's entry in a YAML catalog. They
            will still count in the verdict and the panel.
          </p>
          <Copyable label="Copy the lines" text={`  # Atypical samples\n${item}\n`}>
            <pre>{item}</pre>
          </Copyable>
          <p>Or add this to the command:</p>
          <Copyable label="Copy the flag" text={flag}>
            <pre>{flag}</pre>
          </Copyable>
        </>
      )}
    </>
  );
}

function forShell(text: string): string {
  return /^[\w.,:+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export const samplesView: StepView = {
  id: "atypical",
  title: "Atypical samples",
  Content({ opened, overview }) {
    const dataset = overview.datasets.find(({ name }) => name === opened.array.dataset);
    if (opened.flagged.length === 0 && !opened.ran("ward")) return <NotRun step="ward" />;
    return <AtypicalSamples opened={opened} setAside={dataset?.setAside} entry={dataset?.entry} />;
  },
  shows: ({ opened, overview }) => isScreening(overview) && !opened.skipped.includes("samples"),
};
