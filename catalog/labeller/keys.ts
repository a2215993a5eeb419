import { anyOf, phraseOf, tellingWords } from "./words.ts";

const WHOSE = "(sample|source|biopsy|brain|anatomic|anatomical|body|sampling)";
const OF_TISSUE = "(type|subtype|subset|source|region|site|location|population|of origin)";

/** What a characteristic's key is about. The first that fits counts. */
const KINDS = {
  /** A sample's title or source, which may say anything. */
  text: /^(sample )?(title|source name)$/,
  /** These divide the samples, but are seldom what a study is about. */
  person: anyOf(`sex|gender|age|race|racial|ethnic\\w*|ancestry|ancestral|nationality|country|birth\\w*|caste|
    (?<!cell |study |patient )population|hispanic|education\\w*|handedness|height|bmi|blood (group|type)`),
  technical: anyOf(`batch|rin|rna (quality|integrity)|pmi|post ?mortem|lane|plate|chip|slide|scan\\w*|platform|dye|
    (isolation|extraction) method|kit|preservation|storage|librar\\w+|lab|laboratory|date|dataset|replicate|molecule|ph`),
  /** Of somebody else, of another time, or of another illness. */
  aside: anyOf(`history|family|familial|maternal|mother|paternal|father|parent(al)?|comorbid\\w*|medication|risk|
    follow ?up|outcome|survival|recurrence|relapse|response|future|incident|cause of death|previous|prior|predict\\w*|
    karyotype|cytogenetic\\w*|smok\\w+`),
  /** Only a culture has these. */
  culture: /^(cell ?line( name| id| source)?|passage( number| no)?|moi|clone|culture (condition|medium|type))$/,
  strain: /^(mouse |rat )?(strain|background)\b/,
  treatment: anyOf(`treat\\w*|therapy|agent|drug|compound|stimul\\w+|dose|exposure|transfect\\w+|transduc\\w+|sirna|
    shrna|knock ?(down|out)|vector|diet`),
  time: anyOf("time ?point|time|visit|day|week|hour|month"),
  site: new RegExp(
    `^(${WHOSE} )?(tissue|organ|organism part|region|cell)( , cell)?( ${OF_TISSUE})?$|^${WHOSE} (site|area)$`,
  ),
  diagnosis: anyOf(`disease|diagnos\\w+|dx|condition|group|status|state|phenotype|class|case|control|histolog\\w+|
    patholog\\w+|illness|disorder|type|category|cohort`),
};

export type KeyKind = keyof typeof KINDS | "other";

/** The second channel of a two-colour array has keys of its own. */
export const isSecondChannel = (key: string): boolean => /[ :_]ch2$/.test(key);

export function kindOfKey(key: string): KeyKind {
  const phrase = phraseOf(
    key.replace(/[ :_]ch[12]$/, "").replace(/^(characteristics|factor ?value) ?\[(.+)\]$/i, "$2"),
  );
  if (/^disease( state| status)?\b|^diagnosis\b/.test(phrase) && !KINDS.aside.test(phrase)) return "diagnosis";
  const kinds = Object.keys(KINDS) as (keyof typeof KINDS)[];
  return kinds.find((kind) => KINDS[kind].test(phrase)) ?? "other";
}

const OF_THE_SAMPLE = anyOf(
  `SAME|SUBTYPE|BROADER|TUMOR|tumor|disease|diagnos\\w+|condition|status|state|phenotype|class|label|category|type|cohort|case|control|
  patient|donor|clinical|histolog\\w+|patholog\\w+|severity|stage|grade|activity|inflammation|lesion|characteristic|
  description|source|name|title|study|experimental|health|normal|healthy|affection|affected|or|vs|ch|genotype|variation`,
  "g",
);

/** Under any other key, such as "fibrosis" or "p53 status", "mild" and "normal" are not said of the sample as a whole. */
export function isOfTheSample(phrase: string): boolean {
  const rest = phrase.replace(OF_THE_SAMPLE, "");
  return tellingWords(rest).length === 0 && !/\b[a-z] \d/.test(rest);
}
