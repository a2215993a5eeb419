import { sort } from "d3-array";
import { groupLabels } from "../labels.ts";
import { SMALLEST_CLASS } from "../pairings.ts";
import { count, list, quote } from "../wording.ts";
import { atBaseline, candidateComparisons, isCulture, withoutCultures, withoutFalseCases } from "./choose-sides.ts";
import { type Comparison, isLargeEnough, meaningOf, samplesOf } from "./comparison.ts";
import { ANIMAL, EXPOSED_IN_A_DISH, GROWN, TAKEN_FROM_PEOPLE } from "./cultures.ts";
import { diseaseFinder } from "./find-diseases.ts";
import { isSecondChannel } from "./keys.ts";
import type { Cause, Choice, Proposal } from "./proposal.ts";
import type { Meaning } from "./read-phrase.ts";
import { type ReadField, type ReadSeries, readSeries, type SeriesAnnotations } from "./read-series.ts";
import { splitByTissue, statedTissue, tissueOf } from "./split-tissues.ts";
import { areControlsIll, hasAskedCases } from "./whose-cases.ts";

const MOST_CHOICE_VALUES = 12;

/**
 * The comparisons of a disease with controls that a series holds, one for each tissue. Where its annotations leave
 * doubt there is one item instead, which is unsure or none, and says why.
 */
export function proposeLabels(question: string, annotations: SeriesAnnotations): Proposal[] {
  const series = readSeries(annotations, diseaseFinder(question));
  const isOfPeople = !annotations.organism || /homo sapiens|human/i.test(annotations.organism);
  if (isOfPeople && isOfAnimals(series)) return [abstain(series, "none", "animals")];
  const attempts = candidateComparisons(series).map((candidate) => attempt(candidate, series));
  // A lesser key may stand in for a better one only where that one is too coarse, never where it raises a doubt.
  const decisive = attempts.find(([{ cause }]) => cause !== "the cases may have another disease");
  return decisive ?? attempts[0] ?? [withoutComparison(series)];
}

function attempt(candidate: Comparison, whole: ReadSeries): Proposal[] {
  const isOfChannel = ({ name }: ReadField): boolean => isSecondChannel(name) === isSecondChannel(candidate.label.name);
  const series = { ...whole, fields: whole.fields.filter(isOfChannel) };
  const { fields } = series;
  const doubt = (status: Proposal["status"], cause: Cause): Proposal[] => [abstain(series, status, cause, candidate)];

  const parts = splitByTissue(withoutFalseCases(withoutCultures(candidate, fields), fields), series);
  const usable = parts.filter(isLargeEnough);
  const proposed = usable.filter((part) => hasAskedCases(part, series));
  if (areControlsIll(candidate, series)) return doubt("unsure", "the controls may have the disease");

  if (candidate.isImplied && !series.namesDisease && proposed.length === 0) {
    return doubt("none", "no sample has the disease");
  }
  if (!isLargeEnough(candidate)) return doubt("none", "too few samples");
  if (!isLargeEnough(withoutCultures(candidate, fields)) || seemsCultured(candidate, series)) {
    return doubt("unsure", "cell lines or cultures");
  }
  if (usable.length === 0) {
    const isShared = parts.some(({ cases, controls }) => cases.length > 0 && controls.length > 0);
    if (!isShared && parts.length > 1) return doubt("unsure", "cases and controls are of different tissues");
    return doubt("unsure", isShared ? "too few samples" : "the cases may have another disease");
  }
  if (proposed.length === 0) return doubt("unsure", "the cases may have another disease");
  return proposed.map((part) => propose(atBaseline(part, fields), series));
}

function isOfAnimals({ fields, title, design }: ReadSeries): boolean {
  const isAnimal = ({ phrase }: Meaning): boolean => ANIMAL.test(phrase);
  const text = `${title} , ${design}`;
  const hasPeople =
    /\b(human|patient|people|subject|individual|donor|biopsy)\b/.test(text) &&
    !fields.some(({ kind }) => kind === "strain");
  return (ANIMAL.test(text) && !hasPeople) || fields.some(({ meanings }) => [...meanings.values()].every(isAnimal));
}

/** The design speaks of cultures and of nothing else, and the label does not tell them from the rest. */
function seemsCultured(comparison: Comparison, series: ReadSeries): boolean {
  const [{ label }, { title, design }] = [comparison, series];
  if (statedTissue(comparison, series) === "fibroblasts") return true;
  if ([...label.meanings.values()].some(({ role }) => role === "culture")) return false;
  const text = `${title} , ${design}`;
  return EXPOSED_IN_A_DISH.test(design) || (GROWN.test(text) && !TAKEN_FROM_PEOPLE.test(text));
}

