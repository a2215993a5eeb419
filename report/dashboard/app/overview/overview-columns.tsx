import { whole } from "../../../../page/format.ts";
import { type ArrayColumn, summaryColumn, withNote } from "../../../../page/overview-part.ts";
import { EARLY_SETS, type Overview, type ShownArray } from "../../../../page/payloads.ts";
import { links } from "../../../../page/route.ts";
import { classesOf, STANDINGS, standingOf } from "../../../../page/standing.ts";
import { TERMS } from "../../../../page/terms.ts";
import { Badge } from "../../../../page/ui/badge.tsx";
import { Breakable, twoLines } from "../../../../page/ui/cells.tsx";
import { isScreening } from "../../../../steps/screening.ts";
import { VIEWS } from "../../../../steps/views.ts";
import { type FoundGene, rankIn } from "../gene/gene-finder.ts";
import { Places } from "../gene/parts.tsx";

export const ARRAY_COLUMN: ArrayColumn = {
  ...summaryColumn("array", "Array", TERMS.array),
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

export const VERDICT_COLUMN: ArrayColumn = {
  label: "Verdict",
  help: TERMS.verdict,
  value: (state) => STANDINGS.indexOf(standingOf(state)),
  cell: (state) => twoLines(<Badge standing={standingOf(state)} />, state.array?.preselected && "preselected"),
};

const STATUS: ArrayColumn = { label: "Status", help: "Whether the array is done.", value: ({ status }) => status };

function warningsOf({ figures = {} }: ShownArray): string[] {
  return VIEWS.flatMap(({ warnings }) => warnings?.(figures) ?? []).filter((warning) => warning !== false);
}

const WATCH: ArrayColumn = {
  label: "Watch for",
  help: TERMS.warnings,
  wraps: true,
  value: (state) => warningsOf(state).length || undefined,
  cell: (state) => <small>{warningsOf(state).join(" · ")}</small>,
};

const used = ({ array }: ShownArray): string | undefined =>
  array && array.geneCount < array.inputGenes ? `${whole(array.geneCount)} used` : undefined;

function geneColumn(genes: FoundGene[]): ArrayColumn {
  return {
    label: "Gene found in",
    help: `The panel that holds the gene (1 is the recommended one), and its SM and BGS if they are among the first ${EARLY_SETS}.`,
    wraps: true,
    value: (state) => Math.min(...genes.map((gene) => rankIn(state, gene))),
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

/** `answers` are known before an array ends, and `further` ones are shown on request. A sought gene displaces the results. */
export function overviewColumns(
  overview: Overview,
  genes: FoundGene[],
): Record<"naming" | "answers" | "results" | "further", ArrayColumn[]> {
  const { arrays, options } = overview;
  const isScreen = isScreening(overview);
  const ran = (...steps: string[]): boolean => steps.every((step) => options.steps.includes(step));
  const ofSteps = VIEWS.flatMap(({ columns }) => columns?.(ran, arrays) ?? []);
  const at = (place: "answers" | "counts" | "results" | "details"): ArrayColumn[] =>
    ofSteps.flatMap((own) => own[place] ?? []).filter((column) => column !== false);
  const hasValues = (column: ArrayColumn): boolean => arrays.some((state) => column.value(state) !== undefined);
  // The counts are no evidence, so they are what a narrow window hides.
  const results = [...[...at("results"), WATCH].filter(hasValues), ...at("counts")];
  const size = withNote(summaryColumn("genes", isScreen ? "Genes" : "Variables", TERMS.genes, whole), (_, state) =>
    used(state),
  );
  const all = [...results, ...at("details"), size, ...[TISSUE].filter(hasValues)];
  const isBrief = results.length > 0 && ofSteps.some(({ hidesDetails }) => hidesDetails);
  const shown = genes.length > 0 ? [] : isBrief ? results : all;
  return {
    naming: [ARRAY_COLUMN, isScreen ? VERDICT_COLUMN : STATUS],
    answers: [...(genes.length > 0 ? [geneColumn(genes)] : []), ...at("answers")],
    results: shown,
    further: all.slice(shown.length),
  };
}
