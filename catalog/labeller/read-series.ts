import type { Field } from "../dataset.ts";
import { type AskedDisease, markDiseases, type Relation } from "./asked-disease.ts";
import { glossaryOf } from "./glossary.ts";
import { type KeyKind, kindOfKey } from "./keys.ts";
import { ancestorsOf, type Disease } from "./ontology.ts";
import { type Meaning, readValues } from "./read-values.ts";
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
  asked: AskedDisease;
  title: string;
  summary: string;
  design: string;
  fields: ReadField[];
  /** Its text names the disease. */
  namesDisease: boolean;
  /** The disease is its one subject, so that its "cases" or "tumours" can be of no other. */
  isAboutDisease: boolean;
  /** Its samples have a broader name, such as "diabetes", under which it also names another disease. */
  namesSibling: boolean;
}

/** No submitter writes more, and the time to read a text grows with it. */
const LONGEST_PROSE = 20_000;

export function readSeries(series: SeriesAnnotations, asked: AskedDisease): ReadSeries {
  const texts = [series.title, series.summary, series.design].map((text) => text.slice(0, LONGEST_PROSE));
  // A value that all samples share describes the series.
  const shared = series.fields.flatMap(({ values }) => (values.every((one) => one === values[0]) ? values[0] : []));
  const glossary = glossaryOf([...texts, ...shared].join(". "), asked);
  const words = [...texts, shared.join(". ")].map((text) => wordsOf(text, glossary, true));
  const [title, summary, design, common] = words.map((text) => markDiseases(text, asked));
  const context = { asked, glossary, prose: `${title} , ${summary} , ${design}` };
  const fields = series.fields.map((field) => {
    const kind = kindOfKey(field.name);
    return { ...field, kind, meanings: readValues(field, kind, context) };
  });

  const own = (text: string): number => countOf(text, "SAME", "SUBTYPE");
  // A tumour is not that of the hepatitis that a title names beside it.
  const rivals = (text: string): number => countOf(text, asked.isCancer ? "OTHERTUMOR" : "OTHER");
  const body = `${summary} ${design} ${common}`;
  const isNamedInPassing = own(`${design} ${common}`) === 0 && own(summary) < (asked.isCancer ? 1 : 2);
  const isAboutDisease = rivals(title) === 0 && (own(title) > 0 || (!isNamedInPassing && own(body) > 2 * rivals(body)));
  const namesDisease = own(`${title} ${body}`) > 0;
  const broaderValues = fields.flatMap(({ meanings }) =>
    [...meanings].flatMap(([value, { phrase }]) => (phrase.includes("BROADER") ? [wordsOf(value, glossary)] : [])),
  );
  // Under a title that names the disease, a summary's other diseases are background.
  const namesSibling = hasSibling(broaderValues, own(title) > 0 ? [words[0], words[2]] : words, asked);
  return { asked, title, summary, design, fields, namesDisease, isAboutDisease, namesSibling };
}

function hasSibling(values: string[][], texts: string[][], asked: AskedDisease): boolean {
  const named = (phrases: string[][], wanted: Relation): Disease[] =>
    phrases.flatMap(asked.mentionsIn).flatMap(({ relation, diseases }) => (relation === wanted ? diseases : []));
  if (values.length === 0) return false;
  const aboveOthers = ancestorsOf(named(texts, "OTHER"));
  return named(values, "BROADER").some((disease) => aboveOthers.has(disease));
}

function countOf(phrase: string, ...relations: Relation[]): number {
  return phrase.split(" ").filter((word) => relations.includes(word as Relation)).length;
}
