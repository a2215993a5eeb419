import { anyOf, phraseOf } from "./words.ts";

/** Words for people or tissue without the disease. */
export const HEALTHY = anyOf(`normal|healthy|unaffected|uninfected|undiseased|neurotypical|typically developing|hc|hv|
  non (tumor|cancer|malignant|neoplasm|disease|diseased|infected|affected|failing)|(disease|tumor|cancer) free`);
/** These leave open whether it is a person or a culture that was left alone. */
export const CONTROL = anyOf("control|ctrl|ctl|cntl|cntrl|ctr");
/** Tissue beside a tumour. */
export const ADJACENT = anyOf(
  "adjacent|adj|surrounding|(para|peri) (tumor|cancer|carcinoma|TUMOR|SAME)|uninvolved|non involved",
);
/** The arm of an experiment to which nothing was done. */
export const UNTREATED = anyOf(`wt|wild ?type|mock|sham|dmso|vehicle|veh|pbs|saline|placebo|untreated|unstimulated|
  unexposed|untransfected|(non|not|no) (treated|treatment|stimulated|stimulation|exposed|targeting)|scrambled?|
  empty vector|parental|baseline|(si|sh|sg) ?(nc|nt|ctrl|control|scr)`);
/** "Normal-like" is a subtype of breast cancer, and "normal karyotype" one of leukaemia. */
export const NO_CONTROL = anyOf(
  `(non|not|no) (normal|control|healthy)|normal (like|karyotype|cytogenetic)|cytogenetically normal|
  (poor|good|glycemic|local) control`,
  "g",
);

/** A class of people or tissue without the disease, or one that is plainly called the control. */
export function isControlClass(name: string): boolean {
  const phrase = phraseOf(name);
  return phrase.search(NO_CONTROL) < 0 && [HEALTHY, CONTROL, ADJACENT].some((words) => words.test(phrase));
}

/**
 * How surely a class is the one that the others are measured against: 0 if not at all. Healthy people come before
 * untreated patients, and "WT DMSO" before "KO DMSO".
 */
export function controlRank(name: string): number {
  if (isControlClass(name)) return Number.MAX_SAFE_INTEGER;
  const phrase = phraseOf(name);
  return phrase === "none" ? 1 : (phrase.match(new RegExp(UNTREATED, "g"))?.length ?? 0);
}
