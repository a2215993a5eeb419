import { group } from "d3-array";
import type { FoundRow } from "../catalog/find/finding.ts";
import { countSeries, tally } from "../catalog/find/tally.ts";
import { count } from "../catalog/wording.ts";
import type { Listing } from "../page/payloads.ts";
import { type Columns, csvIfAny, type Files } from "../store/csv.ts";
import type { RunState } from "./run-state.ts";

type Run = Pick<RunState, "manifest" | "arrays">;
type Row = FoundRow & { question: string };

const BY_RULES =
  "Rules proposed each series' cases and controls from its annotations, and no person reviewed them before the analysis.";

/** What each search found. A series that was proposed stays so only if the run could use it. */
function foundSeries({ manifest, arrays }: Run): Row[] {
  const byDataset = group(arrays, ({ dataset }) => dataset);
  const bySeries = group(arrays, ({ dataset }) => dataset.replace(/-GPL\d+$/, ""));
  return (manifest.searches ?? []).flatMap(({ question, series }) =>
    series.map((found): Row => {
      const row = { ...found, question };
      if (found.dataset === undefined) return row;
      // A series that has gained a platform since its head was read gives a dataset for each.
      const own = byDataset.get(found.dataset) ?? bySeries.get(found.dataset);
      if (!own)
        return { ...row, status: "none", cause: "removed from the store", why: "It was removed from the store." };
      const { error = "" } = own[0];
      return own.every(({ status }) => status === "failed")
        ? { ...row, status: "none", cause: "could not be analysed", why: `It could not be analysed: ${error}` }
        : row;
    }),
  );
}

const USE = { proposed: "used", unsure: "unsure", none: "left out" };

const COLUMNS = {
  question: ({ question }) => question,
  accession: ({ accession }) => accession,
  platform: ({ platform }) => platform,
  title: ({ title }) => title,
  status: ({ status }) => USE[status],
  cause: ({ cause }) => cause,
  why: ({ why }) => why,
  dataset: ({ dataset }) => dataset,
  contrast: ({ contrast }) => contrast,
  label: ({ label }) => label,
  cases: ({ cases }) => cases.join(" | "),
  controls: ({ controls }) => controls.join(" | "),
} satisfies Columns<Row>;

export const seriesFile = (run: Run): Files => csvIfAny("series.csv", foundSeries(run), COLUMNS);

function usedOf(rows: Row[]): string {
  const { proposed, total } = tally(rows);
  return `${count(proposed.length)} of the ${countSeries(total)} found in GEO ${proposed.length === 1 ? "is" : "are"} used.`;
}

/** For the overview, with the series that were used first. */
export function seriesListing(run: Run): Listing[] {
  const rows = foundSeries(run);
  if (rows.length === 0) return [];
  const shown = {
    Series: COLUMNS.accession,
    Status: COLUMNS.status,
    Title: COLUMNS.title,
    Contrast: COLUMNS.contrast,
    Cases: COLUMNS.cases,
    Controls: COLUMNS.controls,
    Why: COLUMNS.why,
  };
  const inOrder = Object.keys(USE).flatMap((status) => rows.filter((row) => row.status === status));
  return [
    {
      id: "series",
      title: "The series found in GEO",
      lead: `${BY_RULES} Check those that were used before you rely on the results.`,
      caution: `${usedOf(rows)} ${BY_RULES}`,
      columns: Object.keys(shown).map((label) => ({ label })),
      rows: inOrder.map((row) => Object.values(shown).map((cell) => cell(row))),
    },
  ];
}

/** A paragraph of the Methods text for each search. */
export function searchParagraphs(run: Run): string[] {
  const rows = foundSeries(run);
  return (run.manifest.searches ?? []).map(({ question, term, searched }) => {
    const { proposed, unsure, skipped, total } = tally(rows.filter((row) => row.question === question));
    const named = (accessions: string[]): string => `${count(accessions.length)} (${accessions.join(", ")})`;
    const leftOut = [...(unsure.length > 0 ? [["the rules were unsure", unsure] as const] : []), ...skipped];
    return [
      `On ${searched.slice(0, 10)} we searched GEO for ${term}, and found ${countSeries(total)}.`,
      BY_RULES,
      "Only bulk expression was taken, tissues were kept apart, and a sample in several series was counted once.",
      proposed.length > 0 ? `We used ${named(proposed)}.` : "We used none.",
      ...leftOut.map(([cause, accessions]) => `Left out, ${cause}: ${named(accessions)}.`),
    ].join(" ");
  });
}

/** For the terminal, under the results. */
export function searchNote(run: Run): string | undefined {
  if (!run.manifest.searches) return undefined;
  return `${usedOf(foundSeries(run))} ${BY_RULES} series.csv lists all, with the reasons.`;
}
