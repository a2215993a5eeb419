import { EVERYDAY_ABBREVIATIONS } from "./everyday-abbreviations.ts";
import {
  ancestorsOf,
  type Disease,
  isAbbreviation,
  keyOf,
  ontology,
  shortName,
  spellingsOf,
  stemOf,
} from "./ontology.ts";
import { isSolid, siteWords, tissuesIn, withoutSites } from "./tissues.ts";
import { wordsOf } from "./words.ts";

/**
 * How a name stands to the disease that was asked for. TUMOR is a broader name of a cancer. They are in capitals since
 * they take the names' places among lower-case words.
 */
export type Relation = "SAME" | "SUBTYPE" | "BROADER" | "TUMOR" | "OTHER" | "OTHERTUMOR";

export interface Mention {
  start: number;
  end: number;
  relation: Relation;
  diseases: Disease[];
}

export interface AskedDisease {
  question: string;
  /** The question, and the ontology's names of it. */
  names: string[];
  /** Any tumour counts, a benign one too. */
  isCancer: boolean;
  isInfection: boolean;
  /** A leukaemia or the like, which forms no lump. */
  isOfBlood: boolean;
  /** Where a solid cancer grows. */
  organ?: string;
  /** The question's word for it, such as "rectum", if any cancer that grows there is meant. */
  wholeSite?: string;
  /** The diseases that these words name, the longest name first at each place. */
  mentionsIn(words: readonly string[]): Mention[];
}

const LONGEST_NAME = 7;
const CANCER_WORD = /\b(cancer|tumor|\w*carcinoma|\w*sarcoma|\w*blastoma|leukemia|lymphoma|melanoma|glioma)\b/;

let last: AskedDisease | undefined;

export function askedDisease(question: string): AskedDisease {
  if (last?.question !== question) last = lookUp(question);
  return last;
}

