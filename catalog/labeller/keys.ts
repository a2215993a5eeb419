import { anyOf, phraseOf } from "./words.ts";

/** What a characteristic's key is about. The first that fits counts. */
const KINDS = {
  /** A sample's title or source, which may say anything. */
  text: /^(sample )?(title|source name)$/,
  /** These divide the samples, but are seldom what a study is about. */
  person: anyOf(`sex|gender|age|race|racial|ethnic\\w*|ancestry|ancestral|nationality|country|birth\\w*|caste|
    (?<!cell |study |patient )population|hispanic|education\\w*|handedness|height|bmi|blood (group|type)`),
  technical: anyOf(`batch|rin|rna (quality|integrity)|pmi|post ?mortem|lane|plate|chip|slide|scan\\w*|platform|dye|
    protocol|method|kit|preservation|storage|librar\\w+|lab|laboratory|date|dataset|replicate|molecule|ph`),
  /** Of somebody else, of another time, or of another illness. */
  aside: anyOf(`history|family|familial|maternal|mother|paternal|father|parent\\w*|comorbid\\w*|medication|risk|
    follow ?up|outcome|survival|recurrence|relapse|response|future|incident|death|previous|prior|predict\\w*|
    karyotype|cytogenetic\\w*|smok\\w+`),
  /** Only a culture has these. */
  culture: /^(cell ?line( name| id| source)?|passage( number| no)?|moi|clone|culture (condition|medium|type))$/,
  strain: /^(mouse |rat )?(strain|background)\b/,
  treatment: anyOf(`treat\\w*|therapy|agent|drug|compound|stimul\\w+|dose|exposure|transfect\\w+|transduc\\w+|sirna|
    shrna|knock ?(down|out)|genotype|vector|diet`),
  time: anyOf("time ?point|time|visit|day|week|hour|month"),
  site: new RegExp(
    `^((sample|source|biopsy|brain|anatomic(al)?|body|sampling) )?(tissue|organ|organism part|region|site|location|
    cell|area|compartment|fraction)( , cell)?( (type|subtype|subset|source|region|site|location|population|of origin))?$`.replace(
      /\n\s*/g,
      "",
    ),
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
  const kinds = Object.keys(KINDS) as (keyof typeof KINDS)[];
  return kinds.find((kind) => KINDS[kind].test(phrase)) ?? "other";
}
