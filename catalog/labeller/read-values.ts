import type { Field } from "../dataset.ts";
import { ADJACENT, HEALTHY } from "./controls.ts";
import { GROWN } from "./cultures.ts";
import type { DiseaseFinder } from "./find-diseases.ts";
import { isOfTheSample, type KeyKind } from "./keys.ts";
import { ALTERED, DENIED, type Meaning, readPhrase } from "./read-phrase.ts";
import { shortFormsIn } from "./short-forms.ts";
import { tissueIn, withoutSites } from "./tissues.ts";
import { anyOf, type Glossary, tellingWords, wordsOf } from "./words.ts";

export interface Context {
  asked: DiseaseFinder;
  glossary: Glossary;
  /** The series' text, with diseases marked. */
  prose: string;
}

interface Key extends Context {
  /** Its words, with diseases marked. */
  name: string;
  kind: KeyKind;
  /** Words among its values that may be short for the disease. */
  shortForms: Set<string>;
}

/** Reads a key's values again, in the light of the key and of each other. */
type Rule = (meanings: Meaning[], key: Key) => Meaning[];

/** What each distinct value of a field says about the disease that was asked for. */
export function readValues({ name, values }: Field, kind: KeyKind, context: Context): Map<string, Meaning> {
  const mark = (text: string): string => context.asked.mark(wordsOf(text, context.glossary));
  const distinct = [...new Set(values)];
  const legend = legendOf(name);
  // Titles hold initials and codes of all sorts.
  const shortForms = shortFormsIn(kind === "diagnosis" ? distinct : [], context.asked);
  const key = { ...context, kind, shortForms, name: mark(legend.size > 0 ? name.replace(/\(.*/, "") : name) };
  // Of an infection, antibodies say who has it. "Seronegative arthritis" is still arthritis.
  const plain = (text: string): string => (context.asked.isInfection ? text.replace(/sero-?(?=pos|neg)/gi, "") : text);
  const phrases = distinct.map((value) => withoutSerialNumbers(mark(plain(legend.get(value) ?? value))));
  const unlike = [...new Set(phrases)];
  const meanings = RULES.reduce(
    (read, rule) => rule(read, key),
    unlike.map((phrase) => readPhrase(phrase, context.asked)),
  );
  const byPhrase = new Map(unlike.map((phrase, index) => [phrase, meanings[index]]));
  return new Map(distinct.map((value, index) => [value, byPhrase.get(phrases[index]) ?? meanings[0]]));
}

/** Titles that differ only in a patient's number are read once. A number up to 4 may be a stage or an answer. */
function withoutSerialNumbers(phrase: string): string {
  return GROWN.test(phrase) ? phrase : phrase.replace(/\b([5-9]|0*[1-9]\d+)\b/g, "9");
}

/** The codes that a key explains, as in "status (1=control, 2=case)". */
function legendOf(key: string): Map<string, string> {
  const pairs = key.split(/[(),;]/).map((part) => part.split("=").map((side) => side.trim()));
  return new Map(
    pairs
      .filter(({ length }) => length === 2)
      .map(([one, other]) => (/^\d+$/.test(other) ? [other, one] : [one, other])),
  );
}

const NAMES_DISEASE = /SAME|SUBTYPE|\bTUMOR/;
const WHETHER = anyOf(
  `SAME|BROADER|TUMOR|status|state|diagnosis|diagnosed|disease|infection|case|control|has|is|current|yes|no|or|presence|
  absence|clinical|phenotype|patient|affected|condition|positivity|test|pcr|result`,
  "g",
);

/** The key is the disease, or "affected", and no more. */
function asksWhether({ name }: Key): boolean {
  const isOfDisease = /SAME|BROADER|\bTUMOR|^(case|affected|disease)( status)?$/.test(name);
  return isOfDisease && tellingWords(name.replace(WHETHER, "")).length === 0;
}

const isOfSample = ({ kind, name }: Key): boolean => kind === "site" || isOfTheSample(name);

const yesOrNo: Rule = (meanings, key) => {
  // Beside 2 or 3, 0 and 1 are grades.
  if (!asksWhether(key) || meanings.some(({ phrase }) => /^([2-9]|\d\d)/.test(phrase))) return meanings;
  return meanings.map((meaning) => {
    const { phrase } = meaning;
    if (/^(yes|y|true|positive|present|1)$/.test(phrase))
      return { role: "case", isImplied: !key.name.includes("SAME"), phrase };
    return /^(no|n|false|negative|absent|none|0)$/.test(phrase) ? { role: "control", phrase } : meaning;
  });
};

/** "12T" and "12N", also after the disease's name, where these two letters divide most values. */
const tumorOrNormal: Rule = (meanings, { asked }) => {
  const letters = meanings.map(({ phrase }) => phrase.match(/\b[tn]\b(?! cell)/g)?.join());
  const lettered = letters.filter((letter) => letter === "t" || letter === "n");
  if (!asked.isTumor || new Set(lettered).size < 2 || 2 * lettered.length <= meanings.length) return meanings;
  return meanings.map((meaning, index) => {
    const { role, phrase } = meaning;
    if (letters[index] === "n" && (role === "unread" || role === "case")) return { role: "control", phrase };
    return letters[index] === "t" && role === "unread"
      ? { role: "case", isImplied: true, phrase: `TUMOR ${phrase}` }
      : meaning;
  });
};

/** Beside "non-survivors", the survivors were sampled while they were ill. */
const survivors: Rule = (meanings, { asked }) => {
  if (!meanings.some(({ phrase }) => phrase.includes("non survivor"))) return meanings;
  return meanings.map((meaning) =>
    meaning.role === "not the disease" ? readPhrase(meaning.phrase.replace(/ ?survivor/, "").trim(), asked) : meaning,
  );
};

/** Beside the disease's name, "none" is a control, and so is a lone "C". For an infection, so is "negative". */
const terseControls: Rule = (meanings, key) => {
  if (!isOfSample(key)) return meanings;
  const isNamed = meanings.some(({ phrase }) => NAMES_DISEASE.test(phrase));
  const terse = meanings.length === 2 ? /^(none|no|[chn]|ct|co)$/ : /^(none|no)$/;
  const isControl = ({ phrase }: Meaning): boolean =>
    (isNamed && terse.test(phrase)) || (key.asked.isInfection && phrase === "negative");
  return meanings.map((meaning) => (isControl(meaning) ? { ...meaning, role: "control" } : meaning));
};

/** Beside "tumour", an organ's bare name is the normal tissue that the series speaks of, if no value is that. */
const bareOrgan: Rule = (meanings, { asked, kind, prose }) => {
  const has = (words: RegExp): boolean => meanings.some(({ phrase }) => words.test(phrase));
  if (!asked.isTumor || asked.isOfBlood || kind !== "site" || !has(NAMES_DISEASE)) return meanings;
  if (has(HEALTHY) || has(ADJACENT) || !/\b(normal|healthy|adjacent|non (TUMOR|SAME))\b/.test(prose)) return meanings;
  const isBare = ({ phrase }: Meaning): boolean =>
    tellingWords(withoutSites(phrase)).length === 0 && (tissueIn(phrase) !== undefined || phrase.includes("mucosa"));
  return meanings.map((meaning) => (isBare(meaning) ? { ...meaning, role: "control", isSecondBest: true } : meaning));
};

const ILL =
  anyOf(`BROADER|case|patient|affected|disease|diseased|lesion|lesional|involved|inflamed|malignant|failing|mild|
  moderate|severe|critical|acute|chronic|active|early|late|advanced|stage|grade|sporadic|familial|primary`);

const impliedCases: Rule = (meanings, key) => {
  if (key.name.includes("OTHER") && !/SAME|SUBTYPE/.test(key.name)) {
    return meanings.map((meaning) => (meaning.isImplied ? { role: "unread", phrase: meaning.phrase } : meaning));
  }
  // Words that the controls have too, such as a study's name, say nothing of the cases.
  const controls = meanings.filter(({ role }) => role === "control");
  const neutral = new Set(
    controls.flatMap(({ phrase }) =>
      phrase
        .replace(DENIED, "")
        .replace(/\bnon \w+/g, "")
        .split(" "),
    ),
  );
  const [mayImply, isImplied] = [isOfSample(key), !(asksWhether(key) && key.name.includes("SAME"))];
  return meanings.map((meaning) => {
    const { role, phrase } = meaning;
    const isCase = role === "unread" && (mayImply || phrase.includes("BROADER")) && saysIll(phrase, neutral, key);
    return isCase ? { role: "case", isImplied, isSecondBest: ALTERED.test(phrase), phrase } : meaning;
  });
};

/** A tumour's grade or TNM stage, such as "G2", "pTa" or "T2bN0M0". */
const GRADE_OR_TNM = /^((g [1-4]|[pc]?t [1-4]( [abc])?|[pc]?ta|[abc]?n [0-3]|m [01])( ,)?( |$))+$/;

const stages: Rule = (meanings, { asked, name }) => {
  if (!asked.isTumor || !/^((SAME|TUMOR|clinical|patholog\w+|tnm) )?(stage|grade)\b/.test(name)) return meanings;
  const isStage = ({ role, phrase }: Meaning): boolean => role === "unread" && GRADE_OR_TNM.test(phrase);
  return meanings.map((meaning) => (isStage(meaning) ? { ...meaning, role: "case", isImplied: true } : meaning));
};

/** Under a key such as "asthma subtype", what is not a control is a kind of the disease, by whatever name. */
const kindsOfDisease: Rule = (meanings, { name }) => {
  const isOfKinds = /^SAME (type|subtype|subgroup|stage|grade|severity)$/.test(name);
  if (!isOfKinds || meanings.some(({ phrase }) => phrase.includes("SAME"))) return meanings;
  const isKind = ({ role, phrase }: Meaning): boolean =>
    role === "unread" && !/\b(non|no|not|none|other|0)\b/.test(phrase);
  return meanings.map((meaning) => (isKind(meaning) ? { ...meaning, role: "case", isImplied: true } : meaning));
};

/** Beside the luminal subtypes of breast cancer, "Normal" is the normal-like one. */
const normalLike: Rule = (meanings, { name }) => {
  const isOfSubtypes = /subtype|pam 50/.test(name) && meanings.some(({ phrase }) => /^lum(inal|[ab])?\b/.test(phrase));
  if (!isOfSubtypes) return meanings;
  return meanings.map((meaning) => (meaning.phrase === "normal" ? { ...meaning, role: "not the disease" } : meaning));
};

const RULES = [
  yesOrNo,
  tumorOrNormal,
  survivors,
  terseControls,
  bareOrgan,
  impliedCases,
  stages,
  kindsOfDisease,
  normalLike,
];

/** "Patient", "severe" or "stage II", with no word that could be another disease. */
function saysIll(phrase: string, neutral: Set<string>, { asked, name, prose, shortForms }: Key): boolean {
  if (/\b(non|no|not|without)\b/.test(phrase)) return false;
  if (/\b(stage|grade)\b/.test(name) && /^(i|[1-4])( [abc])?$/.test(phrase)) return true;
  const words = tellingWords(withoutSites(phrase)).filter((word) => !neutral.has(word));
  if (words.length === 0) return false;
  // "Papillary" and the question make "papillary thyroid cancer".
  if (asked.mark([...words, ...wordsOf(asked.names[0])]) === "SUBTYPE") return true;
  const isAdjectiveOfIt = (word: string): boolean =>
    /...(ed|ic|al|ve|nt|ar|us)$/.test(word) && [" SAME", " SUBTYPE"].some((mark) => prose.includes(` ${word}${mark}`));
  const isIll = (word: string): boolean =>
    ILL.test(word) ||
    shortForms.has(word) ||
    (asked.isTumor && word.startsWith("metasta")) ||
    (asked.isInfection && word === "infected") ||
    isAdjectiveOfIt(word);
  return (
    words.some(isIll) && words.every((word) => isIll(word) || ALTERED.test(word) || /^(untreated|donor)$/.test(word))
  );
}
