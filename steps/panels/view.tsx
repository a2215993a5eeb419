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
import { foldsChoosing } from "./readings.ts";
import type { StableSet } from "./tables.ts";

function Panels({ opened }: { opened: OpenedArray }): JSX.Element {
  const { panelSet } = opened;
  if (!panelSet) return <StableSets opened={opened} />;
  const { panels } = panelSet;
  if (panels.length === 0) return <Notice>There is no panel.</Notice>;
  const { folds, chosen } = foldsChoosing(panelSet);
  const columns: Column<(typeof panels)[number]>[] = [
    { label: "Panel", value: (panel) => panels.indexOf(panel) + 1 },
    {
      label: "Held-out error %",
      help: TERMS.heldOut,
      value: ({ heldOut }) => heldOut?.balancedError.value,
      format: errorRate,
    },
    {
      label: "Genes, and the folds that chose each",
      wraps: true,
      value: ({ genes }) => genes.length,
      cell: ({ genes }) =>
        genes.map(({ gene, symbol, position = 0 }) => (
          <Fragment key={gene}>
            <span class="chip" title={gene}>
              <b>{symbol || gene}</b> {chosen.get(position - 1) ?? 0}/{folds}
            </span>{" "}
          </Fragment>
        )),
    },
  ];
  return <Table label="Panels" columns={columns} rows={panels} />;
}

function StableSets({ opened }: { opened: OpenedArray }): JSX.Element {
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
  lead: "A few genes that tell the classes apart, then alternatives that share no gene with them.",
  step: "panels",
  Content: Panels,
};
