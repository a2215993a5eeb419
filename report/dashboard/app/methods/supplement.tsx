import { groups } from "d3-array";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import writeWorkbook from "write-excel-file/universal";
import { loadJson } from "../../../../page/load.ts";
import type { ArrayPage, Overview } from "../../../../page/payloads.ts";
import { paths } from "../../../../page/payloads.ts";
import type { Sheets } from "../../../../page/step-view.ts";
import { keyOf, savedColumns } from "../../../../page/ui/column.ts";
import { download } from "../../../../page/ui/download.ts";
import { isWorthNaming } from "../../../../steps/panels/readings.ts";
import { GROUP_VIEWS, VIEWS } from "../../../../steps/views.ts";
import { asObject } from "../../../../store/csv.ts";
import { arrayDownload } from "../overview/array-table.tsx";
import { FLOW_COLUMNS, flowRows } from "./flow.tsx";

async function sheetsOf(overview: Overview): Promise<Sheets[]> {
  const [ofArrays, ofFlow] = [arrayDownload(overview), savedColumns(FLOW_COLUMNS)];
  const sheets: Sheets[] = [
    { Arrays: overview.arrays.map((state) => asObject(ofArrays, state)) },
    { Samples: flowRows(overview).map((row) => asObject(ofFlow, row)) },
    ...(overview.listings ?? []).map(({ title, columns, rows }) => ({
      [title]: rows.map((row) =>
        Object.fromEntries(columns.map((column, at) => [keyOf(column), row[at] ?? undefined])),
      ),
    })),
    ...GROUP_VIEWS.map(
      ({ step, supplement }) => supplement?.(overview.groups.filter((group) => group.step === step)) ?? {},
    ),
  ];
  for (const { name, record } of overview.arrays.filter(isWorthNaming)) {
    const page = await loadJson<ArrayPage>(paths.page(name), name, record);
    for (const [title, rows] of VIEWS.flatMap(({ supplement }) => Object.entries(supplement?.(page) ?? {}))) {
      sheets.push({ [title]: rows.map((row) => ({ array: name, ...row })) });
    }
  }
  return sheets;
}

/** One sheet a table, without the columns that are empty. In a workbook, a gene called MARCH1 stays text. */
async function workbookOf(overview: Overview): Promise<Blob> {
  const tables = groups((await sheetsOf(overview)).flatMap(Object.entries<Sheets[string]>), ([title]) => title)
    .map(([title, parts]) => ({ title, rows: parts.flatMap(([, rows]) => rows) }))
    .filter(({ rows }) => rows.length > 0);
  const sheets = tables.map(({ title, rows }, index) => {
    const headings = [...new Set(rows.flatMap(Object.keys))].filter((heading) =>
      rows.some((row) => (row[heading] ?? "") !== ""),
    );
    const data = [headings, ...rows.map((row) => headings.map((heading) => row[heading] ?? null))];
    return { sheet: `S${index + 1} ${title}`, data, stickyRowsCount: 1 };
  });
  return writeWorkbook(sheets).toBlob();
}

export function SupplementButton({ overview }: { overview: Overview }): JSX.Element {
  const [error, setError] = useState<string>();
  const save = (): Promise<void> =>
    workbookOf(overview).then(
      (workbook) => download("supplementary-tables.xlsx", workbook),
      ({ message }: Error) => setError(message),
    );
  return (
    <p>
      <button type="button" onClick={save}>
        Download the supplementary tables
      </button>{" "}
      <span class="quiet" role="status">
        {error ??
          "One Excel workbook: every array's figures, the studies and samples used, the panels and the left-out studies."}
      </span>
    </p>
  );
}
