import type { Field } from "../dataset.ts";
import type { DiseaseFinder } from "./find-diseases.ts";
import { glossaryOf } from "./glossary.ts";
import { type KeyKind, kindOfKey } from "./keys.ts";
import { ancestorsOf, type Disease } from "./ontology.ts";
import type { Meaning } from "./read-phrase.ts";
import { readValues } from "./read-values.ts";
import type { Relation } from "./relate-names.ts";
import { wordsOf } from "./words.ts";

/** What GEO says of a series, without its values. */
export interface SeriesAnnotations {
  title: string;
  summary: string;
  design: string;
  /** Such as "Mus musculus". Without it, the question is about people. */
  organism?: string;
  /** The samples' characteristics, titles and sources. */
  fields: readonly Field[];
}

export interface ReadField extends Field {
  kind: KeyKind;
  /** Of each distinct value. */
  meanings: Map<string, Meaning>;
}

/** Its texts are phrases in which diseases are marked. */
export interface ReadSeries {
  asked: DiseaseFinder;
  title: string;
  summary: string;
  design: string;
  /** The values that all samples have. */
  shared: string;
  /** Without those that describe the person or the laboratory's work. */
  fields: ReadField[];
  /** Its text names the disease. */
  namesDisease: boolean;
  /** Its samples have a broader name, such as "diabetes", under which it also names another disease. */
  namesSibling: boolean;
}

/** No submitter writes more, and the time to read a text grows with it. */
const LONGEST_PROSE = 20_000;

export function readSeries(series: SeriesAnnotations, asked: DiseaseFinder): ReadSeries {
  const texts = [series.title, series.summary, series.design].map((text) => text.slice(0, LONGEST_PROSE));
  const constants = series.fields.flatMap(({ values }) => (values.every((one) => one === values[0]) ? values[0] : []));
  const glossary = glossaryOf([...texts, ...series.fields.flatMap(groupNames)].join(". "), asked);
  const words = [...texts, constants.join(". ")].map((text) => wordsOf(text, glossary, true));
  const [title, summary, design, shared] = words.map((text) => asked.mark(text));
  const context = { asked, glossary, prose: `${title} , ${summary} , ${design}` };
  const fields = series.fields.flatMap((field) => {
    const kind = kindOfKey(field.name);
    if (kind === "person" || kind === "technical") return [];
    return { ...field, kind, meanings: readValues(field, kind, context) };
  });

  const namesIt = (text: string): boolean => /SAME|SUBTYPE/.test(text);
  const namesDisease = [title, summary, design, shared].some(namesIt);
  const broaderValues = fields.flatMap(({ meanings }) =>
    [...meanings].flatMap(([value, { phrase }]) => (phrase.includes("BROADER") ? [wordsOf(value, glossary)] : [])),
  );
  // Under a title that names the disease, a summary's other diseases are background.
  const namesSibling = hasSibling(broaderValues, namesIt(title) ? [words[0], words[2]] : words, asked);
  return { asked, title, summary, design, shared, fields, namesDisease, namesSibling };
}

/** A value that several samples have may spell out what another key abbreviates. */
function groupNames({ values }: Field): string[] {
  const distinct = [...new Set(values)];
  return 2 * distinct.length <= values.length ? distinct.filter((value) => /[a-z]{4}/i.test(value)) : [];
}

function hasSibling(values: string[][], texts: string[][], asked: DiseaseFinder): boolean {
  const named = (phrases: string[][], wanted: Relation): Disease[] =>
    phrases.flatMap(asked.mentionsIn).flatMap(({ relation, diseases }) => (relation === wanted ? diseases : []));
  if (values.length === 0) return false;
  const aboveOthers = ancestorsOf(named(texts, "OTHER"));
  return named(values, "BROADER").some((disease) => aboveOthers.has(disease));
}
