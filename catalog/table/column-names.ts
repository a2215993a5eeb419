import { fold } from "../labels.ts";

/** MAGE-TAB's sheets put a column's name in brackets after its kind. */
const SDRF_NAME = /^(?:characteristics|factor ?value|comment) ?\[(.+)\]$/;

/** Names are compared by their words: `Sample_ID` is `sample id`, and GEOquery's `tissue:ch1` is `tissue`. */
export function nameKey(name: string): string {
  if (/^[a-z\d]+$/i.test(name)) return name.toLowerCase();
  return fold(name)
    .replace(SDRF_NAME, "$1")
    .replace(/[\s_.:#-]+/g, " ")
    .trim()
    .replace(/ ch1$/, "");
}

/** Words that only say that a column identifies something, or whose id it is. */
const ID_WORD = "(ids?|identifier|no|nr|num|number|code|name|key|barcode|uuid|submitter|bcr|unique|study|anon\\w*|\\d)";
const PERSON = "(patient|subj(ect)?|usubj|individual|donor|participant|person|pair|case)s?";

/**
 * What words in a name suggest. Each pattern is tested on a name's key. A meaning is one piece of evidence: whether a
 * column of numbers is a gene is decided in find-genes.ts.
 */
const MEANINGS = {
  /** What pandas and R call the row names. */
  rowName: /^(|unnamed \d+|index|index level \d+|level 0|row ?(names?|id|number)?)$/,
  counter: /^(((s|sr|sl|serial) ?)?(no|nr|number)|serial|order|idx)$/,
  sample: /^((samples?|specimen|array) ?(ids?|names?|identifier|barcode)?|geo accession|gsm)$/,
  id: /^(ids?|names?|no|nr|number|(case|record) ?(id|no|number)?)$/,
  gene: /^((genes?|probe ?(set)?s?|features?|transcripts?|mirnas?) ?(ids?|names?|symbols?|accession( number)?)?|(id|reporter|composite ?element) ref|(majority )?protein ?(ids?|groups?|accessions?)|(ensembl|entrez|hgnc|hugo|symbol).*)$/,
  symbol: /^(((gene|hgnc|hugo|mgi) ?)?symbols?|(external )?gene ?names?|identifier)$/,
  annotation:
    /^((gene|transcript|probe|exon|tx|effective) ?)?(description|title|chr(om|omosome)?|start|end|stop|strand|length|width|(bio)?type)( position)?$/,
  /** What tools for differential expression and for arrays write beside the values. */
  statistic:
    /\b(p ?val(ue)?s?|p ?adj\w*|q ?val(ue)?|fdr|log ?2? ?(fc|fold ?change)|fold ?change|base ?mean\w*|lfcse|ave ?expr|mean|average|median|detection|call|flags?|stderr|stdev|conf (lo|hi)|nbeads|narrays|(min|max) signal)\b|^(stat|log ?cpm|total|sum)$/,
  class: /^(type|class(es)?|labels?|groups?|conditions?|diagnosis|phenotype|(class|sample) (label|type|group))$/,
  /** The class only where nothing else could be. */
  outcome: /^(outcome|status|species|target|subtype|category|response|tissue|treatment|disease( state| status)?)$/,
  patient: new RegExp(
    `^((${ID_WORD}|${PERSON}) )*${PERSON}( ?${ID_WORD})*$|^(\\w+ ){1,2}${PERSON} ?(id|identifier|barcode|uuid)$|^submitter id$|^(animal|mouse|rat|pt|pat)( ?${ID_WORD})+$`,
  ),
  batch:
    /^(\w+ ){0,2}(batch|plate|flow ?cell|cent(er|re))( ?(id|no|number|name|code))?$|^(scan|hyb\w*|run|processing|sequencing) ?da(te|y)$|^(seq\w* run|institution|hospital)$/,
  technical: /^(replicate|rep|lane|run)( ?(id|no|number))?$| id$/,
  /** These divide the samples, but are seldom what a study is about. age-1 is a gene. */
  demographic: /^(sex|gender|age|race|ethnicity)\b(?! \d)/,
  /** What became of a patient, or was computed to foretell it. */
  followUp:
    /\b(os|[dpr]f[si]|dss|surv\w*|fu ?(time|stat\w*)|follow ?up|days|months|years|time|event|death|vital|censor\w*|risk)\b|score\b/,
  /** A spreadsheet's last row or column. */
  total: /^((grand )?totals?|sum|mean|average)$/,
};

export type Meaning = keyof typeof MEANINGS;

/** Names of what says which sample this is, or to which group it belongs. */
export const SAMPLE_KEYS: Meaning[] = ["class", "outcome", "patient", "batch", "technical", "sample", "id"];
const SAMPLE_FACT = new RegExp(
  [...SAMPLE_KEYS, "demographic", "followUp", "total"].map((meaning) => MEANINGS[meaning as Meaning].source).join("|"),
);

/** Whether a key is that of anything which is known of a sample without being a gene. */
export function isFactKey(key: string): boolean {
  return SAMPLE_FACT.test(key);
}

export function means(name: string, ...meanings: Meaning[]): boolean {
  return keyMeans(nameKey(name), ...meanings);
}

export function keyMeans(key: string, ...meanings: Meaning[]): boolean {
  for (const meaning of meanings) if (MEANINGS[meaning].test(key)) return true;
  return false;
}
