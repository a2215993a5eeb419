import type { JSX } from "preact";
import type { Overview, ShownArray } from "../../../../page/payloads.ts";
import { setParams, useRoute } from "../../../../page/route.ts";
import { isMisleading } from "../../../../page/standing.ts";
import { Activity } from "../../../../page/ui/activity.tsx";
import { DataTable } from "../../../../page/ui/data-table.tsx";
import { isWorthNaming } from "../../../../steps/panels/readings.ts";
import type { Columns } from "../../../../store/csv.ts";
import type { FoundGene } from "../gene/gene-finder.ts";
import { overviewColumns } from "./overview-columns.tsx";
import type { Answer } from "./search.ts";

const panelShown = (state: ShownArray): string | undefined =>
  isWorthNaming(state) ? state.figures?.panel?.genes.join("; ") : undefined;

/** Beside summary.csv's columns, or in their place where the page shows something else. */
const FURTHER_COLUMNS: Columns<ShownArray> = {
  status: ({ status }) => status,
  panel: panelShown,
  best_gene: (state) => (isWorthNaming(state) ? state.summary.best_gene : undefined),
  tissue: ({ array }) => array?.tissue,
  accession: ({ array }) => array?.accession,
  best_panel: panelShown,
};

export function arrayDownload({ summaryColumns }: Overview): Columns<ShownArray> {
  const summary = summaryColumns.map((name) => [name, (array: ShownArray) => array.summary[name]]);
  return { ...Object.fromEntries(summary), ...FURTHER_COLUMNS };
}

/** With several genes, each cell lists them in one order. */
function soughtColumns(genes: FoundGene[]): Columns<ShownArray> {
  const measured = ({ name }: ShownArray): FoundGene[] => genes.filter(({ places }) => places.has(name));
  const where = (kind: "panel" | "sm" | "bgs") => (state: ShownArray) =>
    measured(state)
      .map(({ places }) => (isMisleading(state) ? undefined : places.get(state.name)?.[kind]))
      .join("; ");
  const gene = (state: ShownArray): string =>
    measured(state)
      .map(({ name }) => name)
      .join("; ");
  return genes.length > 0 ? { gene, gene_panel: where("panel"), gene_sm: where("sm"), gene_bgs: where("bgs") } : {};
}

export function ArrayTable({ overview, answer }: { overview: Overview; answer: Answer }): JSX.Element {
  const showsAll = Boolean(useRoute().params.columns);
  const { naming, answers, results, further } = overviewColumns(overview, answer.genes);
  const columns = [...naming, ...answers, ...results, ...(showsAll ? further : [])];
  return (
    <DataTable
      id="arrays"
      label="Arrays"
      file="arrays"
      csv={{ ...arrayDownload(overview), ...soughtColumns(answer.genes) }}
      columns={columns}
      rows={answer.arrays}
      pageSize={20}
      instead={(state) =>
        state.status === "done"
          ? undefined
          : {
              from: naming.length + (state.record && state.status !== "failed" ? answers.length : 0),
              content: <Activity state={state} />,
            }
      }
    >
      <h2>Arrays</h2>
      <span class="quiet">Each asks one question of one table. Press a heading for its meaning, and to sort.</span>
      {further.length > 0 && (
        <button type="button" class="last" onClick={() => setParams({ columns: showsAll ? undefined : "all" })}>
          {showsAll ? "Fewer columns" : "More columns"}
        </button>
      )}
    </DataTable>
  );
}
