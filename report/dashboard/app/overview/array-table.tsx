import type { JSX } from "preact";
import type { Overview, ShownArray } from "../../payloads.ts";
import { useRoute } from "../route.ts";
import { Choice, Search } from "../ui/controls.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { Activity } from "./activity.tsx";
import { overviewColumns } from "./overview-columns.tsx";
import type { Shown } from "./use-shown.ts";

const FURTHER_COLUMNS = {
  tissue: ({ array }: ShownArray) => array?.tissue,
  accession: ({ array }: ShownArray) => array?.accession,
  best_panel: ({ figures }: ShownArray) => (figures?.panel ?? figures?.bestPanel)?.genes.join("; "),
};

export function ArrayTable({ overview, shown }: { overview: Overview; shown: Shown }): JSX.Element {
  const { search } = useRoute().params;
  const { naming, results } = overviewColumns(overview, shown.hits);
  const summary = overview.summaryColumns.map((name) => [name, (array: ShownArray) => array.summary[name]]);
  const tissues = [...new Set(overview.arrays.flatMap(({ array }) => array?.tissue ?? []))].sort();
  const { value: finder, error } = shown.finder;
  const genes = finder
    ? !finder.isWhole && "Genes are looked up in each array's earlier sets only."
    : "Searching genes…";
  return (
    <DataTable
      id="arrays"
      label="Arrays"
      file="arrays"
      csv={{ ...Object.fromEntries(summary), ...FURTHER_COLUMNS }}
      columns={[...naming, ...results]}
      rows={shown.arrays}
      pageSize={20}
      instead={{ from: naming.length, content: (state) => state.status !== "done" && <Activity state={state} /> }}
    >
      <Search param="search" label="Search by array or gene" />
      {tissues.length > 0 && (
        <Choice
          param="tissue"
          label="Tissue"
          options={[["", "All tissues"], ...tissues.map((name): [string, string] => [name, name])]}
        />
      )}
      <span class="quiet" role="status">
        {search?.trim() ? (error ?? genes) : "Point at a heading for what it means; press it to sort."}
      </span>
    </DataTable>
  );
}
