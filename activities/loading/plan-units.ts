import { groups, range } from "d3-array";
import type { UnitColumn } from "../../catalog/design/unit-columns.ts";
import { LARGEST_MEAN_GROUP } from "../../catalog/table/find-patients.ts";
import { count, list, quote } from "../../catalog/wording.ts";
import { type CopyGroup, SAME_VALUES } from "../../methods/design/copies.ts";
import { likenessOf } from "../../methods/design/likeness.ts";
import { GROUPS_OF_DESIGN } from "../../methods/design/sample-tree.ts";
import { type Design, samplesOfClass, unitsOf } from "../../methods/statistics/design.ts";
import type { SampleProducts } from "../../methods/statistics/sample-products.ts";
import { SIGNIFICANCE } from "../../methods/verdict/criteria.ts";
import type { Selection } from "../../store/tables/array.ts";

/** For a column whose name says nothing, since a sheet may have many. */
const BEYOND_DOUBT = 0.01;

/** Each sample's unit, once the samples of each group share one. It takes the id of the first unit among them. */
function joined(units: Design["units"], size: number, parts: { id: string; samples: number[] }[]): string[] {
  const ids = units?.slice() ?? range(size).map(() => "");
  for (const { id: own, samples } of parts) {
    const earlier = new Set(samples.map((sample) => ids[sample]).filter(Boolean));
    const [id = own] = earlier;
    if (earlier.size > 1) for (const sample of range(size)) if (earlier.has(ids[sample])) ids[sample] = id;
    for (const sample of samples) ids[sample] = id;
  }
  return ids;
}

/** Copies become one unit. If the user has said who the patients are, only samples with the same values do. */
export function joinCopies(
  named: Design["units"],
  copies: readonly CopyGroup[],
  { labels, sampleIds }: Selection,
  isDeclared: boolean,
): { units: Design["units"]; notes: string[] } {
  const isKnown = ({ samples }: CopyGroup): boolean =>
    samples.every((sample) => named?.[sample] && named[sample] === named[samples[0]]);
  const isMixed = ({ samples }: CopyGroup): boolean => samples.some((sample) => labels[sample] !== labels[samples[0]]);
  const namesOf = (some: CopyGroup[]): string =>
    list(
      some.map(({ samples }) => samples.map((sample) => quote(sampleIds[sample])).join(" = ")),
      String,
    );
  const merged = copies.filter(({ distance }) => !isDeclared || distance <= SAME_VALUES);
  const apart = copies.filter((group) => !merged.includes(group) && !isKnown(group));
  const alike = merged.filter((group) => !isMixed(group) && !isKnown(group));
  // A patient's two samples may well be alike, but not the same.
  const mixed = merged.filter((group) => isMixed(group) && (!isKnown(group) || group.distance <= SAME_VALUES));
  const parts = merged.map(({ samples }) => ({
    id: `copies of ${sampleIds[samples[0]]} (sample ${samples[0] + 1})`,
    samples,
  }));
  return {
    units: merged.length > 0 ? joined(named, labels.length, parts) : named,
    notes: [
      alike.length > 0 &&
        `Copies or replicates, in ${count(alike.length, "group")}, each count as one patient: ${namesOf(alike)}.`,
      mixed.length > 0 &&
        `Copies or replicates with different labels, which each count as one patient: ${namesOf(mixed)}. ` +
          "Unless they are a patient's pair, a label is wrong: correct it, or use --exclude.",
      apart.length > 0 && `As alike as replicates, but kept apart as --patient says: ${namesOf(apart)}.`,
    ].filter((note) => note !== false),
  };
}

/** What a column's groups turn out to be. */
export type Grouping = { units: string[]; why: string } | { blocks: string[]; why: string };

/** `areHalves` says that the `labels` only cut a number in two. */
export function judgeGroups(
  { name, kind, values }: UnitColumn,
  products: SampleProducts,
  labels: readonly number[],
  design: Design,
  areHalves: boolean,
): Grouping | undefined {
  const { within, across } = likenessOf(products, labels, design, values);
  const asUnits = (idOf: (sample: number) => string, why: string): Grouping | undefined => {
    const grouped = range(labels.length).filter((sample) => values[sample] !== "");
    const parts = groups(grouped, idOf).map(([id, samples]) => ({ id: `${name} ${id}`, samples }));
    const units = joined(design.units, labels.length, parts);
    const countIn = (own: Design, samples = range(labels.length)): number => unitsOf(own, samples).length;
    const hasSeveral = [...new Set(labels)].every((label) => countIn({ units }, samplesOfClass(labels, label)) > 1);
    return hasSeveral && countIn({ units }) < countIn(design) ? { units, why } : undefined;
  };
  if (across.p <= BEYOND_DOUBT) {
    const areManySmall = new Set(values).size >= Math.max(GROUPS_OF_DESIGN, values.length / LARGEST_MEAN_GROUP);
    if (kind === "individual" || areManySmall) {
      return asUnits((sample) => values[sample], "since its groups hold both classes, and their samples are alike");
    }
    return kind === "enclosure"
      ? { blocks: values, why: "since its groups are alike, and hold both classes" }
      : undefined;
  }
  // An id that both classes use is then only a count within each.
  const inClass = (sample: number): string =>
    areHalves ? values[sample] : `${values[sample]} (class ${labels[sample] + 1})`;
  if (kind === "individual") return asUnits(inClass, "by its name, and since some ids repeat");
  const areAlikeIn = (label: number): boolean => {
    const own = values.map((value, sample) => (labels[sample] === label ? value : ""));
    const hasRepeats = new Set(own.filter(Boolean)).size < own.filter(Boolean).length;
    return !hasRepeats || likenessOf(products, labels, design, own).within.beaten <= SIGNIFICANCE;
  };
  // Replicates are alike in every class, and a subtype only in the tumours.
  const areAlike =
    kind === "enclosure"
      ? within.beaten <= SIGNIFICANCE
      : within.p <= BEYOND_DOUBT && [...new Set(labels)].every(areAlikeIn);
  return areAlike
    ? asUnits(inClass, "since its groups lie within the classes, and their samples are alike")
    : undefined;
}
