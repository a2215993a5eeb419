import { isControlClass } from "../labeller/controls.ts";
import { fold } from "../labels.ts";
import { means, nameKey } from "../table/column-names.ts";

const ID_WORD = "ids?|no|nr|num|number|name|code|barcode|label|tag|\\d";
/** Words that keep a name technical: a "collection site" is, and a "tumour site" or a "treatment protocol" is not. */
const HANDLING =
  "seq\\w*|process\\w*|[rd]na|library|extract\\w*|(micro)?array|scan\\w*|hyb\\w*|collect\\w*|recruit\\w*|enrol\\w*|study|" +
  "trial|clinical|tissue|source|sample|core|illumina|affy\\w*|tmt|ms|pcr|assay|test\\w*|submit\\w*";

/** One of the `words`, with only such words before it and after it. */
const named = (words: string, before = "\\w+", after = ID_WORD): RegExp =>
  new RegExp(`^((${before}) ){0,2}(${words})s? ?(${after})?$`);

const ROLES = {
  /** Where, when, on what and by whom a sample was measured. */
  processing: named(
    "lab|laboratory|facility|cent(er|re)|site|clinic|hospital|institut(e|ion)|biobank|supplier|vendor|provider|study|" +
      "dataset|series|(bead|gene) ?chip|chip|slide|sentrix|array|cartridge|plate|flow ?cell|lane|run|batch|plex|kit|lot|" +
      "operator|technician|instrument|machine|scanner|sequencer|platform|chemistry|prep(aration)?|library type|" +
      "(extraction|isolation|library|labell?ing|processing|sequencing)( method| protocol| day| round)?|" +
      "(extracted|processed|prepared|sequenced) (by|at)",
    HANDLING,
    `${ID_WORD}|model|type|version`,
  ),
  tissue: named("tissue|organ|organism part|cell ?type|region|compartment", "\\w+", `${ID_WORD}|type|source|of origin`),
  individual: named(
    "animal|mouse|mice|rat|rabbit|pig|piglet|cow|calf|sheep|goat|horse|dog|monkey|macaque|bird|chicken|fish|plant|tree|" +
      "volunteer|child|infant",
    "source|donor|host|individual|unique",
  ),
  /** What several samples were raised in, or grown from. */
  enclosure: named(
    "litter|dam|mother|sire|family|household|cage|tank|aquarium|pen|pond|hive|colony|nest|clutch|plot|pot|" +
      "cell ?line|clone|culture|organoid",
    "home|rearing|source|donor|ipsc?|unique",
  ),
  /** What a sample is or was given, by which groups are alike without being replicates. */
  attribute:
    /stag(e|ing)|grad(e|ing)|type|class|group|histolog|patholog|morpholog|diagnos|disease|status|state|severity|mutation|variant|therapy|treat|drug|agent|dose|respon|time|hour|week|\bday|visit|phase|level|size|location|strain|\b([pc]?[tnm]|tnm|fab|figo|who|isup|gleason|braak|pam50)\b/,
  /** It makes a date of 2019 or 20190304. */
  date: /date|year|month|\b(day|when)\b|ed( on)?$/,
  /** Dates that say nothing of how a sample was handled. */
  lifeEvent: /birth|\b(dob|born|dod|died)\b|death|diagnos|onset|relapse|recurr|progress|follow|contact|event/,
  sex: /^(\w+ )?(sex|gender)$/,
};

export function hasRole(column: string, role: keyof typeof ROLES): boolean {
  return ROLES[role].test(nameKey(column));
}

export function isAttribute(column: string): boolean {
  return hasRole(column, "attribute") || means(column, "class", "outcome", "demographic", "followUp");
}

const DISEASE_WORD =
  /\b(cases?|patients?|tumou?r\w*|cancer\w*|\w{3,}omas?|metasta\w+|primary|disease\w*|lesion\w*|adjacent|yes|no$|pos(itive)?|neg(ative)?|wt|wild|muta\w+|(un)?treated)\b/;
const BODY_PART =
  /\b(blood|marrow|bone|brain|cortex|breast|colon|rectum|ileum|kidney|liver|lung|lymph|node|muscle|o?esophagus|omentum|ovary|pancreas|peritoneum|prostate|skin|spleen|stomach|left|right|proximal|distal)\b/;
const wordsOf = (value: string): string => fold(value).replace(/[^\p{L}]+/gu, " ");

/** Whether the values tell one condition from another, so that the column is the class under another name. */
export function namesClasses(values: readonly string[]): boolean {
  return [...new Set(values)].some((value) => isControlClass(value) || DISEASE_WORD.test(wordsOf(value)));
}

/** A "site" may be a hospital, or where the biopsy was taken. */
export function namesBodyParts(values: readonly string[]): boolean {
  return [...new Set(values)].some((value) => BODY_PART.test(wordsOf(value)));
}

export type Sex = "male" | "female";

export function sexOfWord(text: string): Sex | undefined {
  const words = wordsOf(text).trim();
  if (/^(f|xx)$|\b(females?|wom[ae]n|girls?)\b/.test(words)) return "female";
  return /^(m|xy)$|\b(males?|m[ae]n|boys?)\b/.test(words) ? "male" : undefined;
}

export function isSexTheQuestion(classNames: readonly string[], classColumn = ""): boolean {
  return hasRole(classColumn, "sex") || new Set(classNames.flatMap((name) => sexOfWord(name) ?? [])).size > 1;
}