function withoutComparison(series: ReadSeries): Proposal {
  const fields = series.fields.filter(({ kind }) => ["diagnosis", "site", "text", "other"].includes(kind));
  const has = ({ meanings }: ReadField, role: Meaning["role"]): boolean =>
    [...meanings.values()].some((meaning) => meaning.role === role);
  const beside = (first: Meaning["role"], second: Meaning["role"]): boolean =>
    fields.some((field) => has(field, first) && has(field, second));
  const isAllCultured = series.fields.some((field) =>
    [...field.meanings.values()].every((one) => isCulture(field, one)),
  );
  if (isAllCultured) return abstain(series, "none", "cell lines or cultures");
  if (series.namesDisease) {
    if (beside("case", "spared")) return abstain(series, "unsure", "the controls are patients' own tissue");
    const isOpen = fields.some((field) => field.kind === "diagnosis" && has(field, "case") && has(field, "unread"));
    if (isOpen || beside("control", "unread")) return abstain(series, "unsure", "the values are not understood");
  }
  if (fields.some((field) => has(field, "case")) && series.namesDisease) return abstain(series, "none", "no controls");
  const statesOthers = fields.some((field) => has(field, "other disease") || has(field, "control"));
  return abstain(series, "none", statesOthers ? "no sample has the disease" : "the samples do not state a diagnosis");
}

function propose(comparison: Comparison, series: ReadSeries): Proposal {
  const { label, cases, controls, isImplied } = comparison;
  const { question } = series.asked;
  const sides = describeSides(comparison);
  const tissue = tissueOf(comparison, series);
  const isLeftOut = (value: string): boolean =>
    !["case", "control", "missing"].includes(label.meanings.get(value)?.role ?? "missing");
  const leftOut = [...label.meanings.keys()].filter(isLeftOut);
  const why = [
    `${quote(label.name)} has ${count(cases.length, "case")} and ${count(controls.length, "control")}`,
    isImplied
      ? `the series shows that ${list(sides.cases.slice(0, 1))} means ${question}`
      : "the cases' values name the disease",
    ...(leftOut.length > 0 ? [`left out: ${list(leftOut)}`] : []),
    ...(tissue ? [] : ["its tissue is not stated, so it joins no other series"]),
  ].join("; ");
  const contrast = tissue && `${question} in ${tissue}`;
  return { status: "proposed", ...sides, ...(tissue && { tissue, contrast }), why, choices: [] };
}

function describeSides(comparison: Comparison): Pick<Proposal, "label" | "cases" | "controls" | "where" | "samples"> {
  const { label, cases, controls, narrowedBy } = comparison;
  const valuesOf = ({ values }: ReadField, samples: number[]): string[] => [
    ...new Set(samples.map((sample) => values[sample])),
  ];
  return {
    label: label.name,
    cases: valuesOf(label, cases),
    controls: valuesOf(label, controls),
    where: Object.fromEntries(narrowedBy.map((field) => [field.name, valuesOf(field, samplesOf(comparison))])),
    samples: { cases, controls },
  };
}

function abstain(series: ReadSeries, status: Proposal["status"], cause: Cause, guess?: Comparison): Proposal {
  const nothing = { cases: [], controls: [], where: {}, samples: { cases: [], controls: [] } };
  if (status === "none") return { status, ...nothing, cause, why: cause, choices: [] };
  return { status, ...(guess ? describeSides(guess) : nothing), cause, why: cause, choices: choicesOf(series) };
}

/** The keys that divide the samples into a few groups, those that speak of cases or controls first. */
function choicesOf({ fields }: ReadSeries): Choice[] {
  const isTelling = (field: ReadField): boolean =>
    field.values.some((_, sample) => ["case", "control"].includes(meaningOf(field, sample).role));
  return sort(fields, (field) => !isTelling(field)).flatMap(({ name: label, values }) => {
    const groups = groupLabels(values).map(({ name, samples }) => ({ name, size: samples.length }));
    const divides = groups.filter(({ size }) => size >= SMALLEST_CLASS).length > 1;
    return divides && groups.length <= MOST_CHOICE_VALUES ? { label, values: groups } : [];
  });
}
