import { isControlClass } from "../labeller/controls.ts";
import { fold } from "../labels.ts";
import { means, nameKey } from "../table/column-names.ts";

/** Any of these words, with others before it and "id" or the like after. */
const named = (words: string): RegExp =>
  new RegExp(`(^| )(${words})s? ?(ids?|no|nr|num|number|name|code|barcode|label|tag|model|type|version|\\d)?$`);

const ROLES = {
  /** Where, when, on what and by whom a sample was measured. */
  processing: named(
    "lab|laboratory|facility|cent(er|re)|site|clinic|hospital|institut(e|ion)|biobank|supplier|vendor|provider|study|" +
      "dataset|series|(bead|gene) ?chip|chip|slide|sentrix|array|cartridge|plate|flow ?cell|lane|run|batch|plex|kit|lot|" +
      "operator|technician|instrument|machine|scanner|sequencer|platform|protocol|chemistry|prep(aration)?|" +
      "(extraction|isolation|library|labell?ing|storage)( method| day| round)?|(extracted|processed|prepared) by",
  ),
  tissue: named(
    "tissue|organ|organism part|cell ?type|(brain|anatomic(al)?) (region|site|location)|region|compartment",
  ),
  /** One living thing, or one culture. */
  individual: named(
    "animal|mouse|mice|rat|rabbit|pig|piglet|cow|calf|sheep|goat|horse|dog|monkey|macaque|bird|chicken|fish|plant|tree|" +
      "volunteer|child|infant|cell ?line|clone|culture|organoid",
  ),
  /** Several that lived together. */
  enclosure: named(
    "litter|dam|mother|sire|family|household|cage|tank|aquarium|pen|pond|hive|colony|nest|clutch|plot|pot",
  ),
  /** What a sample is or was given, by which groups are alike without being replicates. */
  attribute:
    /stag(e|ing)|grad(e|ing)|type|class|group|histolog|patholog|morpholog|diagnos|disease|status|state|severity|mutation|variant|therapy|treat|drug|agent|dose|respon|time|hour|week|\bday|visit|phase|level|size|location|strain|\b([pc]?[tnm]|tnm|fab|figo|who|isup|gleason|braak|pam50)\b/,
  /** Dates that say nothing of how a sample was handled. */
  lifeEvent: /birth|\bdob\b|death|diagnos|onset|relapse|recurr|progress|follow|contact|event/,
  sex: /^(\w+ )?(sex|gender)$/,
};

export function hasRole(column: string, role: keyof typeof ROLES): boolean {
  return ROLES[role].test(nameKey(column));
}

export function isAttribute(column: string): boolean {
  return hasRole(column, "attribute") || means(column, "class", "outcome", "demographic", "followUp");
}

const DISEASE_WORD =
  /\b(cases?|patients?|tumou?r\w*|cancer\w*|\w{3,}omas?|metasta\w+|primary|disease\w*|lesion\w*|adjacent)\b/;
const BODY_PART =
  /\b(blood|marrow|bone|brain|cortex|breast|colon|rectum|ileum|kidney|liver|lung|lymph|node|muscle|o?esophagus|omentum|ovary|pancreas|peritoneum|prostate|skin|spleen|stomach|left|right|proximal|distal)\b/;
const wordsOf = (value: string): string => fold(value).replace(/[^\p{L}]+/gu, " ");

/** Whether the values tell health from disease, so that the column is the class under another name. */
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
