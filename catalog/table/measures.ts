import { InputError } from "../input-error.ts";
import { list, quote } from "../wording.ts";
import { nameKey } from "./column-names.ts";
import type { Column } from "./table.ts";

/** Where a table has several measures of each sample, the first of these is taken. */
const MEASURES = [
  "(max ?)?lfq( intensity)?",
  "reporter intensity corrected",
  "normali[sz]ed abundances?|abundances? normali[sz]ed",
  "avg beta|beta values?",
  "(raw|read|expected) ?counts?|num ?reads",
  "(?<!(ms|spectral|peptides?|intensity|abundances?|norm\\w*) )counts?",
  "tpm",
  "cpm",
  "[fr]pkm",
  "scaled estimate",
  "(?<!(unique|total) )intensity|abundances?|quantity|(avg |chp|[gr]processed)?signal",
  "(?<![pq] )value|log ?2? ?ratio",
].map((words) => new RegExp(`(?<=^| )(${words})(?= |$)`));
/** What else is told of each sample. */
const BESIDE = /\b(peptides?|counts?|coverage|ibaq|identification|intensity|flags?|call|detection|length)\b/;

const MOST_WORDS = 30;

const wordsOf = (name: string): string => nameKey(name.replace(/[^\p{L}\d]+/gu, " "));

/**
 * The samples' columns, if each sample has several: those of one measure, provided that other columns name the same
 * samples. A column that `isSample` is never another measure, so that "signal 1" can stand beside "sham 1".
 */
export function columnsOfMeasure(
  columns: Column[],
  isSample: (column: Column) => boolean,
  named?: string,
): Column[] | undefined {
  const words = new Map(columns.map((column) => [column, wordsOf(column.name)]));
  const having = (measure: RegExp): Map<Column, string> =>
    new Map(
      [...words].flatMap(([column, text]) => {
        const sample = measure.test(text) ? wordsOf(text.replace(measure, "")) : "";
        return sample ? [[column, sample]] : [];
      }),
    );
  if (named !== undefined) {
    const own = [`^${wordsOf(named)} `, ` ${wordsOf(named)}$`, ` ${wordsOf(named)} `]
      .map((place) => having(new RegExp(place)))
      .find(({ size }) => size > 1);
    if (own) return [...own.keys()];
    throw new InputError(
      `no columns hold ${quote(named)} (--measure). They are ${list(columns.map(({ name }) => name))}.`,
    );
  }
  for (const own of MEASURES.map(having).filter(({ size }) => size > 1)) {
    const others = [...words].filter(([column]) => !own.has(column));
    if (others.some(([column]) => isSample(column))) continue;
    const samples = new Set(own.values());
    const measuresAgain = ([, text]: [Column, string]): boolean =>
      runsOf(text).some((run) => samples.has(run) && (/\p{L}/u.test(run) || namesMeasure(text)));
    if (others.filter(measuresAgain).length >= Math.max(2, samples.size / 2)) return [...own.keys()];
  }
  return undefined;
}

const namesMeasure = (text: string): boolean => BESIDE.test(text) || MEASURES.some((measure) => measure.test(text));

/** Each stretch of whole words. */
function runsOf(text: string): string[] {
  const words = text.split(" ", MOST_WORDS);
  return words.flatMap((_, start) =>
    words.slice(start).map((_, length) => words.slice(start, start + length + 1).join(" ")),
  );
}
