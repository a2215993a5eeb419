import type { ComponentChildren } from "preact";
import type { Principle } from "../../../../discriminant/design-principles.ts";
import {
  bounds,
  errorRate,
  heldOutInterval,
  oneDecimal,
  probability,
  upToOneDecimal,
  whole,
} from "../../../../page/format.ts";
import { EARLY_SETS, type Overview, type ShownArray } from "../../../../page/payloads.ts";
import { links } from "../../../../page/route.ts";
import { classesOf, isMisleading, isScreening, STANDINGS, standingOf } from "../../../../page/standing.ts";
import { TERMS } from "../../../../page/terms.ts";
import { Badge } from "../../../../page/ui/badge.tsx";
import { Breakable, GeneList, MeteredError, twoLines } from "../../../../page/ui/cells.tsx";
import type { Column } from "../../../../page/ui/column.ts";
import { isWorthNaming } from "../../../../steps/panels/readings.ts";
import { type FoundGene, rankOf } from "../gene/gene-finder.ts";
import { Places } from "../gene/parts.tsx";
import { ANALYSIS_COLUMNS } from "./analysis-columns.ts";

type ArrayColumn = Column<ShownArray>;

const GENES_SHOWN = 10;
const WARNINGS: Record<Principle["principle"], string> = {
  "enough samples": "few samples",
  "similar class sizes": "unequal classes",
  "normal control": "no control",
  "atypical samples": "atypical samples",
};

/** A column of summary.csv, so that the page and the file can't differ. */
const summary = (key: string, label: string, help: string, format?: ArrayColumn["format"]): ArrayColumn => ({
  key,
  label,
  help,
  format,
  value: ({ summary }) => summary[key],
});

export const ARRAY_COLUMN: ArrayColumn = {
  ...summary("array", "Array", TERMS.array),
  wraps: true,
  cell: (state) => (
    <a href={links.array(state.name)}>{twoLines(<Breakable name={state.dataset} />, classesOf(state))}</a>
  ),
};

const TISSUE: ArrayColumn = {
  label: "Tissue",
  help: "The tissue and GEO accession that the catalog gives.",
  value: ({ array }) => array?.tissue ?? array?.accession,
  cell: ({ array }) => twoLines(array?.tissue, array?.accession),
};

const VERDICT: ArrayColumn = {
  label: "Verdict",
  help: TERMS.verdict,
  value: (state) => STANDINGS.indexOf(standingOf(state)),
  cell: (state) => twoLines(<Badge standing={standingOf(state)} />, state.array?.preselected && "preselected"),
};

const STATUS: ArrayColumn = { label: "Status", help: "Whether the array is done.", value: ({ status }) => status };

