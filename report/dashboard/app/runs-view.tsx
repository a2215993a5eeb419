import type { JSX } from "preact";
import { count, list } from "../../../catalog/wording.ts";
import { dateAndTime } from "../../../page/format.ts";
import { readJson } from "../../../page/load.ts";
import { paths, type RunListing } from "../../../page/payloads.ts";
import type { Column } from "../../../page/ui/column.ts";
import { DataTable } from "../../../page/ui/data-table.tsx";
import { Notice, Pending } from "../../../page/ui/notice.tsx";
import { View } from "../../../page/ui/view.tsx";
import { POLL_MS, useLoaded } from "../../../page/use-loaded.ts";

const COLUMNS: Column<RunListing>[] = [
  {
    label: "Started",
    value: ({ started }) => started,
    cell: ({ run, started }) => <a href={`${run}/`}>{dateAndTime(started)}</a>,
  },
  { label: "State", value: ({ state }) => state },
  { label: "Datasets", value: ({ datasets }) => list(datasets, String), wraps: true },
  { label: "Steps", value: ({ steps }) => steps.join(", "), wraps: true },
  { label: "Run", value: ({ run }) => run },
];

export function RunsView(): JSX.Element {
  const { value: runs, error } = useLoaded(
    paths.runs,
    () => readJson<RunListing[]>(paths.runs),
    () => POLL_MS,
  );
  if (!runs) return <Pending error={error} />;
  return (
    <View title="Runs" subtitle={`This store holds ${count(runs.length, "run")}.`}>
      {error && <Notice tone="problem">This page is not being updated. {error}</Notice>}
      {runs.length === 0 ? (
        <Notice>Start one with “matryoshka run” on the same store, and it will appear here.</Notice>
      ) : (
        <DataTable id="runs" label="Runs" columns={COLUMNS} rows={runs} />
      )}
    </View>
  );
}
