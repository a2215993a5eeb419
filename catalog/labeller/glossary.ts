import { group } from "d3-array";
import { EVERYDAY_ABBREVIATIONS } from "./everyday-abbreviations.ts";
import type { DiseaseFinder } from "./find-diseases.ts";
import { ancestorsOf, type Disease, isAbbreviation, keyOf, ontology } from "./ontology.ts";
import { type Glossary, phraseOf, wordsOf } from "./words.ts";

const SHORT = "[A-Za-z][A-Za-z\\d]{0,7}";
/** "ulcerative colitis (UC)", also with a count: "(UC, n = 12)". */
const SHORT_IN_BRACKETS = new RegExp(`[([]\\s*(${SHORT})\\s*(?:[)\\]]|[,;:]|(?<!\\bN\\s*)=|\\s[nN]\\s?=)`, "g");
/** "UC (ulcerative colitis)" and "UC = ulcerative colitis". */
const SHORT_FIRST = new RegExp(`\\b(${SHORT})\\s*[(=:]\\s*([A-Za-z][^()=:,;.]{3,80})`, "g");
const LONGEST_DEFINITION = 120;
/** "Healthy donors" may be HD, and "normal glucose tolerance" NGT. */
const CONTROL_PHRASE = /\b((?:healthy|normal|non|no|cognitively|typically) [a-z]{4,})( [a-z]{4,})?/g;
/** These mostly stand for a control or a patient, even in a study of hepatocellular carcinoma. */
export const NO_INITIALS = /^(.?|HC|NC|HV|CT|CO|CN|NT|PT|WT|NA|ID)$/;

/**
 * What a series means by its abbreviations. Its own definitions go first; then the initials and everyday abbreviations
 * of diseases that it spells out; then everyday ones that are too long to mean anything else.
 */
export function glossaryOf(prose: string, asked: DiseaseFinder): Glossary {
  const words = wordsOf(prose);
  const mentions = asked.mentionsIn(words);
  const named = new Set(mentions.flatMap(({ diseases }) => diseases));
  const broader = ancestorsOf([...named]);
  const glossary = new Map<string, string>();
  for (const [three, two] of words.join(" ").matchAll(CONTROL_PHRASE)) {
    for (const phrase of [two, three])
      if (!NO_INITIALS.test(initialsOf(phrase))) glossary.set(initialsOf(phrase), phrase);
  }

  const spelt = mentions.map(({ start, end }) => words.slice(start, end));
  const isAskedNamed = mentions.some(({ relation }) => relation === "SAME" || relation === "SUBTYPE");
  const own = isAskedNamed ? asked.names.filter((name) => !isAbbreviation(name)) : [];
  const initials = [...spelt.map((name) => name.join(" ")), ...own.slice(0, 2)].filter(
    (name) => !NO_INITIALS.test(initialsOf(name)),
  );
  for (const [short, names] of group(initials, initialsOf)) {
    const meanings = new Set(names.map((name) => asked.mentionsIn(wordsOf(name))[0]?.relation));
    if (meanings.size === 1) glossary.set(short, phraseOf(names[0]));
  }
  if (own.length > 0) for (const short of asked.names.filter(isAbbreviation)) glossary.set(short, phraseOf(own[0]));

  const speltKeys = new Set(spelt.map(keyOf));
  for (const [short, meanings] of everydayMeanings()) {
    const used = meanings.filter(
      ({ key, diseases }) =>
        speltKeys.has(key) ||
        diseases.some((one) => broader.has(one) || [one, ...one.parents].some((near) => named.has(near))),
    );
    const isPlain = meanings.length === 1 && (short.length > 2 || short === asked.question.toUpperCase());
    if (used.length === 1) glossary.set(short, used[0].phrase);
    else if (used.length > 1) glossary.delete(short);
    else if (isPlain && !glossary.has(short)) glossary.set(short, meanings[0].phrase);
  }

  const defined = definitionsIn(prose);
  for (const [short, long] of defined) glossary.set(short, phraseOf(long));
  // A definition may use another: "latent TB infection (LTBI)".
  for (const [short, long] of defined) glossary.set(short, wordsOf(long, glossary, true).join(" "));
  return glossary;
}

function initialsOf(name: string): string {
  const words = name.replace(/'s\b/g, "").split(/[\s-]+/);
  return words.map((word) => (/^(of|the|and)$/.test(word) ? "" : word.charAt(0).toUpperCase())).join("");
}

let everyday: Map<string, { phrase: string; key: string; diseases: Disease[] }[]> | undefined;

function everydayMeanings(): NonNullable<typeof everyday> {
  const read = (words: string[]) => ({
    phrase: words.join(" "),
    key: keyOf(words),
    diseases: ontology().byName.get(keyOf(words)) ?? [],
  });
  everyday ??= new Map(
    [...EVERYDAY_ABBREVIATIONS].map(([short, names]) => [short, names.map((name) => read(wordsOf(name)))]),
  );
  return everyday;
}

/** The first definition of each abbreviation. */
function definitionsIn(prose: string): Map<string, string> {
  const found = new Map<string, string>();
  const add = (written: string, long: (short: string) => string | undefined): void => {
    const short = written.replace(/(?<=[A-Z])s$/, "");
    const meaning = /^[A-Z]$|[A-Z].*[A-Z\d]|^[a-z]+[A-Z]/.test(short) && long(short);
    if (meaning && !found.has(short.toUpperCase())) found.set(short.toUpperCase(), meaning);
  };
  for (const { 1: written, index } of prose.matchAll(SHORT_IN_BRACKETS)) {
    const before = prose.slice(Math.max(0, index - LONGEST_DEFINITION), index);
    add(written, (short) => longForm(short, before.split(/[.;:,()]/).at(-1) ?? ""));
  }
  for (const [, written, after] of prose.matchAll(SHORT_FIRST)) {
    add(written, (short) => (short.length > 1 && longForm(short, after) === after.trim() ? after : undefined));
  }
  return found;
}

/**
 * The shortest end of the text that has the abbreviation's letters in order, the first at the start of a word
 * (Schwartz and Hearst 2003).
 */
function longForm(short: string, text: string): string | undefined {
  const [letters, lower] = [short.toLowerCase(), text.toLowerCase()];
  let at = lower.length;
  for (let letter = letters.length - 1; letter >= 0; letter--) {
    do at--;
    while (at >= 0 && (lower[at] !== letters[letter] || (letter === 0 && /[\w'’]/.test(lower[at - 1] ?? ""))));
    if (at < 0) return undefined;
  }
  const long = text.slice(at).trim();
  const { length } = long.split(/\s+/);
  return long.length > short.length && length <= Math.min(short.length + 5, 2 * short.length) ? long : undefined;
}
