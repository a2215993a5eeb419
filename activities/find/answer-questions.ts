import { type NamedEntry, withNames } from "../../catalog/expand-sources.ts";
import type { Search } from "../../catalog/find/finding.ts";
import { describeTally } from "../../catalog/find/tally.ts";
import { InputError } from "../../catalog/input-error.ts";
import { isQuestion, questionOf } from "../../catalog/sources/question.ts";
import { list, quote } from "../../catalog/wording.ts";
import type { Store } from "../../store/store.ts";
import { findInGeo } from "./find-series.ts";
import { type Watcher, withFinder } from "./finder.ts";

/** The settings that mean the same for any series. The others name a table's own columns, samples or scale. */
const FOR_ANY_SERIES = /^(impute|knownGenes|signatures|refresh|cohort\w*)$/;
const FOR_THE_SEARCH = /^(source|name|organism|minSamples)$/;

/** Puts the proposed series in the place of each `find:QUESTION`. */
export async function answerQuestions(
  given: NamedEntry[],
  store: Store,
  watcher: Watcher,
): Promise<{ entries: NamedEntry[]; searches?: Search[] }> {
  if (!given.some(isQuestion)) return { entries: given };
  const entries = given.filter((entry) => !isQuestion(entry));
  const searches: Search[] = [];
  for (const entry of given.filter(isQuestion)) {
    const settings = Object.fromEntries(Object.entries(entry).filter(([field]) => FOR_ANY_SERIES.test(field)));
    const unused = Object.keys(entry).filter((field) => !(field in settings || FOR_THE_SEARCH.test(field)));
    if (unused.length > 0) watcher.notice(`Not applied to the series of ${entry.source}: ${list(unused, String)}.`);
    const search = await withFinder(store, watcher, entry, (finder) =>
      findInGeo(questionOf(entry.source), entry, finder),
    );
    const series = search.series.map((finding) => {
      if (finding.status !== "proposed" || !finding.entry) return finding;
      // Two questions, or a question and the user, may name one series.
      const isTaken = entries.some(({ name }) => name.toLowerCase() === finding.entry?.name.toLowerCase());
      const name = isTaken ? `${finding.entry.name}-${entry.name}` : finding.entry.name;
      entries.push({ ...settings, ...finding.entry, name, accession: finding.accession });
      return { ...finding, dataset: name };
    });
    searches.push({ ...search, series });
    watcher.notice(`${quote(search.question)} in GEO, ${describeTally(series).join("\n")}`);
  }
  if (entries.length === 0) {
    throw new InputError("No series can be labelled beyond doubt. `matryoshka find` lists each one, with the reason.");
  }
  return { entries: withNames(entries), searches };
}
