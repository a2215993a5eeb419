import type { AskedDisease } from "./asked-disease.ts";
import { ADJACENT, CONTROL, HEALTHY, NO_CONTROL } from "./controls.ts";
import { GROWN } from "./cultures.ts";
import { withoutSites } from "./tissues.ts";
import { anyOf, tellingWords } from "./words.ts";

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

const MISSING = /^(|n , a|na|nan|null|unknown|unk|missing|undetermined|not (available|applicable|known|determined))$/;
const NOBODYS = anyOf("universal|reference rna|pool|pooled");
/** Before it, after it, or near it. */
const NOT_THE_DISEASE = anyOf(`(?<!(high|low|intermediate|standard) )risk|risk (of|for)|latent|latently|suspect\\w*|
  possible|history|family|relative|sibling|parent|offspring|mother|spouse|contact|exposed|carrier|trait|prodromal|
  preclinical|pre ?symptomatic|asymptomatic|incipient|pre (SAME|SUBTYPE|BROADER|TUMOR|malignant)|
  (SAME|SUBTYPE|BROADER|TUMOR) (like|prone|resistant|model|antigen|lysate|peptide)|future|later|developed|progressor|recovered|recovery|
  convalescen\\w+|cured|resolved|past|former|(?<!non )survivor|vaccin\\w+|immuni[sz]\\w+|in situ|borderline|low malignant|benign|
  dysplasia|hyperplasia|intraepithelial|polyp`);
/** No longer the disease as it was first found. */
export const ALTERED = anyOf(`(?<!(non|not|no|pre|before) )(treated|treatment(?! naive)|therapy|metasta\\w+|met|
  recurren\\w+|relapsed?|stimulated)|remission|remitted|inactive|quiescent|post|after|follow ?up|ascite`);
const SPARED = anyOf("non (lesion\\w*|inflamed|involved|affected)|uninvolved|uninflamed|peri lesion\\w*|eutopic");
const BESIDE_TUMOR = anyOf("nt|ant|nat");

const NEGATION =
  "(?:non|no|not|without|never|free of|negative for)(?: (?:history|evidence|sign|diagnosis) of| a| any)?";
const DENIAL = "(?:free\\b|uninfected\\b|negative\\b(?! for)|(?:, )?(?:no|absent)(?=$| ,))";
export const DENIED = new RegExp(`\\b${NEGATION} ([A-Z]+)\\b|\\b([A-Z]+) (?:[12] (?=uninfected))?${DENIAL}`, "g");
const NOTHING_WRONG = new RegExp(`^${NEGATION} (\\w+ )?(disease|impairment|pathology|abnormality|demented|infection)$`);
const ILL_CONTROL = anyOf("(disease|diseased|symptomatic|sick|febrile|positive|patient|hospital) control");
/** The control of an experiment, who may well be a patient. */
const SHAM = anyOf("vehicle|dmso|mock|sham|scrambled?|vector|pbs|placebo|negative control|treat(ed|ment) control");
/** Too short to trust among other words, or a control only beside a case. */
const LONE_CONTROL = new RegExp(
  `^${
    anyOf(`con|cont|cn|nc|nl|nor|norm|ngt|lean|fertile|(living |organ )?donor|volunteer|normo\\w+|eu(ploid|glycemic|thyroid)|
    uncomplicated pregnancy|(reduction )?mamm[ao]plasty`).source
  }$`,
);
/** A cancer that the disease has led to, as in "HBV-related HCC". */
const LED_TO_CANCER = /(SAME|SUBTYPE) ((related|associated|induced|positive) )?OTHERTUMOR/;
/** What may follow a "normal" that is said of the tissue, and not of a weight or a blood test. */
const OF_TISSUE = /^([A-Z]+|adjacent|appearing|looking|control|counterpart|part|area|region|pair|parenchyma|squamous)$/;

