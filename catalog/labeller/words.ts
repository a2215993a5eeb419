/** Text as the labeller's rules see it: lower-case words in one spelling, in the singular, with "," where a phrase ends. */

import { LRUCache } from "lru-cache";

/** What each abbreviation stands for, by its capitals. */
export type Glossary = ReadonlyMap<string, string>;

/** An organ's adjective is its noun, so that "gastric cancer" is "stomach cancer". */
const SAME_WORD = new Map(
  `adrenocortical:adrenal aortic:aorta arterial:artery atrial:atrium bronchial:bronchus cardiac:heart caecum:cecum
  cerebellar:cerebellum cerebral:brain cervical:cervix colonic:colon corneal:cornea cutaneous:skin dermal:skin
  duodenal:duodenum endometrial:endometrium esophageal:esophagus gastric:stomach gingival:gingiva glomerular:glomerulus
  glomeruli:glomerulus hepatic:liver hippocampal:hippocampus ileal:ileum intestinal:intestine jejunal:jejunum
  laryngeal:larynx mammary:breast myocardial:myocardium nasal:nose nasopharyngeal:nasopharynx ovarian:ovary
  pancreatic:pancreas peritoneal:peritoneum placental:placenta pleural:pleura prostatic:prostate pulmonary:lung
  rectal:rectum renal:kidney retinal:retina splenic:spleen stromal:stroma synovial:synovium testicular:testis
  thymic:thymus tracheal:trachea uterine:uterus ventricular:ventricle vulvar:vulva tumoral:tumor tumorous:tumor
  cancerous:cancer neoplastic:neoplasm metastases:metastasis septic:sepsis ii:2 iii:3 iv:4 pos:positive neg:negative
  mod:moderate sev:severe
  contol:control controll:control conrol:control healty:healthy heathy:healthy helthy:healthy nomal:normal`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);

const MOST_REMEMBERED = 50_000;
/** These are abbreviations only in capitals. */
const ENGLISH = /^(a|all|an|as|at|by|can|in|is|it|men|mm|no|of|on|or|pe|to|us)$/i;
const GLUED_PREFIX = /^(non(?=[a-z]{4})|(para|peri|pre)(?=tumo|cancer|carcinoma|malignan|neoplas|lesion|diabet))/;
/** "CD4+" and "CD14 monocytes" are cells, even where CD is a disease. */
const SURFACE_MARKER = /CD[ _-]?(\d+)(?=\s?\+|[ _-]*(T(?![a-z])|B(?![a-z])|t?cell|pos|mono|lymph))/gi;

