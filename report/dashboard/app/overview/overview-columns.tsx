import type { ComponentChildren } from "preact";
import type { Principle } from "../../../../discriminant/validation/design-principles.ts";
import { headlineErrors } from "../../../../steps/panels/readings.ts";
import type { Overview, ShownArray } from "../../payloads.ts";
import { bounds, errorRate, oneDecimal, probability, setName, shorten, upToOneDecimal, whole } from "../format.ts";
import { links } from "../route.ts";
import { TERMS } from "../terms.ts";
import type { Column } from "../ui/column.ts";
import { ErrorMeter } from "../ui/error-meter.tsx";
import { ANALYSIS_COLUMNS } from "./analysis-columns.ts";
import { Badge } from "./badge.tsx";
import type { GeneHit } from "./gene-finder.ts";
import { classesOf, isScreening, STANDINGS, standingOf } from "./standing.ts";

type ArrayColumn = Column<ShownArray>;

/** About two lines of the cell. */
const PANEL_CHARACTERS = 28;
const WARNINGS: Record<Principle["principle"], string> = {
  "enough samples": "few samples",
  "similar class sizes": "unbalanced",
  "normal control": "no control",
  "atypical samples": "atypical",
};

/** A column of summary.csv, so that the page and the file can't differ. */
const summary = (key: string, label: string, help: string, format?: ArrayColumn["format"]): ArrayColumn => ({
  key,
  label,
  help,
  format,
  value: ({ summary }) => summary[key],
});

const twoLines = (first: ComponentChildren, second: ComponentChildren): ComponentChildren => (
  <>
    {first}
    <small>{second}</small>
  </>
);

const ARRAY: ArrayColumn = {
  ...summary("array", "Array", TERMS.array),
  wraps: true,
  cell: (state) => <a href={links.array(state.name)}>{twoLines(<b>{state.dataset}</b>, classesOf(state))}</a>,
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

const STATUS = summary("status", "Status", "Whether the array is done.");

const HELD_OUT: ArrayColumn = {
  ...summary("holdout_balanced_error", "Held-out error %", TERMS.heldOut, oneDecimal),
  cell({ figures }) {
    const error = headlineErrors(figures)?.balancedError;
    return (
      error && (
        <div class="metered">
          <span>{twoLines(oneDecimal(error.value), `${whole(error.lower)}–${whole(error.upper)}`)}</span>
          <ErrorMeter {...error} />
        </div>
      )
    );
  },
};

const PANEL: ArrayColumn = {
  label: "Best panel",
  help: `${TERMS.panel} Without a signal, its genes mean little.`,
  wraps: true,
  value: ({ figures }) => (figures?.panel ?? figures?.bestPanel)?.genes.join(", "),
  cell({ name, figures }) {
    const panel = figures?.panel ?? figures?.bestPanel;
    if (!panel) return undefined;
    const names = panel.genes.map((gene) => shorten(gene, PANEL_CHARACTERS / 2 + 2));
    const genes = names.filter((_, index) => names.slice(0, index + 1).join(", ").length <= PANEL_CHARACTERS);
    const more = names.length - genes.length;
    return (
      <a
        href={figures?.bestPanel ? links.set(name, figures.bestPanel) : links.array(name)}
        title={panel.genes.join(", ")}
        class={figures?.verdict === "signal" ? undefined : "quiet"}
      >
        {genes.join(", ")}
        {more > 0 && `\u00a0+${more}`}
      </a>
    );
  },
};

const LSD: ArrayColumn = {
  ...summary("lsd", "LSD", TERMS.lsd),
  cell: ({ figures = {} }) => (figures.lsd ? "yes" : twoLines("no", `MNM ${bounds(figures.mnmLower, figures.mnm)}`)),
};

const DESIGN: ArrayColumn = {
  label: "Design warnings",
  help: TERMS.design,
  value: ({ figures }) => figures?.designWarnings?.length,
  cell: ({ figures }) =>
    figures?.designWarnings?.map((principle) => <small key={principle}>{WARNINGS[principle]}</small>) ?? [],
};

function withNote(column: ArrayColumn, note: (state: ShownArray) => string | false | undefined): ArrayColumn {
  const cell = (state: ShownArray): ComponentChildren => twoLines(whole(column.value(state) as number), note(state));
  return { ...column, cell };
}

const capped = (estimate?: number): string | false => estimate !== undefined && `of about ${whole(estimate)}`;
const used = ({ array }: ShownArray): string | undefined =>
  array && array.geneCount < array.inputGenes ? `${whole(array.geneCount)} used` : undefined;

function geneColumn(hits: Map<string, GeneHit[]>): ArrayColumn {
  return {
    label: "Gene found in",
    help: "The first SM and BGS that hold the gene. Most genes end up in some set: only the early sets are telling.",
    value: ({ name }) => hits.get(name)?.[0].set,
    cell({ name }) {
      const own = hits.get(name);
      const sets = own?.map((hit) => (
        <a key={hit.kind} href={links.set(name, hit)} class="spaced">
          {setName(hit)}
        </a>
      ));
      return own && twoLines(sets, [...new Set(own.map((hit) => hit.name))].join(", "));
    },
  };
}

/** The columns that say which array a row is, and those of the steps that ran. */
export function overviewColumns(
  overview: Overview,
  hits?: Map<string, GeneHit[]>,
): { naming: ArrayColumn[]; results: ArrayColumn[] } {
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
  const results = [
    hits && hits.size > 0 && geneColumn(hits),
    ran("holdout") && HELD_OUT,
    ran("chance") && summary("chance_q", "q", TERMS.q, probability),
    ran("panels") && PANEL,
    ran("cv", "sm") && [summary("lsd1", "LSD1", TERMS.lsd1, whole), chance("lsd1_chance")],
    ran("cv", "bgs") && [summary("lsd2", "LSD2", TERMS.lsd2, whole), chance("lsd2_chance")],
    ran("cv") && summary("min_m2", "MinM2 %", TERMS.minM2, errorRate),
    ran("lsd") && LSD,
    ran("sm") && withNote(summary("sms", "SMs", TERMS.sms, whole), ({ figures }) => capped(figures?.smsEstimated)),
    ran("bgs") && withNote(summary("bgss", "BGSs", TERMS.bgss, whole), ({ figures }) => capped(figures?.bgssEstimated)),
    withNote(summary("genes", isScreen ? "Genes" : "Variables", TERMS.genes, whole), used),
    ...ANALYSIS_COLUMNS.map(ifAny),
    ran("design") && DESIGN,
  ];
  const present = (columns: (ArrayColumn | ArrayColumn[] | false | undefined)[]): ArrayColumn[] =>
    columns.flatMap((column) => column || []);
  return { naming: present([ARRAY, ifAny(TISSUE), isScreen ? VERDICT : STATUS]), results: present(results) };
}