/** What a value says by itself, whatever its key and the other values are. */
export function readPhrase(phrase: string, asked: AskedDisease): Meaning {
  if (MISSING.test(phrase)) return { role: "missing", phrase };
  if (GROWN.test(phrase)) return { role: "culture", phrase };
  if (NOBODYS.test(phrase)) return { role: "not the disease", phrase };
  const denied = [...phrase.matchAll(DENIED)].map(([, after, before]) => after ?? before);
  const rest = phrase.replace(DENIED, "").replace(NO_CONTROL, "");
  const said: Said = {
    phrase,
    rest,
    core: tellingWords(withoutSites(rest)).join(" "),
    isNamed: /SAME|SUBTYPE/.test(rest),
    isBroader: /\b(BROADER|TUMOR)/.test(rest),
    hasOther: rest.includes("OTHER"),
    isDenied: denied.some((mark) => /^(SAME|BROADER|TUMOR)$/.test(mark)),
  };
  // Beside one kind of cancer, these may be the other kinds: "non-seminoma", "non-TNBC".
  const isOtherKind = asked.isTumor && !asked.wholeSite && /\bnon SAME/.test(phrase);
  if (isOtherKind && !isCalledControl(said) && !ADJACENT.test(phrase)) return { role: "unread", phrase };
  const withoutDisease = (asked.isTumor ? besideTumor(said) : besideLesion(said)) ?? asControl(said);
  if (withoutDisease) return { phrase, ...withoutDisease };
  // It denies the disease under one name, and has its symptom under another: "non-Sjögren's sicca".
  if (denied.includes("SAME")) return { role: "not the disease", phrase };
  if (!asked.isTumor && LED_TO_CANCER.test(rest)) return { role: "other disease", phrase };
  return { phrase, ...asCase(said, asked.isTumor && !denied.includes("SUBTYPE")) };
}

interface Said {
  phrase: string;
  /** Without what it denies. */
  rest: string;
  /** And without sites and filler. */
  core: string;
  isNamed: boolean;
  isBroader: boolean;
  hasOther: boolean;
  /** It says "no cancer", "non-diabetic" or the like. */
  isDenied: boolean;
}

type Role = Omit<Meaning, "phrase">;

function isCalledControl({ rest, core }: Said): boolean {
  return HEALTHY.test(rest) || (CONTROL.test(rest) && !SHAM.test(rest)) || LONE_CONTROL.test(core);
}

/** "Normal mucosa of a patient with colon cancer" is what tumours are set against. */
function besideTumor({ phrase, rest, core, isNamed, isBroader, hasOther, isDenied }: Said): Role | undefined {
  if (core === "benign") return { role: "control", isSecondBest: true };
  const [, afterNormal = ""] = /\bnormal (\w+)/.exec(rest) ?? [];
  const isOfTissue = tellingWords(withoutSites(afterNormal)).every((word) => OF_TISSUE.test(word));
  if ((isNamed || isBroader) && !isOfTissue) return { role: "unread" };
  if (!(ADJACENT.test(phrase) || BESIDE_TUMOR.test(phrase) || HEALTHY.test(rest) || isDenied)) return undefined;
  return { role: "control", isSecondBest: hasOther || NOT_THE_DISEASE.test(rest) };
}

/** In other diseases, a patient's sound-looking tissue differs from a healthy person's. */
function besideLesion(said: Said): Role | undefined {
  const { phrase, isNamed, isBroader, isDenied } = said;
  const isOfPatient = isNamed || isBroader || !(isCalledControl(said) || isDenied);
  const isSpared =
    /\bnormal appearing\b/.test(phrase) || (isOfPatient && (SPARED.test(phrase) || ADJACENT.test(phrase)));
  return isSpared ? { role: "spared" } : undefined;
}

function asControl(said: Said): Role | undefined {
  const { phrase, rest, isNamed, isBroader, hasOther, isDenied } = said;
  const isCalled = isCalledControl(said);
  if (isCalled && (isNamed || (isBroader && !isDenied))) return { role: "spared" };
  if (isNamed || !(isCalled || isDenied || NOTHING_WRONG.test(phrase))) return undefined;
  const isAlsoIll = hasOther || isBroader || [ILL_CONTROL, NOT_THE_DISEASE, ALTERED].some((words) => words.test(rest));
  return { role: "control", isSecondBest: isAlsoIll };
}

function asCase({ rest, isNamed, isBroader, hasOther }: Said, takesAnyTumor: boolean): Role {
  if (NOT_THE_DISEASE.test(rest)) return { role: "not the disease" };
  if (isNamed) return { role: "case", isSecondBest: hasOther || ALTERED.test(rest) };
  // The tumour of a patient with hepatitis is still a tumour.
  const isTumor = takesAnyTumor && isBroader && !/OTHERTUMOR|OTHERGROWTH/.test(rest);
  if (isTumor) return { role: "case", isImplied: true, isSecondBest: ALTERED.test(rest) };
  return { role: hasOther ? "other disease" : "unread" };
}
