import { EVERYDAY_ABBREVIATIONS } from "./everyday-abbreviations.ts";
import { ancestorsOf, type Disease, isMalignant, keyOf, ontology, shortName } from "./ontology.ts";
import { isSolid, siteWords, tissuesIn, withoutSites } from "./tissues.ts";
import { phraseOf, wordsOf } from "./words.ts";

/** What is known of the disease that a question names. */
export interface AskedDisease {
  question: string;
  /** The question, spelt out if it is an abbreviation, and then the ontology's names of it. */
  names: string[];
  /** Its entries in the ontology. A disease that has none is known by the question's words alone. */
  diseases: Disease[];
  /** A benign tumour counts too. */
  isTumor: boolean;
  isBenign: boolean;
  /** A leukaemia or the like, which forms no lump. */
  isOfBlood: boolean;
  isInfection: boolean;
  /** Where a solid tumour grows. */
  organ?: string;
  /** The question's word for that place, such as "rectum", if any cancer that grows there is meant. */
  wholeSite?: string;
}

const TUMOR_WORD = /\b(cancer|tumor|\w*carcinoma|\w*sarcoma|\w*blastoma|leukemia|lymphoma|melanoma|glioma)\b/;

export function askedDisease(question: string): AskedDisease {
  const meanings = EVERYDAY_ABBREVIATIONS.get(question.trim().toUpperCase());
  const spelt = meanings?.length === 1 ? meanings[0] : question;
  const phrase = phraseOf(spelt);
  const diseases = diseasesNamed(wordsOf(spelt));
  const lineage = [...diseases, ...ancestorsOf(diseases)].map(({ names }) => names[0]);

  const isBenign = lineage.includes("benign neoplasm");
  const isTumor = isBenign || lineage.includes("cancer") || (diseases.length === 0 && TUMOR_WORD.test(phrase));
  const isOfBlood = lineage.includes("hematologic cancer");
  const [site] = [spelt, ...lineage].flatMap((name) => tissuesIn(phraseOf(name)));
  const organ = isTumor && !isOfBlood && site && isSolid(site) ? site : undefined;
  const isOfWholeOrgan = organ && /^(cancer|tumor|carcinoma)$/.test(withoutSites(phrase).trim());
  return {
    question,
    names: [...new Set([spelt, ...diseases.flatMap(({ names }) => names)])],
    diseases,
    isTumor,
    isBenign,
    isOfBlood,
    isInfection: lineage.includes("disease by infectious agent") || /infect|virus|sepsis/.test(phrase),
    organ,
    wholeSite: isOfWholeOrgan ? siteWords(phrase)[0] : undefined,
  };
}

/** "Autism" is also short for "autism spectrum disorder". A "lung tumour" may be benign, but then it is not meant. */
function diseasesNamed(words: string[]): Disease[] {
  const { byName, byShortName } = ontology();
  const [key, shortKey] = [keyOf(words), keyOf(shortName(words))];
  const exact = key === shortKey ? undefined : byName.get(key);
  const named = [...new Set(exact ?? [byName, byShortName].flatMap((index) => index.get(shortKey) ?? []))];
  const malignant = named.filter((disease) => isMalignant([disease]));
  return malignant.length > 0 ? malignant : named;
}
