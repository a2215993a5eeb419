import type { Field } from "../dataset.ts";
import { type AskedDisease, markDiseases } from "./asked-disease.ts";
import { ADJACENT, CONTROL, HEALTHY, NO_CONTROL } from "./controls.ts";
import { GROWN } from "./cultures.ts";
import { isOfTheSample, type KeyKind } from "./keys.ts";
import { withoutSites } from "./tissues.ts";
import { anyOf, type Glossary, tellingWords, wordsOf } from "./words.ts";

export interface Meaning {
  /** "spared" is a patient's tissue that the disease has not reached; "unread" is what no rule knows. */
  role: "case" | "control" | "spared" | "other disease" | "not the disease" | "culture" | "missing" | "unread";
  /** The value says "patient" or "tumour", and leaves it to the series to say of what. */
  isImplied?: boolean;
  /** Taken only if there is no plainer one: a treated case, or a control with another illness. */
  isSecondBest?: boolean;
  /** The value's words, with diseases marked. */
  phrase: string;
}

export interface Context {
  asked: AskedDisease;
  glossary: Glossary;
  /** The series' text, with diseases marked. */
  prose: string;
}

const MISSING = /^(|n , a|na|nan|null|unknown|unk|missing|undetermined|not (available|applicable|known|determined))$/;
/** Before it, after it, or near it; and RNA that is nobody's. */
const NOT_THE_DISEASE =
  anyOf(`(?<!(high|low|intermediate|standard) )risk|(high|low) risk (of|for)|latent|latently|suspect\\w*|possible|history|family|relative|sibling|parent|
  offspring|mother|spouse|contact|exposed|carrier|prodromal|preclinical|pre ?symptomatic|asymptomatic|incipient|
  pre (SAME|SUBTYPE|BROADER|TUMOR|malignant)|(SAME|SUBTYPE|BROADER|TUMOR) (like|prone|resistant|vaccine)|future|later|
  developed|progressor|recovered|recovery|convalescen\\w+|cured|resolved|past|former|survivor|vaccinated|in situ|
  borderline|low malignant|benign|dysplasia|hyperplasia|intraepithelial|polyp|universal|reference rna|pool|pooled`);
const ALTERED = anyOf(`(?<!(non|not|no|pre|before) )(treated|treatment(?! naive)|therapy|metasta\\w+|met|recurren\\w+|
  relapsed?|stimulated)|remission|remitted|inactive|quiescent|post|after|follow ?up|ascite`);
const SPARED = anyOf("non (lesion\\w*|inflamed|involved|affected)|uninvolved|uninflamed|peri lesion\\w*|eutopic");
const ILL_CONTROL = anyOf("(disease|diseased|symptomatic|sick|febrile|positive|patient|hospital) control");
const NEGATION =
  "(?:non|no|not|without|never|free of|negative for)(?: (?:history|evidence|sign|diagnosis) of| a| any)?";
const DENIED = new RegExp(
  `\\b${NEGATION} ([A-Z]+)\\b|\\b([A-Z]+) (?:free\\b|uninfected\\b|negative\\b(?! for)|(?:, )?(?:no|absent)(?=$| ,))`,
  "g",
);
/** The control of an experiment, who may well be a patient. */
const SHAM = anyOf("vehicle|dmso|mock|sham|scrambled?|vector|pbs|placebo|negative control|treat(ed|ment) control");
const NOTHING_WRONG = new RegExp(`^${NEGATION} (\\w+ )?(disease|impairment|pathology|abnormality|demented|infection)$`);
/** Too short to trust among other words, or a control only beside a case. */
const LONE_CONTROL = /^(con|cont|cn|nc|nor|norm|nat|ngt|lean|(living |organ )?donor|volunteer|normo\w+)$/;

const ILL = anyOf(`case|patient|affected|disease|diseased|lesion|lesional|involved|inflamed|malignant|mild|
  moderate|severe|critical|acute|chronic|active|early|late|advanced|stage|grade|sporadic|familial|primary`);
const YES = /^(yes|y|true|positive|present|1)$/;
const NO = /^(no|n|false|negative|absent|none|0)$/;
/** A key that asks whether a sample has the disease, and nothing more. */
const ASKS_WHETHER = anyOf(
  "SAME|BROADER|TUMOR|status|state|diagnosis|diagnosed|disease|infection|case|control|group|has|is|current|yes|no|or",
  "g",
);

