import { range } from "d3-array";
import { OUTCOMES, type OutcomeKind } from "../methods/outcomes/index.ts";
import type { Dataset } from "./dataset.ts";
import type { Entry } from "./entry.ts";
import { type Class, type Classes, excludedSamples } from "./pairings.ts";
import { decide, inRoleOrder, type Reading } from "./reading.ts";
import { list } from "./wording.ts";

/** The samples of one array, class by class. */
export interface Comparison {
  classes: Class[];
  /** Absent for two classes. `values` are by the samples' positions in the dataset. */
  outcome?: { kind: OutcomeKind; name: string; values?: Map<number, number> };
}

type Described = Pick<Dataset, "samples" | "labels"> & Partial<Pick<Dataset, "traits">> & { reading?: Reading };

/** The first kind of outcome, other than pairs of classes, that the dataset's sheet holds. */
export function findOutcome(
  dataset: Described,
  entry: Pick<Entry, "exclude">,
): (Comparison & Pick<Classes, "reading" | "notes">) | undefined {
  const excluded = excludedSamples(dataset, entry);
  const rows = range(dataset.samples.length).filter((sample) => !excluded.has(sample));
  const cellsOf = (values: string[]): string[] => rows.map((sample) => values[sample]);
  const sheet = {
    labels: cellsOf(dataset.labels),
    columns: (dataset.traits ?? []).map(({ name, values }) => ({ name, cells: cellsOf(values) })),
  };
  for (const { kind, find } of OUTCOMES) {
    const found = find?.(sheet);
    if (!found) continue;
    const samples = found.samples.map((row) => rows[row]);
    const used = new Set(samples);
    const idsOf = (some: Iterable<number>): string[] => [...some].map((sample) => dataset.samples[sample]);
    const unknown = idsOf(rows.filter((sample) => !used.has(sample)));
    const values = found.values && new Map(found.values.map((value, place) => [samples[place], value]));
    return {
      classes: found.classes.map((name, label) => ({
        name,
        samples: samples.filter((_, place) => found.labels[place] === label),
      })),
      outcome: { kind, name: found.name, values },
      reading: inRoleOrder([
        ...(dataset.reading ?? []),
        ...decide("left out", idsOf(excluded), "samples that you excluded"),
        ...decide("left out", unknown, "samples without an outcome"),
      ]),
      notes: [
        ...(excluded.size > 0 ? [`Excluded: ${list(idsOf(excluded))}.`] : []),
        ...(unknown.length > 0 ? [`Left out for want of an outcome: ${list(unknown)}.`] : []),
      ],
    };
  }
  return undefined;
}
