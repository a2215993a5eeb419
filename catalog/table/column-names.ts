import { fold } from "../labels.ts";

/** Names are compared by their words: `Sample_ID` is `sample id`, and GEOquery's `tissue:ch1` is `tissue`. */
export function nameKey(name: string): string {
  return fold(name)
    .replace(/[\s_.:#-]+/g, " ")
    .trim()
    .replace(/ ch1$/, "");
}

/** What the usual names of columns mean. Each pattern is tested on a name's key. */
const MEANINGS = {
  /** What pandas and R call the row names. */
  rowName: /^(|unnamed \d+|index|index level \d+|level 0|row ?(names?|id|number)?)$/,
  counter: /^(((s|sr|sl|serial) ?)?(no|nr|number)|serial|order|idx)$/,
  sample: /^((samples?|specimen|array) ?(ids?|names?)?|geo accession|gsm)$/,
  id: /^(ids?|names?|no|nr|number|(case|record) ?(id|no|number)?)$/,
  gene: /^((genes?|probe ?(set)?s?|features?|transcripts?|mirnas?) ?(ids?|names?|symbols?)?|id ref|(ensembl|entrez|hgnc|hugo|symbol).*)$/,
  symbol: /^(((gene|hgnc|hugo|mgi) ?)?symbols?|(external )?gene ?name|identifier)$/,
  annotation: /^(description|chr(om|omosome)?|start|end|strand|(gene )?length|(gene )?(bio)?type|gene title)$/,
  class: /^(type|class(es)?|labels?|groups?|conditions?|diagnosis|phenotype|(class|sample) (label|type|group))$/,
  /** The class only where nothing else could be. */
  outcome: /^(outcome|status|species|target|subtype|category|response|tissue|treatment|disease( state| status)?)$/,
  patient: /^(patient|subject|individual|donor|participant|pair) ?(id|no|number)?$/,
  batch:
    /^(\w+ ){0,2}(batch|plate|flow ?cell|cent(er|re))( ?(id|no|number|name|code))?$|^(scan|hyb\w*|run|processing|sequencing) ?da(te|y)$|^(seq\w* run|institution|hospital)$/,
  technical: /^(batch|replicate|rep|plate|lane|run|scan date)( ?(id|no|number))?$| id$/,
  /** These divide the samples, but are seldom what a study is about. age-1 is a gene. */
  demographic: /^(sex|gender|age|race|ethnicity)\b(?! \d)/,
  /** A spreadsheet's last row or column. */
  total: /^((grand )?totals?|sum|mean|average)$/,
};

export type Meaning = keyof typeof MEANINGS;

export function means(name: string, ...meanings: Meaning[]): boolean {
  return keyMeans(nameKey(name), ...meanings);
}

export function keyMeans(key: string, ...meanings: Meaning[]): boolean {
  return meanings.some((meaning) => MEANINGS[meaning].test(key));
}