/** The question and its synonyms, for a search. */
export function searchNames(question: string): string[] {
  return askedDisease(question).names.filter((name) => name === question || /^[\w' -]{5,}$/.test(name));
}

function lookUp(question: string): AskedDisease {
  const { byName, byShortName, stems } = ontology();
  const meanings = EVERYDAY_ABBREVIATIONS.get(question.trim().toUpperCase());
  const spelt = meanings?.length === 1 ? meanings[0] : question;
  const words = wordsOf(spelt);
  const shortKey = keyOf(shortName(words));
  const same = byName.get(keyOf(words)) ?? byName.get(shortKey) ?? byShortName.get(shortKey) ?? [];
  const broader = ancestorsOf(same);
  const names = [...new Set([question, spelt, ...same.flatMap((disease) => disease.names)])];
  const phrases = names
    .filter((name) => name === spelt || !isAbbreviation(name))
    .flatMap(spellingsOf)
    .map((name) => wordsOf(name));
  // Without "disease", "liver disease" would be any liver.
  const shortened = phrases.map(shortName).filter((short) => withoutSites(short.join(" ")).trim().length > 2);
  const ownKeys = new Set([...phrases, ...shortened].map(keyOf));
  const ownStems = new Set([...ownKeys].flatMap((key) => key.split(" ")));
  const askedStems = keyOf(words).split(" ");

  const lineage = [spelt, ...[...same, ...broader].map((disease) => disease.names[0])];
  const isBenign = lineage.includes("benign neoplasm");
  const isCancer = isBenign || isMalignant(same) || (same.length === 0 && CANCER_WORD.test(words.join(" ")));
  const isInfection = lineage.includes("disease by infectious agent") || /infect|virus|sepsis/.test(words.join(" "));
  const isOfBlood = lineage.includes("hematologic cancer");
  const [site] = lineage.flatMap((name) => tissuesIn(wordsOf(name).join(" ")));
  const organ = isCancer && !isOfBlood && site && isSolid(site) ? site : undefined;
  const isOfWholeOrgan = organ && /^\s*(cancer|tumor|carcinoma)\s*$/.test(withoutSites(words.join(" ")));
  const wholeSite = isOfWholeOrgan ? siteWords(words.join(" "))[0] : undefined;

  function relationOf(key: string, phrase: string): Relation | undefined {
    if (ownKeys.has(key)) return "SAME";
    const diseases = byName.get(key);
    if (!diseases) return undefined;
    if (same.some((disease) => ancestorsOf(diseases).has(disease))) return "SUBTYPE";
    const isBroader = diseases.some((disease) => broader.has(disease));
    const own = key.split(" ");
    const isPart = own.every((stem) => askedStems.includes(stem));
    const isLonger = askedStems.every((stem) => own.includes(stem));
    if (!isCancer && same.length === 0) return isLonger ? "SUBTYPE" : isPart ? "BROADER" : "OTHER";
    if (!isCancer) return isBroader ? "BROADER" : "OTHER";
    if (isBenign && /cancer|carcinoma|malignan/.test(phrase)) return "OTHERTUMOR";
    if (isBroader || isPart || /^(cancer|tumor|carcinoma)$/.test(phrase)) return "TUMOR";
    if (!isMalignant(diseases)) return "OTHER";
    if (isLonger) return "SUBTYPE";
    // A histology, such as "squamous cell carcinoma", is that of the organ under study.
    const isHistology = /carcinoma/.test(phrase) && !diseases.some(hasOrgan);
    return isHistology && (isOfWholeOrgan || own.every((stem) => ownStems.has(stem))) ? "TUMOR" : "OTHERTUMOR";
  }

  const relations = new Map<string, Relation | undefined>();

  function mentionAt(all: readonly string[], stemmed: string[], start: number): Mention | undefined {
    const mayBelong = (stem: string): boolean => stem === "" || stems.has(stem) || ownStems.has(stem);
    let end = start;
    while (end < all.length && end - start < LONGEST_NAME && mayBelong(stemmed[end])) end++;
    for (; end > start && stemmed[start] !== ""; end--) {
      if (stemmed[end - 1] === "" || all[end - 1] === "non") continue;
      const key = stemmed.slice(start, end).filter(Boolean).sort().join(" ");
      if (!ownKeys.has(key) && !byName.has(key)) continue;
      const phrase = all.slice(start, end).join(" ");
      if (!relations.has(phrase)) relations.set(phrase, relationOf(key, phrase));
      const relation = relations.get(phrase);
      if (relation) return { start, end, relation, diseases: byName.get(key) ?? same };
    }
    return undefined;
  }

  function mentionsIn(all: readonly string[]): Mention[] {
    const stemmed = all.map(stemOf);
    const mentions = [];
    for (let start = 0; start < all.length; start++) {
      const mention = mentionAt(all, stemmed, start);
      // In "non-allergic asthma", only the first word is denied.
      const isQualified = all[start - 1] === "non" && mention?.relation === "SUBTYPE";
      if (!mention || (isQualified && mentionAt(all, stemmed, start + 1)?.relation === "SAME")) continue;
      mentions.push(mention);
      start = mention.end - 1;
    }
    return mentions;
  }

  return { question, names, isCancer, isInfection, isOfBlood, organ, wholeSite, mentionsIn };
}

function isMalignant(diseases: Disease[]): boolean {
  return [...diseases, ...ancestorsOf(diseases)].some(({ names }) => names[0] === "cancer");
}

function hasOrgan(disease: Disease): boolean {
  return [...ancestorsOf([disease])].some(({ names }) => names[0] === "organ system cancer");
}

/** The words as a phrase, with each disease's name replaced by its relation to the one asked for. */
export function markDiseases(words: readonly string[], asked: AskedDisease): string {
  const marked = [...words];
  for (const { start, end, relation } of asked.mentionsIn(words).reverse()) marked.splice(start, end - start, relation);
  return marked.join(" ");
}
