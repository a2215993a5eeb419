import { group } from "d3-array";
import type { AskedDisease } from "./asked-disease.ts";
import { EVERYDAY_ABBREVIATIONS } from "./everyday-abbreviations.ts";
import { isAbbreviation, keyOf } from "./ontology.ts";
import { type Glossary, phraseOf, wordsOf } from "./words.ts";

const SHORT = "[A-Za-z][A-Za-z\\d]{0,7}";
/** "ulcerative colitis (UC)", also with a count: "(UC, n = 12)". */
const SHORT_IN_BRACKETS = new RegExp(`[([]\\s*(${SHORT})\\s*(?:[)\\]]|[,;:=]|\\s[nN]\\s?=)`, "g");
/** "UC (ulcerative colitis)" and "UC = ulcerative colitis". */
const SHORT_FIRST = new RegExp(`\\b(${SHORT})\\s*[(=:]\\s*([A-Za-z][^()=:,;.]{3,80})`, "g");
const LONGEST_DEFINITION = 120;

/**
 * What a series means by its abbreviations. Its own definitions go first; then the initials and everyday abbreviations
 * of diseases that it spells out; then everyday ones that are too long to mean anything else.
 */
export function glossaryOf(prose: string, asked: AskedDisease): Glossary {
  const words = wordsOf(prose);
  const mentions = asked.mentionsIn(words);
  const named = new Set(mentions.flatMap(({ diseases }) => diseases));
  const glossary = new Map<string, string>();

  const spelt = mentions.map(({ start, end }) => words.slice(start, end));
  const isAskedNamed = mentions.some(({ relation }) => relation === "SAME" || relation === "SUBTYPE");
  const own = isAskedNamed ? asked.names.filter((name) => !isAbbreviation(name)) : [];
  const initials = [...spelt.map((name) => name.join(" ")), ...own].filter((name) => initialsOf(name).length > 1);
  for (const [short, names] of group(initials, initialsOf)) {
    const meanings = new Set(names.map((name) => asked.mentionsIn(wordsOf(name))[0]?.relation));
    if (meanings.size === 1) glossary.set(short, phraseOf(names[0]));
  }
  if (own.length > 0) for (const short of asked.names.filter(isAbbreviation)) glossary.set(short, phraseOf(own[0]));

  const speltKeys = new Set(spelt.map(keyOf));
  for (const [short, meanings] of everydayMeanings(asked)) {
    const used = meanings.filter(({ key, diseases }) => speltKeys.has(key) || diseases.some((one) => named.has(one)));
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

const everyday = new WeakMap<AskedDisease, ReturnType<typeof readEveryday>>();

function everydayMeanings(asked: AskedDisease): ReturnType<typeof readEveryday> {
  const meanings = everyday.get(asked) ?? readEveryday(asked);
  everyday.set(asked, meanings);
  return meanings;
}

function readEveryday(asked: AskedDisease) {
  return [...EVERYDAY_ABBREVIATIONS].map(([short, names]) => {
    const meanings = names.map((name) => {
      const words = wordsOf(name);
      return { phrase: words.join(" "), key: keyOf(words), diseases: asked.mentionsIn(words).at(-1)?.diseases ?? [] };
    });
    return [short, meanings] as const;
  });
}

/** The first definition of each abbreviation. */
export function definitionsIn(prose: string): Map<string, string> {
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