const HELD_OUT: ArrayColumn = {
  ...summary("holdout_balanced_error", "Held-out error %", TERMS.heldOut, oneDecimal),
  cell({ figures }) {
    const error = figures?.panel?.heldOut?.balancedError;
    return error && <MeteredError error={error} limits={heldOutInterval(error)} />;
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

const LSD: ArrayColumn = {
  ...summary("lsd", "LSD", TERMS.lsd),
  cell({ figures = {} }) {
    if (figures.lsd === undefined) return figures.undecided && "undecided";
    return figures.lsd
      ? "yes"
      : twoLines("no", figures.mnm !== undefined && `MNM ${bounds(figures.mnmLower, figures.mnm)}`);
  },
};

/** From here the batches take a good part of the samples out of the comparison. */
const NOTABLE_OVERLAP_PERCENT = 25;

function warningsOf({ figures = {} }: ShownArray): string[] {
  return [
    (figures.batchOverlap ?? 0) >= NOTABLE_OVERLAP_PERCENT && "batches",
    Boolean(figures.copyGroups) && "copies",
    Boolean(figures.goesWithClass?.length) && `differ in ${figures.goesWithClass?.slice(0, 2).join(", ")}`,
    ...(figures.designWarnings?.map((principle) => WARNINGS[principle]) ?? []),
  ].filter((warning) => warning !== false);
}

const WATCH: ArrayColumn = {
  label: "Watch for",
  help: TERMS.warnings,
  wraps: true,
  value: (state) => warningsOf(state).length || undefined,
  cell: (state) => <small>{warningsOf(state).join(" · ")}</small>,
};

function withNote(column: ArrayColumn, note: (state: ShownArray) => string | false | undefined): ArrayColumn {
  const cell = (state: ShownArray): ComponentChildren => twoLines(whole(column.value(state) as number), note(state));
  return { ...column, cell };
}

const capped = (estimate?: number): string | false => estimate !== undefined && `of about ${whole(estimate)}`;
/** A count from a split that was cut short is no total. */
const among = (sets?: number, estimate?: number): string | false => estimate !== undefined && `of ${whole(sets)}`;
const used = ({ array }: ShownArray): string | undefined =>
  array && array.geneCount < array.inputGenes ? `${whole(array.geneCount)} used` : undefined;

function geneColumn(genes: FoundGene[]): ArrayColumn {
  return {
    label: "Gene found in",
    help: `The panel that holds the gene (1 is the recommended one), and its SM and BGS if they are among the first ${EARLY_SETS}.`,
    wraps: true,
    value: ({ name }) => Math.min(...genes.map(({ places }) => rankOf(places.get(name)))),
    cell: (state) =>
      genes.map(({ name, places, cutFrom }) => {
        const place = places.get(state.name);
        const absence = cutFrom.includes(state.name) ? "cut off by --genes" : "not measured";
        return (
          <div key={name}>
            {genes.length > 1 && `${name}: `}
            {place ? <Places state={state} gene={name} place={place} /> : <span class="quiet">{absence}</span>}
          </div>
        );
      }),
  };
}

/**
 * The columns of the steps that ran. `answers` are known before an array ends. `further` ones are shown on request,
 * unless the run has no panels; a sought gene needs the room of all results.
 */
export function overviewColumns(
  overview: Overview,
  genes: FoundGene[],
): Record<"naming" | "answers" | "results" | "further", ArrayColumn[]> {
  const { arrays, options } = overview;
  const isScreen = isScreening(overview);
  const ran = (...steps: string[]): boolean => steps.every((step) => options.steps.includes(step));
  const ifAny = (column: ArrayColumn): ArrayColumn | false =>
    arrays.some((state) => column.value(state) !== undefined) && column;
  const chance = (key: string): ArrayColumn => ({
    ...summary(key, "by chance", TERMS.chance, upToOneDecimal),
    isCompanion: true,
    ...(!ran("chance") && { cell: () => "not run" }),
  });
  const present = (columns: (ArrayColumn | ArrayColumn[] | false)[]): ArrayColumn[] =>
    columns.flatMap((column) => column || []);
  const details = present([
    ran("cv") && summary("min_m2", "MinM2 %", TERMS.minM2, errorRate),
    ran("lsd") && LSD,
    ran("sm") && withNote(summary("sms", "SMs", TERMS.sms, whole), ({ figures }) => capped(figures?.smsEstimated)),
    ran("bgs") && withNote(summary("bgss", "BGSs", TERMS.bgss, whole), ({ figures }) => capped(figures?.bgssEstimated)),
    withNote(summary("genes", isScreen ? "Genes" : "Variables", TERMS.genes, whole), used),
    ifAny(TISSUE),
  ]);
  const results = present([
    ran("cv", "sm") && [
      withNote(summary("lsd1", "LSD1", TERMS.lsd1, whole), ({ figures }) => among(figures?.sms, figures?.smsEstimated)),
      chance("lsd1_chance"),
    ],
    ran("cv", "bgs") && [
      withNote(summary("lsd2", "LSD2", TERMS.lsd2, whole), ({ figures }) =>
        among(figures?.bgss, figures?.bgssEstimated),
      ),
      chance("lsd2_chance"),
    ],
    ...ANALYSIS_COLUMNS.map(ifAny),
    ifAny(WATCH),
  ]);
  const shown = genes.length > 0 ? [] : ran("panels") && results.length > 0 ? results : [...results, ...details];
  return {
    naming: [ARRAY_COLUMN, isScreen ? VERDICT : STATUS],
    answers: present([
      genes.length > 0 && geneColumn(genes),
      ran("panels") && PANEL,
      (ran("panels") || ran("holdout")) && HELD_OUT,
      ran("chance") && summary("chance_q", "q", TERMS.q, probability),
    ]),
    results: shown,
    further: [...results, ...details].filter((column) => !shown.includes(column)),
  };
}