/** What each distinct value of a field says about the disease that was asked for. */
export function readValues({ name, values }: Field, kind: KeyKind, context: Context): Map<string, Meaning> {
  const mark = (text: string): string => markDiseases(wordsOf(text, context.glossary), context.asked);
  const distinct = [...new Set(values)];
  const legend = legendOf(name);
  const key = mark(legend.size > 0 ? name.replace(/\(.*/, "") : name);
  const phrases = distinct.map((value) => mark(legend.get(value) ?? value));
  const known = phrases.filter((phrase) => !MISSING.test(phrase));

  const asksWhether = /SAME|BROADER|TUMOR/.test(key) && tellingWords(key.replace(ASKS_WHETHER, "")).length === 0;
  // Beside 2 or 3, 0 and 1 are grades.
  const isAnswered = asksWhether && !known.some((phrase) => /^([2-9]|\d\d)/.test(phrase));
  const letters = new Set(known.map((phrase) => phrase.match(/\b[tn]\b/g)?.join()));
  const isTumorOrNormal = context.asked.isCancer && letters.size === 2 && letters.has("t") && letters.has("n");
  const isOfSample = kind === "site" || isOfTheSample(key);
  const isOfOtherDisease = /OTHER/.test(key) && !/SAME|SUBTYPE/.test(key);

  const meanings = phrases.map((phrase): Meaning => {
    if (MISSING.test(phrase)) return { role: "missing", phrase };
    if (isAnswered && YES.test(phrase)) return { role: "case", isImplied: !key.includes("SAME"), phrase };
    if (isAnswered && NO.test(phrase)) return { role: "control", phrase };
    const meaning = readPhrase(phrase, context);
    if (meaning.role === "unread" && isTumorOrNormal) {
      return /\bt\b/.test(phrase) ? { role: "case", isImplied: true, phrase } : { role: "control", phrase };
    }
    const isTerse = /^(none|no)$/.test(phrase) || (known.length === 2 && /^([chn]|ct|co)$/.test(phrase));
    if (isTerse && isOfSample && known.some((other) => /SAME|SUBTYPE|TUMOR/.test(other)))
      return { role: "control", phrase };
    return { ...meaning, phrase };
  });

  // Words that the controls have too, such as a study's name, say nothing of the cases.
  const neutral = new Set(meanings.flatMap(({ role, phrase }) => (role === "control" ? phrase.split(" ") : [])));
  for (const meaning of meanings) {
    if (meaning.role !== "unread" || !isOfSample || !impliesDisease(meaning.phrase, key, neutral, context)) continue;
    Object.assign(meaning, { role: "case", isImplied: !asksWhether || !key.includes("SAME") });
    meaning.isSecondBest = ALTERED.test(meaning.phrase);
  }
  for (const meaning of meanings) if (isOfOtherDisease && meaning.isImplied) meaning.role = "unread";
  return new Map(distinct.map((value, index) => [value, meanings[index]]));
}

/** The codes that a key explains, as in "status (1=control, 2=case)". */
function legendOf(key: string): Map<string, string> {
  const pairs = [...key.matchAll(/(\w[\w -]*?)\s*=\s*([^,;=)]+)/g)];
  return new Map(pairs.map(([, one, other]) => (/^\d+$/.test(other.trim()) ? [other.trim(), one] : [one, other])));
}

function readPhrase(phrase: string, { asked }: Context): Omit<Meaning, "phrase"> {
  if (GROWN.test(phrase)) return { role: "culture" };
  const denied = [...phrase.matchAll(DENIED)].map(([, after, before]) => after ?? before);
  if (!asked.isCancer && /\bnormal appearing\b/.test(phrase)) return { role: "spared" };
  const rest = phrase.replace(DENIED, "").replace(NO_CONTROL, "");
  const [isNamed, isBroader, hasOther] = [/SAME|SUBTYPE/, /\b(BROADER|TUMOR)/, /OTHER/].map((mark) => mark.test(rest));
  const core = tellingWords(withoutSites(rest)).join(" ");
  const isCalledControl = HEALTHY.test(rest) || (CONTROL.test(rest) && !SHAM.test(rest)) || LONE_CONTROL.test(core);
  const isDenied = denied.some((mark) => /^(SAME|BROADER|TUMOR)$/.test(mark));

  if (asked.isCancer) {
    if (core === "benign") return { role: "control", isSecondBest: true };
    // "Normal mucosa of a patient with colon cancer" is what tumours are set against.
    if (ADJACENT.test(phrase) || HEALTHY.test(rest) || isDenied) {
      if (/\b(universal|reference rna|pool|pooled)\b/.test(rest)) return { role: "not the disease" };
      return { role: "control", isSecondBest: hasOther || NOT_THE_DISEASE.test(rest) };
    }
  } else if (SPARED.test(phrase) || ADJACENT.test(phrase)) {
    if (isNamed || isBroader || !(isCalledControl || isDenied)) return { role: "spared" };
  }
  if (isCalledControl && (isNamed || (isBroader && !isDenied))) return { role: "spared" };
  if ((isCalledControl || isDenied || NOTHING_WRONG.test(phrase)) && !isNamed) {
    const isAlsoIll = hasOther || isBroader || ILL_CONTROL.test(rest) || NOT_THE_DISEASE.test(rest);
    return { role: "control", isSecondBest: isAlsoIll || ALTERED.test(rest) };
  }
  if (NOT_THE_DISEASE.test(rest)) return { role: "not the disease" };
  if (isNamed) return { role: "case", isSecondBest: hasOther || ALTERED.test(rest) };
  if (hasOther) return { role: "other disease" };
  if (isBroader && denied.length === 0) return { role: "case", isImplied: true, isSecondBest: ALTERED.test(rest) };
  return { role: "unread" };
}

/** "Patient", "severe" and "stage II", or a word that the series puts before the disease's name. */
function impliesDisease(phrase: string, key: string, neutral: Set<string>, { asked, prose }: Context): boolean {
  if (/\b(non|no|not|without)\b/.test(phrase)) return false;
  if (/\b(stage|grade)\b/.test(key) && /^(i|[1-4])( [abc])?$/.test(phrase)) return true;
  const words = tellingWords(withoutSites(phrase)).filter((word) => !neutral.has(word));
  const isIll = (word: string): boolean =>
    ILL.test(word) ||
    (asked.isCancer && /^metasta/.test(word)) ||
    (asked.isInfection && word === "infected") ||
    (word.length > 5 && /(ed|ic|al|ve|nt|ar|us)$/.test(word) && prose.includes(`${word} SAME`));
  return words.some(isIll) && words.every((word) => isIll(word) || ALTERED.test(word) || word === "untreated");
}
