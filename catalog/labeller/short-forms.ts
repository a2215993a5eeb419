import type { AskedDisease } from "./asked-disease.ts";
import { NO_INITIALS } from "./glossary.ts";
import { stemOf } from "./ontology.ts";
import { withoutSites } from "./tissues.ts";
import { phraseOf, tellingWords } from "./words.ts";

/**
 * The words by which these values may shorten the disease's name without saying so: its first word, as in "Duchenne",
 * or a few of its letters in order, as in "FM" for fibromyalgia. Only the series' subject can bear them out.
 */
export function shortFormsIn(values: readonly string[], { names, isTumor }: AskedDisease): Set<string> {
  // The first word of a tumour's name is mostly its organ, and "LN" may be its normal tissue or a lymph node.
  if (isTumor) return new Set();
  const name = phraseOf(names[0]);
  const [first = ""] = tellingWords(withoutSites(name));
  const text = values.join(" ");
  const whole = (text.toLowerCase().match(/[a-z]{6,}/g) ?? []).filter(
    (word) => name.startsWith(first) && stemOf(word) === stemOf(first).replace(/ism$/, ""),
  );
  const abbreviations = [...new Set(text.match(/\b[A-Z]{2,3}\b/g))]
    .filter((short) => !NO_INITIALS.test(short))
    .map((short) => short.toLowerCase())
    .filter((short) => !name.startsWith(short) && new RegExp(`^${[...short].join(".*")}`).test(name));
  // Two that fit are two groups, and either may be the disease.
  return new Set([...whole, ...(abbreviations.length === 1 ? abbreviations : [])]);
}
