import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import { beatsChance } from "../../methods/outcomes/measures.ts";
import type { NamedPanel } from "../../methods/panels/model.ts";
import { interval, oneDecimal, percent, twoDecimals, whole } from "../../page/format.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import { links, setParams, useRoute } from "../../page/route.ts";
import type { Sheets, StepView, ViewProps } from "../../page/step-view.ts";
import { TERMS } from "../../page/terms.ts";
import { GeneList } from "../../page/ui/cells.tsx";
import type { Column } from "../../page/ui/column.ts";
import { DataTable } from "../../page/ui/data-table.tsx";
import { downloadJson } from "../../page/ui/download.ts";
import { errorColumn, estimateColumn, formatOf, heldOutFact, measureFact } from "../../page/ui/estimates.tsx";
import { type Fact, Facts } from "../../page/ui/facts.tsx";
import { Folded } from "../../page/ui/folded.tsx";
import { Notice } from "../../page/ui/notice.tsx";
import { Table } from "../../page/ui/table.tsx";
import { asObject } from "../../store/csv.ts";
import { labelOf, RocFigure, SizeFigure, StripFigure } from "./figures.tsx";
import { geneColumns } from "./gene-columns.tsx";
import { panelsOverview } from "./overview.tsx";
import type { ShownPanels } from "./page.ts";
import { coefficientColumns, isWorthNaming } from "./readings.ts";

interface Props {
  opened: OpenedArray;
  shown: ShownPanels;
}

function Panels({ opened }: ViewProps): JSX.Element {
  const { panels: shown, array, figures } = opened;
  const told = array.outcome ? "outcome" : "classes";
  if (figures.verdict === "confounded") {
    return <Notice>There is no panel: its genes could be telling the batches apart, and not the {told}.</Notice>;
  }
  if (!shown) return <Notice>There is no panel: no gene goes with the {told}.</Notice>;
  const why = array.preselected
    ? "These genes were preselected on the labels, so nothing here can confirm them."
    : "Some genes always come out best, even in noise. Nothing confirms the ones that did here.";
  return (
    <Folded id="panels" isFolded={!isWorthNaming(opened)} why={why}>
      <ChosenPanel opened={opened} shown={shown} />
    </Folded>
  );
}

function ChosenPanel({ opened, shown }: Props): JSX.Element {
  const { array } = opened;
  const { params } = useRoute();
  const { panels, bySize, model } = shown;
  const [recommended] = panels;
  // At the recommended size, only the recommended panel's error allows for the choice of that size.
  const ofSize = Number(params.size) === recommended.genes.length ? recommended : bySize[Number(params.size) - 1];
  const panel = ofSize ?? panels[Number(params.panel) - 1] ?? recommended;
  const rank = panels.indexOf(panel) + 1;
  const size = count(panel.genes.length, "gene");
  const file = `${array.name}-panel-${rank || `of-${panel.genes.length}`}`;
  const title = [`The best panel of ${size}`, `The recommended panel: ${size}`][rank] ?? `Panel ${rank}: ${size}`;
  const { logOddsPerScore } = panel;
  // As in the export's panel.json: the file travels without the warning that this error is optimistic.
  const heldOut = array.preselected ? undefined : panel.heldOut;
  const sizeOf = (own: NamedPanel): string =>
    own.genes.length === recommended.genes.length ? "" : `${own.genes.length}`;
  return (
    <>
      <div class="toolbar">
        <h3>{title}</h3>
        <select
          aria-label="Panel size"
          value={rank > 1 ? "other" : sizeOf(panel)}
          onChange={({ currentTarget }) => setParams({ size: currentTarget.value, panel: undefined })}
        >
          {rank > 1 && <option value="other">Choose a size</option>}
          {bySize.map((own) => (
            <option key={own.genes.length} value={sizeOf(own)}>
              {count(own.genes.length, "gene")}
              {sizeOf(own) === "" && " (recommended)"}
            </option>
          ))}
        </select>
        <button
          type="button"
          onClick={() => downloadJson(`${file}.json`, { ...model, ...panel, logOddsPerScore, heldOut })}
        >
          Download panel.json
        </button>
      </div>
      <Facts facts={shown.measures?.map((own) => measureFact(own, panel.heldOut)) ?? performanceFacts(opened, panel)} />
      {rank === 0 && (
        <Notice tone="caution">
          If you pick a size because its error is the lowest, that error is a little too good. The recommended panel's
          error already allows for the choice of its size.
        </Notice>
      )}
      <DataTable
        id="panel"
        label="The panel's genes"
        file={file}
        pageSize={20}
        rows={panel.genes}
        columns={geneColumns(opened, shown, rank === 1)}
      />
      {(!array.outcome || array.outcome === "classes") && (
        <StripFigure opened={opened} shown={shown} panel={panel} file={file} />
      )}
      {recommended.heldOut && (
        <div class="pair">
          <SizeFigure opened={opened} shown={shown} chosen={rank > 1 ? undefined : panel.genes.length} />
          {!array.outcome && <RocFigure opened={opened} shown={shown} />}
        </div>
      )}
      {panels.length > 1 && <Alternatives opened={opened} shown={shown} />}
    </>
  );
}

