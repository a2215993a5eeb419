import { Fragment, type JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import { errorRate, setName, twoDecimals } from "../../page/format.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import { links } from "../../page/route.ts";
import { TERMS } from "../../page/terms.ts";
import type { Column } from "../../page/ui/column.ts";
import { Notice } from "../../page/ui/notice.tsx";
import { Table } from "../../page/ui/table.tsx";
import type { StableSet } from "./tables.ts";

/** The panels of a run of version 0.1.0. */
export function StableSets({ opened }: { opened: OpenedArray }): JSX.Element {
  const { stableSets: panels, sets, array, figures, ids, nameOf } = opened;
  if (figures.lsd === false) return <Notice>There is no panel, because no set of genes separates the classes.</Notice>;
  if (panels.length === 0) return <Notice>There is no panel: the held-out folds chose no set's genes again.</Notice>;
  const columns: Column<StableSet>[] = [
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
      <p class="lead">The gene sets whose genes were chosen again most consistently when samples were held out.</p>
      <Table label="Panels" columns={columns} rows={panels} />
    </>
  );
}
