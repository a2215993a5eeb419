import { range } from "d3-array";
import type { OutcomeKind } from "../methods/outcomes/index.ts";
import type { Entry } from "./entry.ts";
import { type Described, findOutcome } from "./find-outcome.ts";
import { fold } from "./labels.ts";
import { type Class, type Classes, deriveClasses, derivePairings, excludedSamples, REST_NAMES } from "./pairings.ts";
import { decide, inRoleOrder } from "./reading.ts";
import { list } from "./wording.ts";

/** The samples of one array, class by class, with what is to be said of them. */
export interface Comparison extends Classes {
  /** Absent for two classes. `values` are by the samples' positions in the dataset. */
  outcome?: { kind: OutcomeKind; name: string; values?: Map<number, number> };
}

/**
 * All that a dataset is asked: survival or a number first, if its sheet holds one, and then its classes as the entry
 * pairs them. `takeTogether` may put some classes in the place of every pairing.
 */
export function deriveComparisons(
  dataset: Described,
  entry: Entry,
  takeTogether: (classes: Class[]) => Class[] | undefined,
): Comparison[] {
  const excluded = excludedSamples(dataset, entry);
  const { found, notes } = findOutcome(dataset, entry, excluded);
  const first: Comparison[] = [];
  if (found) {
    const { kind, name, samples, labels, values } = found;
    const idsOf = (some: Iterable<number>): string[] => [...some].map((sample) => dataset.samples[sample]);
    const used = new Set([...samples, ...excluded]);
    const unknown = idsOf(range(dataset.samples.length).filter((sample) => !used.has(sample)));
    const columns = found.columns ?? [];
    const isOthers = ({ role, names }: Classes["reading"][number]): boolean =>
      columns.length === 0 || (role !== "class" && !columns.some((column) => names.join() === column.name));
    first.push({
      classes: found.classes.map((own, label) => ({
        name: own,
        samples: samples.filter((_, row) => labels[row] === label),
      })),
      outcome: { kind, name, values: values && new Map(values.map((value, row) => [samples[row], value])) },
      setAside: [],
      reading: inRoleOrder([
        ...(dataset.reading ?? []).filter(isOthers),
        ...columns.flatMap((column) => decide("outcome", [column.name], column.why)),
        ...decide("left out", idsOf(excluded), "samples that you excluded"),
        ...decide("left out", unknown, "samples without an outcome"),
      ]),
      notes: [
        ...notes,
        ...(excluded.size > 0 ? [`Excluded: ${list(idsOf(excluded))}.`] : []),
        ...(unknown.length > 0 ? [`Left out for want of an outcome: ${list(unknown)}.`] : []),
      ],
    });
    if (!found.besidePairs) return first;
  }
  const { classes, ...said } = deriveClasses(dataset, entry);
  const together = classes.length > 2 ? takeTogether(classes) : undefined;
  const groups = together ? [{ classes: together }] : pairClasses(classes, entry);
  return [...first, ...groups.map((group) => ({ ...said, notes: [...notes, ...said.notes], ...group }))];
}

/** Two classes are one pair, however they are asked for. */
function pairClasses(classes: Class[], entry: Entry): (Partial<Comparison> & Pick<Comparison, "classes">)[] {
  const asked = new Set(classes.length > 2 ? (entry.pairings ?? ["pairs"]) : ["pairs"]);
  const restName = REST_NAMES.find((name) => !classes.some((own) => fold(own.name) === name)) ?? REST_NAMES[2];
  const restOf = (own: Class): Class => ({
    name: restName,
    samples: classes.flatMap((other) => (other === own ? [] : other.samples)).sort((a, b) => a - b),
  });
  return [
    ...(asked.has("together")
      ? [{ classes, setAside: [], outcome: { kind: "classes" as const, name: "together" } }]
      : []),
    ...(asked.has("pairs") ? derivePairings(classes).map((pair) => ({ classes: pair })) : []),
    ...(asked.has("rest") ? classes.map((own) => ({ classes: [own, restOf(own)] })) : []),
  ];
}
