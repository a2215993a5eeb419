import type { AskedDisease } from "./asked-disease.ts";
import {
  ancestorsOf,
  descendsFrom,
  isAbbreviation,
  isMalignant,
  keyOf,
  ontology,
  shortName,
  spellingsOf,
} from "./ontology.ts";
import { withoutSites } from "./tissues.ts";
import { anyOf, wordsOf } from "./words.ts";

/**
 * How a disease's name stands to the one that was asked for. OTHERTUMOR is another disease that is a cancer. Where a
 * tumour was asked for, TUMOR is a broader name of it and OTHERGROWTH a benign one. In capitals, they can stand among a
 * phrase's words.
 */
export type Relation = "SAME" | "SUBTYPE" | "BROADER" | "TUMOR" | "OTHER" | "OTHERTUMOR" | "OTHERGROWTH";

/** Kinds of carcinoma that many organs have. */
const HISTOLOGY = anyOf(`((squamous|cell|large|small|clear|transitional|urothelial|ductal|lobular|papillary|serous|
  mucinous|invasive|adenosquamous) )*(adeno)?carcinoma`);

/** The keys of the disease's own names, also without "disease" and the like. */
export function ownKeysOf({ names }: AskedDisease): Set<string> {
  const spelt = names.filter((name, place) => place === 0 || !isAbbreviation(name));
  const phrases = spelt.flatMap(spellingsOf).map((name) => wordsOf(name));
  // "Liver disease" would become any liver.
  const shortened = phrases.map(shortName).filter((short) => withoutSites(short.join(" ")).trim().length > 2);
  return new Set([...phrases, ...shortened].map(keyOf));
}

/** "Non-Hodgkin lymphoma" has all the words of "Hodgkin lymphoma", and denies one. */
function denies(name: string[], other: string[]): boolean {
  const isDenied = (words: string[], at: number): boolean => words[at - 1] === "non";
  return name.some((word, at) => isDenied(name, at) && other.includes(word) && !isDenied(other, other.indexOf(word)));
}

/** Of a name in the ontology that is not one of the disease's own. Where it lacks a link, the names' words decide. */
export function relationOf(phrase: string, key: string, asked: AskedDisease): Relation {
  const diseases = ontology().byName.get(key) ?? [];
  const [stems, askedStems] = [key, keyOf(wordsOf(asked.names[0]))].map((one) => one.split(" "));
  const [above, aboveAsked] = [diseases, asked.diseases].map(ancestorsOf);
  const isOpposite =
    denies(phrase.split(" "), wordsOf(asked.names[0])) || denies(wordsOf(asked.names[0]), phrase.split(" "));
  if (isOpposite) return isMalignant(diseases) ? "OTHERTUMOR" : "OTHER";
  const isSubtype = asked.diseases.some((disease) => above.has(disease));
  const isBroader = diseases.some((disease) => aboveAsked.has(disease));
  const isPart = stems.every((stem) => askedStems.includes(stem));
  if (!asked.isTumor) {
    // "Psoriatic arthritis" has the words of "psoriasis", but the ontology knows better.
    const isListed = asked.diseases.length > 0;
    if (isSubtype || (!isListed && askedStems.every((stem) => stems.includes(stem)))) return "SUBTYPE";
    if (isBroader || (!isListed && isPart)) return "BROADER";
    return isMalignant(diseases) ? "OTHERTUMOR" : "OTHER";
  }

  if (asked.isBenign ? /cancer|carcinoma|malignan/.test(phrase) : /benign|adenoma\b/.test(phrase)) {
    return asked.isBenign ? "OTHERTUMOR" : "OTHERGROWTH";
  }
  if (isSubtype) return "SUBTYPE";
  if (isBroader || isPart || /^(cancer|tumor|carcinoma)$/.test(phrase)) return "TUMOR";
  const isLonger = askedStems.every((stem) =>
    stem === "cancer" ? isMalignant(diseases) : stems.some((one) => one.endsWith(stem)),
  );
  if (isLonger) return "SUBTYPE";
  if (!isMalignant(diseases))
    return descendsFrom(diseases, "disease of cellular proliferation") ? "OTHERGROWTH" : "OTHER";
  // A histology is that of the organ under study, unless it names another: "colorectal adenocarcinoma" does not.
  const asCancer = ontology().byName.get(keyOf(phrase.replace(HISTOLOGY, "cancer").split(" ")));
  return asked.wholeSite && asCancer?.some((disease) => aboveAsked.has(disease)) ? "TUMOR" : "OTHERTUMOR";
}