function performanceFacts({ array }: OpenedArray, { heldOut }: NamedPanel): Fact[] {
  const { balancedError, sensitivity, specificity, auc } = heldOut ?? {};
  if (!balancedError || !sensitivity || !specificity || !auc) return [];
  const rights = [sensitivity, specificity].map((right, label) => ({
    label: `${array.classes[label].name} called right`,
    value: percent(oneDecimal(right.value)),
    detail: interval(right, whole),
    help: `The share of this class's held-out samples that were called as it: the ${["sensitivity", "specificity"][label]}.`,
  }));
  return [
    heldOutFact(balancedError),
    ...rights,
    { label: "AUC", value: twoDecimals(auc.value), detail: interval(auc, twoDecimals), help: TERMS.auc },
  ];
}

function Alternatives({ opened, shown: { panels } }: Props): JSX.Element {
  const headline = opened.figures.panel?.headline;
  const columns: Column<NamedPanel>[] = [
    {
      label: "Panel",
      help: "Press a panel to see it above.",
      value: (panel) => panels.indexOf(panel) + 1,
      cell(panel) {
        const rank = panels.indexOf(panel) + 1;
        const href = links.array(opened.array.name, { "panels-open": "yes", panel: String(rank), at: "panels" });
        return <a href={href}>{rank === 1 ? "1 (recommended)" : `Panel ${rank}`}</a>;
      },
    },
    headline
      ? estimateColumn(
          { label: `Held-out ${headline.title}${headline.isPercent ? " %" : ""}` },
          ({ heldOut }) => heldOut?.[headline.name],
          formatOf(headline),
        )
      : errorColumn({ label: "Held-out error %", help: TERMS.heldOut }, ({ heldOut }) => heldOut?.balancedError),
    {
      label: "Genes",
      wraps: true,
      value: ({ genes }) => genes.length,
      cell: ({ genes, heldOut }) =>
        heldOut && !beatsChance({ heldOut, headline }) ? (
          <span class="quiet">Not clearly better than guessing</span>
        ) : (
          <GeneList genes={genes.map(labelOf)} />
        ),
    },
  ];
  return (
    <>
      <h3>Alternatives</h3>
      <p class="lead">Each shares no gene with those above it. If they do about as well, no one gene is essential.</p>
      <Table label="Panels" columns={columns} rows={panels} />
    </>
  );
}

/** The recommended panel, under the names of panels.csv. */
function panelSheet({ panels, genes, folds, isLog2, model: { outcome, classes } }: ShownPanels): Sheets[string] {
  const change = isLog2 ? "log2_fold_change" : "difference";
  const effect = outcome === "survival" ? "hazard_ratio" : outcome === "number" ? "change_per_unit" : change;
  return panels[0].genes.map((own) => {
    const { gene, symbol, position = 0 } = own;
    const { logFoldChange, marks, q, foldsChosen } = genes[position];
    return {
      position,
      gene: gene.replace(/#\d+$/, ""),
      symbol,
      sets_apart: classes[marks ?? -1],
      [effect]: logFoldChange,
      q,
      folds_chosen: foldsChosen,
      folds,
      ...asObject(coefficientColumns(outcome, classes), { own }),
    };
  });
}

export const panelsView: StepView = {
  ...panelsOverview,
  id: "panels",
  title: "Panel",
  step: "panels",
  isAnswer: true,
  Content: Panels,
  supplement: ({ panels: shown }) => ({ Panels: shown ? panelSheet(shown) : [] }),
};
