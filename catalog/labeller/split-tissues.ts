import { sort } from "d3-array";
import { type Comparison, isLargeEnough, meaningsAmong, narrow, samplesOf } from "./comparison.ts";
import { ADJACENT, CONTROL, HEALTHY } from "./controls.ts";
import type { Meaning } from "./read-phrase.ts";
import type { ReadField, ReadSeries } from "./read-series.ts";
import { isFraction, isSolid, siteWords, tissueIn, tissuesIn } from "./tissues.ts";
import { tellingWords } from "./words.ts";

/** A site's value may also say how ill the tissue is. */
const CONDITION = /^([A-Z]+|non|un\w+ed|lesion\w*|involved|inflamed|affected|diseased?|patient|case|donor|positive)$/;

/** One comparison for each tissue, and for each part of it that the series tells apart. Some may lack a side. */
export function splitByTissue(comparison: Comparison, series: ReadSeries): Comparison[] {
  return placeFields(comparison, series).reduce(
    (parts, field) =>
      parts
        .flatMap((part) => byTissue(part, field, series))
        .flatMap((part) => (series.asked.organ ? atAskedSite(part, field, series) : bySite(part, field))),
    [comparison],
  );
}

/** The fields that may name a tissue, the most trustworthy first. */
function placeFields({ label, cases, controls }: Comparison, { fields }: ReadSeries): ReadField[] {
  // Where only patients have a "location", it is that of their disease.
  const placesBothSides = (field: ReadField): boolean =>
    [cases, controls].every((side) => meaningsAmong(field, side).some(({ phrase }) => tissueIn(phrase)));
  const mayName = (field: ReadField): boolean =>
    field === label ||
    ["site", "text"].includes(field.kind) ||
    (["diagnosis", "other", "culture"].includes(field.kind) && placesBothSides(field));
  return sort(
    fields.filter(mayName),
    ({ kind }) => kind !== "site",
    ({ kind }) => kind === "text",
  );
}

function splitBy(part: Comparison, field: ReadField, nameOf: (meaning: Meaning) => string | undefined): Comparison[] {
  const names = new Map(meaningsAmong(field, samplesOf(part)).map((meaning) => [meaning, nameOf(meaning)]));
  return [...new Set(names.values())].map((name) =>
    narrow(part, field, (meaning) => names.has(meaning) && names.get(meaning) === name),
  );
}

function byTissue(part: Comparison, field: ReadField, { asked }: ReadSeries): Comparison[] {
  const meanings = meaningsAmong(field, samplesOf(part));
  const named = [...new Set(meanings.flatMap(({ phrase }) => tissueIn(phrase, asked.organ) ?? []))];
  const solids = named.filter(isSolid);
  const ofTumor = asked.organ ?? (solids.length === 1 ? solids[0] : "tumor");
  const saysTumor = ({ phrase }: Meaning): boolean =>
    asked.isTumor &&
    !asked.isOfBlood &&
    (field.kind === "site" || field === part.label ? /SAME|SUBTYPE|TUMOR/ : /\bTUMOR/).test(phrase);
  const tissueOf = (meaning: Meaning): string | undefined =>
    tissueIn(meaning.phrase, asked.organ) ?? (saysTumor(meaning) ? ofTumor : undefined);
  const tissues = new Set(meanings.flatMap((meaning) => tissueOf(meaning) ?? []));
  return tissues.size < 2 ? [part] : splitBy(part, field, (meaning) => tissueOf(meaning) ?? asked.organ);
}

/** A tumour's place in its organ is no other tissue, but the colon is not the rectum if that was asked for. */
function atAskedSite(part: Comparison, field: ReadField, { asked: { wholeSite } }: ReadSeries): Comparison {
  const isThere = ({ phrase }: Meaning): boolean => siteWords(phrase).some((word) => word === wholeSite);
  if (![part.cases, part.controls].every((side) => meaningsAmong(field, side).some(isThere))) return part;
  return narrow(part, field, (meaning) => isThere(meaning) || siteWords(meaning.phrase).length === 0);
}

function bySite(part: Comparison, field: ReadField): Comparison[] {
  const isCondition = (word: string): boolean => [CONDITION, HEALTHY, CONTROL, ADJACENT].some((one) => one.test(word));
  const split = (wordsOf: (phrase: string) => string[]): Comparison[] =>
    splitBy(part, field, ({ phrase }) => [...new Set(wordsOf(phrase))].sort().join(" "));
  const isOfSites = field.kind === "site" && field !== part.label;
  // Any word may name a site that the vocabulary lacks. Within a known tissue, that is not worth the whole comparison.
  const fine = isOfSites ? split((phrase) => tellingWords(phrase).filter((word) => !isCondition(word))) : undefined;
  const isKnown = meaningsAmong(field, samplesOf(part)).every(({ phrase }) => tissueIn(phrase));
  const parts = fine && (fine.some(isLargeEnough) || !isKnown) ? fine : split(siteWords);
  // Where no site has both sides, they are the submitter's two ways to name one tissue.
  return parts.some(({ cases, controls }) => cases.length > 0 && controls.length > 0) ? parts : [part];
}

/** The tissue that the samples' own annotations name. */
export function statedTissue(comparison: Comparison, series: ReadSeries): string | undefined {
  const named = placeFields(comparison, series).flatMap((field) =>
    meaningsAmong(field, samplesOf(comparison)).flatMap(({ phrase }) => tissueIn(phrase, series.asked.organ) ?? []),
  );
  return named.find(isFraction) ?? named[0];
}

/** The samples' own word goes first; then a text that names one tissue alone. */
export function tissueOf(comparison: Comparison, series: ReadSeries): string | undefined {
  const stated = statedTissue(comparison, series);
  if (stated) return stated;
  const { asked, design, title, summary } = series;
  const { label, cases, controls } = comparison;
  const isTumor = meaningsAmong(label, [...cases, ...controls]).some(
    ({ phrase }) => /\bTUMOR/.test(phrase) || ADJACENT.test(phrase),
  );
  if (asked.organ && (isTumor || label.kind === "site")) return asked.organ;
  for (const text of asked.organ ? [design, title] : [design, title, summary]) {
    const named = tissuesIn(text).filter((name, _, all) => name !== "intestine" || all.length === 1);
    const fractions = named.filter(isFraction);
    if (fractions.length === 1 && !named.some(isSolid)) return fractions[0];
    if (named.length === 1 && !(asked.organ && isSolid(named[0]))) return named[0];
    if (named.length > 0) return named.every(isSolid) ? asked.organ : undefined;
  }
  return asked.organ;
}
