import { Fragment, type JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import type { OpenedArray } from "../../report/dashboard/app/array/opened-array.ts";
import type { StepView } from "../../report/dashboard/app/array/step-view.ts";
import { errorRate, setName, twoDecimals } from "../../report/dashboard/app/format.ts";
import { links } from "../../report/dashboard/app/route.ts";
import { TERMS } from "../../report/dashboard/app/terms.ts";
import type { Column } from "../../report/dashboard/app/ui/column.ts";
import { Notice } from "../../report/dashboard/app/ui/notice.tsx";
import { Table } from "../../report/dashboard/app/ui/table.tsx";
import type { PanelRow } from "./step.ts";

function Panels({ opened }: { opened: OpenedArray }): JSX.Element {
  const { panels, sets, array, figures, ids, nameOf } = opened;
  if (figures.lsd === false) return <Notice>There is no panel, because no set of genes separates the classes.</Notice>;
  if (panels.length === 0) return <Notice>There is no panel: the held-out folds chose no set's genes again.</Notice>;
  const columns: Column<PanelRow>[] = [
    { label: "Panel", value: (panel) => panels.indexOf(panel) + 1 },
    { label: "Set", value: setName, cell: (panel) => <a href={links.set(array.name, panel)}>{setName(panel)}</a> },
    {
      label: "Genes, and the folds that chose each again",
      help: "In how many of the held-out folds the gene was in one of the voting SMs.",
      wraps: true,
      value: ({ genes }) => genes.length,
      cell: ({ genes, folds }) =>
        genes.map(({ gene, foldsChosen }) => (
          <Fragment key={gene}>
            <span class="chip" title={`${ids[gene]}: chosen in ${foldsChosen} of ${count(folds, "fold")}`}>
              <b>{nameOf(gene)}</b> {foldsChosen}/{folds}
            </span>{" "}
          </Fragment>
        )),
    },
    {
      label: "Stability",
      help: "1 if every fold put all of these genes in its first SM. A gene in a fold's SM k earns 1/k.",
      value: ({ stability }) => stability,
      format: twoDecimals,
    },
    {
      label: "M2 %",
      help: TERMS.m2,
      value: (panel) => sets.find(({ kind, set }) => kind === panel.kind && set === panel.set)?.m2,
      format: errorRate,
    },
  ];
  return (
    <>
      {figures.verdict !== "signal" && (
        <Notice tone="caution">
          This array has no verdict of signal, so these genes may have been chosen by luck. Noise gives stable panels
          too, because the folds share most of their samples.
        </Notice>
      )}
      <Table label="Panels" columns={columns} rows={panels} />
    </>
  );
}

export const panelsView: StepView = {
  id: "panels",
  title: "Panels",
  lead: "Sets that share no gene, ranked by how often the held-out folds chose their genes again.",
  step: "panels",
  Content: Panels,
};
