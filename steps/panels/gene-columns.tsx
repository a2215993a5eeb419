import type { JSX } from "preact";
import type { NamedPanel } from "../../methods/panels/model.ts";
import { isDirectionKnown } from "../../methods/preparation/assay.ts";
import { SIGNIFICANCE } from "../../methods/verdict/criteria.ts";
import { foldChange, probability, significant, twoDecimals, whole } from "../../page/format.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import { TERMS } from "../../page/terms.ts";
import { GeneLink, GeneList, twoLines } from "../../page/ui/cells.tsx";
import type { Column, Optional } from "../../page/ui/column.ts";
import { labelOf } from "./figures.tsx";
import type { ShownGene, ShownPanels } from "./page.ts";
import { asReported, coefficientColumns } from "./readings.ts";

type PanelGene = NamedPanel["genes"][number];

export function geneColumns(
  opened: OpenedArray,
  shown: ShownPanels,
  isRecommended: boolean,
): Optional<Column<PanelGene>>[] {
  const { genes, folds } = shown;
  const of = ({ position = 0 }: PanelGene): ShownGene => genes[position];
  const coefficients = Object.entries(coefficientColumns(opened.array.outcome, shown.model.classes));
  return [
    {
      label: "Gene",
      key: "symbol",
      help: "Press a gene to see it in every array. They are listed in the order in which they were chosen.",
      value: labelOf,
      alsoSaved: {
        gene: ({ position = 0 }) => opened.ids[position - 1],
        position: ({ position }) => position,
        description: (own) => of(own).description,
      },
      cell: (own) =>
        twoLines(
          <b>
            <GeneLink name={labelOf(own)} />
          </b>,
          [own.symbol && own.symbol !== own.gene && own.gene, of(own).description].filter(Boolean).join(" · "),
        ),
    },
    ...effectColumns(opened, shown, of),
    { label: "q", help: TERMS.geneQ, value: (own) => of(own).q, format: probability },
    Object.values(genes).some(({ gaps }) => gaps) && {
      label: "Gaps",
      help: "Samples without a value. Their gaps were filled, from the training samples alone.",
      value: (own) => of(own).gaps?.gaps ?? 0,
      format: whole,
      cell: (own) => twoLines(of(own).gaps?.gaps ?? 0, (of(own).gaps?.q ?? 1) <= SIGNIFICANCE && "go with the class"),
    },
    isRecommended &&
      folds > 0 && {
        label: "Chosen again",
        key: "folds_chosen",
        help: "How often it was in the panel when that was chosen anew without some samples. A gene with good stand-ins is chosen less often.",
        value: (own) => of(own).foldsChosen,
        format: (chosen) => `${chosen} of ${folds}`,
      },
    {
      label: "Stand-ins",
      help: "Genes that rise and fall with it, and could take its place if it can't be measured.",
      wraps: true,
      value: ({ standIns }) => standIns.map(labelOf).join("; ") || undefined,
      alsoSaved: Object.fromEntries(coefficients.map(([name, cell]) => [name, (own) => cell({ own })])),
      cell: ({ standIns }) => (standIns.length > 0 ? <GeneList genes={standIns.map(labelOf)} /> : undefined),
    },
  ];
}

function effectColumns(
  { array }: OpenedArray,
  { isLog2 }: ShownPanels,
  of: (own: PanelGene) => ShownGene,
): Column<PanelGene>[] {
  const value = (own: PanelGene): number => of(own).logFoldChange;
  if (array.outcome === "survival") {
    const help = "Of this gene by itself, for each standard deviation. Above 1, more of it means a higher risk.";
    return [{ label: "Hazard ratio", help, value, format: twoDecimals }];
  }
  if (array.outcome === "number") {
    const help = `How much the gene's logarithm rises for each unit of ${array.classes[0].name}.`;
    return [{ label: "Change per unit", help, value, format: significant }];
  }
  const change: Column<PanelGene> = {
    label: isLog2 ? "Fold change" : "Difference",
    key: isLog2 ? "log2_fold_change" : "difference",
    help: isLog2 ? TERMS.foldChange : "Between the classes' means, in the table's units.",
    value: (own) => of(own).logFoldChange,
    sortsBySize: true,
    format: twoDecimals,
    cell: (own) => (isLog2 ? foldChange : significant)(Math.abs(of(own).logFoldChange)),
  };
  if (array.outcome) {
    const nameOf = (own: PanelGene): string => array.classes[of(own).marks ?? 0].name;
    const cell = (own: PanelGene): JSX.Element =>
      twoLines(nameOf(own), value(own) > 0 ? "higher than the rest" : "lower than the rest");
    return [{ label: "Sets apart", value: nameOf, cell }, change];
  }
  const higherIn = (own: PanelGene, sign = 1): string => array.classes[sign * of(own).logFoldChange > 0 ? 0 : 1].name;
  return [
    {
      label: isDirectionKnown(array.assay) ? "Higher in" : "Higher value in",
      value: (own) => higherIn(own),
      cell: (own) => twoLines(higherIn(own), of(own).isReversed && `in the file: ${higherIn(own, -1)}`),
    },
    change,
    {
      label: "AUC alone",
      help: `Of this gene by itself, on all samples. ${TERMS.auc}`,
      value: (own) => asReported(Math.max(of(own).auc ?? 0, 1 - (of(own).auc ?? 0))),
      format: twoDecimals,
    },
  ];
}