/** The words as they are written. A sign after a word is spelt out, as in "HIV+". */
function tokensOf(text: string): string[] {
  if (/^[a-z\d]+( [a-z\d]+)*$/.test(text) && !text.includes("cd")) return text.split(" ");
  return (
    text
      .normalize("NFKD")
      .replace(/\p{M}|['’`]s(?![a-z])/giu, "")
      .replace(SURFACE_MARKER, " marker$1 ")
      .replace(/\bw\/o\b/gi, "without")
      .replace(/\bh?iPS(Cs?)?(?![a-z])/g, "ipsc")
      .replace(/\(\+\)|\+ve\b|\+(?![\w+])/g, " positive ")
      .replace(/\(-\)|-ve\b|(?<=[a-z])-(?![\w-]| (and|or|to) )/gi, " negative ")
      .replace(/(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{3})/g, " ")
      .replace(/[,;:()[\]|/]|\.(?!\w)/g, " , ")
      .match(/[\p{L}\d]+|,/gu) ?? []
  );
}

/** In running text, an abbreviation needs its capitals. In a sample's value or a key, "ptsd" will do. */
export function wordsOf(text: string, glossary?: Glossary, isProse = false): string[] {
  const meaningOf = (form?: Abbreviation): string | undefined =>
    form && (form.hasCapitals || !isProse) ? (glossary?.get(form.capitals) ?? glossary?.get(form.singular)) : undefined;
  const words: string[] = [];
  for (const written of tokensOf(text)) {
    const { whole, unnumbered, ofForm, parts } = readToken(written);
    const meaning = meaningOf(whole) ?? meaningOf(unnumbered) ?? meaningOf(ofForm);
    if (meaning) words.push(...meaning.split(" "));
    else for (const part of parts) words.push(...(meaningOf(part.abbreviation)?.split(" ") ?? part.words));
  }
  return words;
}

interface Abbreviation {
  capitals: string;
  singular: string;
  hasCapitals: boolean;
}

function asAbbreviation(token: string): Abbreviation | undefined {
  const hasCapitals = /^[A-Z]$|[A-Z].*[A-Z\d]/.test(token);
  if (!hasCapitals && (token.length < 2 || ENGLISH.test(token))) return undefined;
  return { capitals: token.toUpperCase(), singular: token.replace(/(?<=[A-Z])s$/, "").toUpperCase(), hasCapitals };
}

/** The ways in which a token could be an abbreviation, and its words if it is none. */
const readToken = memoize((token) => {
  const unnumbered = token.replace(/\d+$/, "");
  const parts = /^(marker|ba)\d+$/i.test(token) ? [token] : (token.match(/\d+|\D+/g) ?? []);
  return {
    whole: asAbbreviation(token),
    unnumbered: unnumbered.length > 1 ? asAbbreviation(unnumbered) : undefined,
    // A small letter often marks a form of a disease, as in "sALS".
    ofForm: /^[a-z][A-Z]{2}/.test(token) ? asAbbreviation(unnumbered.slice(1)) : undefined,
    parts: parts.map((part) => ({ abbreviation: asAbbreviation(part), words: plainWords(part) })),
  };
});

export const phraseOf = (text: string, glossary?: Glossary): string => wordsOf(text, glossary).join(" ");

function plainWords(token: string): string[] {
  return token
    .toLowerCase()
    .replace(GLUED_PREFIX, "$1 ")
    .replace("tumour", "tumor")
    .replace("pnoea", "pnea")
    .replace(/[ao]e(?=mi|mat|mo|sophag|liac|dema|diatr)/, "e")
    .split(" ")
    .map((word) => SAME_WORD.get(word) ?? singular(word));
}

function singular(word: string): string {
  if (word.length < 4 || /^(diabetes|herpes|series|species|rabies|caries|aids)$/.test(word)) return word;
  return word.replace(/ies$/, "y").replace(/(?<=[^sauoi]|oma)s$/, "");
}

/** A pattern that finds any of these phrases, as whole words. They are parted by "|", and may span lines. */
export function anyOf(phrases: string, flags = ""): RegExp {
  return new RegExp(`\\b(?:${phrases.replace(/\s*\n\s*/g, "")})\\b`, flags);
}

const FILLER = anyOf(
  `a|an|and|the|of|from|with|in|at|for|to|human|adult|tissue|sample|biopsy|specimen|subject|individual|participant|group|
  cell|rna|total|mrna|whole|peripheral|mononuclear|mucosa|mucosal|gland|epithelium|epithelial|fresh|frozen|ffpe|punch|
  surgical|postmortem|paired|matched|rep|replicate|biological|male|female|margin|\\d+|[a-z]`,
  "g",
);

/** The words that are left when those that every study uses are gone. */
export function tellingWords(phrase: string): string[] {
  return phrase.replace(FILLER, "").split(/[ ,]+/).filter(Boolean);
}

/** Series repeat their words, and most of the labeller's time would go on reading them again. */
export function memoize<Result extends NonNullable<unknown>>(read: (word: string) => Result): (word: string) => Result {
  const known = new LRUCache<string, Result>({ max: MOST_REMEMBERED, memoMethod: (word) => read(word) });
  return (word) => known.memo(word);
}
