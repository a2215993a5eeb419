import { headlineOf } from "../../methods/outcomes/measures.ts";
import { measured } from "../../page/format.ts";
import type { ArrayColumn, OverviewPart } from "../../page/overview-part.ts";
import type { ShownArray } from "../../page/payloads.ts";
import { isMisleading } from "../../page/standing.ts";
import { TERMS } from "../../page/terms.ts";
import { GeneList, twoLines } from "../../page/ui/cells.tsx";
import { errorColumn, heldOutFact, measureFact } from "../../page/ui/estimates.tsx";
import { isWorthNaming } from "./readings.ts";

const GENES_SHOWN = 10;

const HELD_OUT: ArrayColumn = errorColumn(
  { label: "Held-out error %", key: "holdout_balanced_error", help: TERMS.heldOut },
  ({ array, figures }) => (array?.outcome ? undefined : figures?.panel?.heldOut?.balancedError),
);

/** Of any outcome but two classes. */
const HEADLINE: ArrayColumn = {
  label: "Held-out performance",
  help: "For survival, a number or several classes: how well the panel predicts samples that it was chosen without, with the 95% interval.",
  value({ figures }) {
    const headline = figures?.panel?.headline && headlineOf(figures.panel);
    return headline && `${headline.title} ${measured(headline, headline)}`;
  },
  cell({ figures }) {
    const headline = figures?.panel?.headline && headlineOf(figures.panel);
    return headline && twoLines(measured(headline, headline), headline.title);
  },
};

const panelOf = ({ figures }: ShownArray): string[] => figures?.panel?.genes ?? [];

const PANEL: ArrayColumn = {
  label: "Panel",
  help: TERMS.panel,
  wraps: true,
  value: (state) => (isWorthNaming(state) ? panelOf(state).join(", ") : undefined),
  cell(state) {
    if (isMisleading(state)) return <span class="quiet">Take no gene</span>;
    if (panelOf(state).length === 0) return undefined;
    if (isWorthNaming(state)) return <GeneList genes={panelOf(state)} most={GENES_SHOWN} />;
    return <span class="quiet">Not confirmed</span>;
  },
};

export const panelsOverview: OverviewPart = {
  columns(ran, arrays) {
    const has = (twoClasses: boolean): boolean => arrays.some(({ array }) => array && !array.outcome === twoClasses);
    return {
      answers: [
        ran("panels") && PANEL,
        (ran("panels") || ran("holdout")) && has(true) && HELD_OUT,
        has(false) && HEADLINE,
      ],
      hidesDetails: ran("panels"),
    };
  },
  facts: ({ figures: { panel } }) => [
    panel?.headline ? measureFact(panel.headline, panel.heldOut) : heldOutFact(panel?.heldOut?.balancedError),
  ],
};
