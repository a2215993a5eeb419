import { range, sort } from "d3-array";
import { SMALLEST_CLASS } from "../pairings.ts";
import { type Comparison, isLargeEnough, meaningOf, meaningsAmong, narrow } from "./comparison.ts";
import { HEALTHY, UNTREATED } from "./controls.ts";
import type { Meaning } from "./read-phrase.ts";
import type { ReadField, ReadSeries } from "./read-series.ts";
import { tissuesIn } from "./tissues.ts";

const START = /^((pre|before)( \w+)?|((day|week|wk|month|hour|time|[dwmt]) )?0( [a-z]+)?|none|no|medi(um|a)|control)$/;

/** A comparison for each key that has both cases and controls, the most trustworthy first. */
export function candidateComparisons(series: ReadSeries): Comparison[] {
  const candidates = series.fields.flatMap((field) => sidesOf(field, series) ?? []);
  // A patient's diagnosis also stands on the normal tissue that was taken from them.
  const isContradicted = ({ cases }: Comparison): boolean =>
    candidates.some(({ label }) => cases.some((sample) => meaningOf(label, sample).role === "control"));
  return sort(
    candidates,
    (one) => !isLargeEnough(one),
    (one) => series.asked.isTumor && isContradicted(one),
    ({ label }) => label.kind === "text",
    isSideNote,
    ({ isImplied }) => isImplied,
    ({ cases, controls }) => -(cases.length + controls.length),
    ({ label }) => label.meanings.size,
  );
}

/** A key about something else, most of whose values are not understood, may name the disease in passing: "RET/PTC". */
function isSideNote({ label, cases }: Comparison): boolean {
  const unread = label.values.filter((value) => label.meanings.get(value)?.role === "unread");
  return label.kind === "other" && unread.length > cases.length;
}

function sidesOf(label: ReadField, { asked, title }: ReadSeries): Comparison | undefined {
  if (["aside", "culture", "strain"].includes(label.kind)) return undefined;
  const having = (test: (meaning: Meaning) => boolean): number[] =>
    range(label.values.length).filter((sample) => test(meaningOf(label, sample)));
  const best = (tiers: number[][]): number[] =>
    tiers.find(({ length }) => length >= SMALLEST_CLASS) ?? tiers.find(({ length }) => length > 0) ?? [];

  // Beside "psoriatic arthritis", plain "arthritis" is another kind. Beside "lung cancer", a "tumour" is one more.
  const namesCases = having(({ role, isImplied }) => role === "case" && !isImplied).length > 0;
  const takesImplied =
    !namesCases || (asked.wholeSite !== undefined && /SAME|SUBTYPE/.test(title) && !title.includes("OTHERTUMOR"));
  const isCase = ({ role, isImplied }: Meaning): boolean => role === "case" && (takesImplied || !isImplied);
  const cases = best([having((one) => isCase(one) && !one.isSecondBest), having(isCase)]);
  // Under "treatment", a "control" is what was left alone, unless the cases have what no one could have been given.
  const mayBeGiven = ["treatment", "time"].includes(label.kind) && (asked.isInfection || !namesCases);
  const isControl = ({ role, phrase }: Meaning): boolean =>
    role === "control" && (!mayBeGiven || HEALTHY.test(phrase) || phrase.includes("SAME"));
  const controls = best([having((one) => isControl(one) && !one.isSecondBest), having(isControl)]);
  if (cases.length === 0 || controls.length === 0) return undefined;
  const isImplied = meaningsAmong(label, cases).some((meaning) => meaning.isImplied);
  return { label, cases, controls, narrowedBy: [], isImplied };
}

/** Without the samples that another key shows to be cultures. A label that tells cultures apart needs no help. */
export function withoutCultures(comparison: Comparison, fields: readonly ReadField[]): Comparison {
  if ([...comparison.label.meanings.values()].some(({ role }) => role === "culture")) return comparison;
  return fields.reduce((kept, field) => narrow(kept, field, (meaning) => !isCulture(field, meaning)), comparison);
}

export function isCulture({ kind }: ReadField, { role, phrase }: Meaning): boolean {
  if (kind !== "culture") return role === "culture" && kind !== "aside";
  // Some submitters fill in every key: "cell line: PBMC".
  return role !== "missing" && !/^(none|no|primary.*)$/.test(phrase) && tissuesIn(phrase).length === 0;
}

/** Without the cases that another key shows to be spared tissue, or to have another disease. */
export function withoutFalseCases(comparison: Comparison, fields: readonly ReadField[]): Comparison {
  return fields.reduce((kept, field) => {
    if (!["diagnosis", "site", "text", "other"].includes(field.kind)) return kept;
    const ofControls = new Set(meaningsAmong(field, kept.controls));
    const saysWhich = comparison.isImplied && field.kind !== "other";
    const isFalse = (meaning: Meaning): boolean => {
      if (meaning.role === "other disease") return saysWhich && namesRival(meaning, comparison);
      const isSpared = meaning.role === "spared" || (meaning.role === "control" && field.kind !== "other");
      return isSpared && !ofControls.has(meaning);
    };
    return narrow(kept, field, (meaning) => !isFalse(meaning));
  }, comparison);
}

/** A tumour is still one in a patient who has hepatitis. */
function namesRival({ phrase }: Meaning, { label, cases }: Comparison): boolean {
  return (
    /OTHERTUMOR|OTHERGROWTH/.test(phrase) || !meaningsAmong(label, cases).some((one) => one.phrase.includes("TUMOR"))
  );
}

/** Only the samples from before a treatment or stimulus, where there are enough of them. */
export function atBaseline(comparison: Comparison, fields: readonly ReadField[]): Comparison {
  const isBaseline = ({ phrase }: Meaning): boolean => UNTREATED.test(phrase) || START.test(phrase);
  return fields.reduce((kept, field) => {
    if (field.kind !== "treatment" && field.kind !== "time") return kept;
    // Healthy people are often sampled once, and have no time.
    const ofControls = meaningsAmong(field, kept.controls);
    const exempt = new Set(ofControls.some(isBaseline) ? [] : ofControls);
    if (!meaningsAmong(field, kept.cases).some(isBaseline)) return kept;
    const early = narrow(kept, field, (meaning) => isBaseline(meaning) || exempt.has(meaning));
    return isLargeEnough(early) ? early : kept;
  }, comparison);
}
