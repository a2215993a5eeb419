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
export function tokensOf(text: string): string[] {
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
  const meaningOf = (token: string): string | undefined => {
    const needsCapitals = isProse || token.length === 1 || ENGLISH.test(token);
    if (needsCapitals && !/^[A-Z]$|[A-Z].*[A-Z\d]/.test(token)) return undefined;
    return glossary?.get(token.toUpperCase()) ?? glossary?.get(token.replace(/(?<=[A-Z])s$/, "").toUpperCase());
  };
  return tokensOf(text).flatMap((token) => {
    if (/^[a-z]+$/.test(token) && (isProse || !glossary)) return plainWords(token);
    const unnumbered = token.replace(/\d+$/, "");
    const meaning = meaningOf(token) ?? (unnumbered.length > 1 ? meaningOf(unnumbered) : undefined);
    if (meaning) return meaning.split(" ");
    // A small letter often marks a form of a disease, as in "sALS".
    const ofForm = /^[a-z][A-Z]{2}/.test(token) && meaningOf(unnumbered.slice(1));
    if (ofForm) return [token[0], ...ofForm.split(" ")];
    if (/^(marker|ba)\d+$/i.test(token)) return token.toLowerCase();
    return (token.match(/\d+|\D+/g) ?? []).flatMap((part) => meaningOf(part)?.split(" ") ?? plainWords(part));
  });
}

export const phraseOf = (text: string, glossary?: Glossary): string => wordsOf(text, glossary).join(" ");

const plainWords = memoize((token) =>
  token
    .toLowerCase()
    .replace(GLUED_PREFIX, "$1 ")
    .replace("tumour", "tumor")
    .replace("pnoea", "pnea")
    .replace(/[ao]e(?=mi|mat|mo|sophag|liac|dema|diatr)/, "e")
    .split(" ")
    .map((word) => SAME_WORD.get(word) ?? singular(word)),
);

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
