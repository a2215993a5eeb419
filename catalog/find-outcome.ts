import { range } from "d3-array";
import { OUTCOMES, type OutcomeKind } from "../methods/outcomes/index.ts";
import type { Column, FoundOutcome, Sheet } from "../methods/outcomes/outcome.ts";
import type { Dataset, Field } from "./dataset.ts";
import type { Entry } from "./entry.ts";
import { InputError } from "./input-error.ts";
import type { Reading } from "./reading.ts";
import { namedField } from "./table/choose-field.ts";
import { eventOf } from "./table/hints.ts";
import { readNumbers } from "./trait-values.ts";

export type Described = Pick<Dataset, "samples" | "labels"> & Partial<Pick<Dataset, "traits">> & { reading?: Reading };

/**
 * The first kind of outcome, other than classes, that the dataset's sheet holds. Its `samples` are positions in the
 * dataset, and never `excluded` ones.
 */
export function findOutcome(
  dataset: Described,
  entry: Pick<Entry, "time" | "event" | "outcome" | "classes" | "control" | "merge" | "pairings">,
  excluded: ReadonlySet<number> = new Set(),
): { found?: FoundOutcome & { kind: OutcomeKind }; notes: string[] } {
  const rows = range(dataset.samples.length).filter((sample) => !excluded.has(sample));
  const sheet = sheetOf(dataset, entry, rows);
  const notes: string[] = [];
  for (const { kind, find } of OUTCOMES) {
    const finding = find?.(sheet);
    if (!finding) continue;
    if ("problem" in finding) throw new InputError(finding.problem);
    if (finding.note) notes.push(finding.note);
    if ("samples" in finding)
      return { found: { ...finding, kind, samples: finding.samples.map((row) => rows[row]) }, notes };
  }
  return { notes };
}

function sheetOf(dataset: Described, entry: Parameters<typeof findOutcome>[1], rows: number[]): Sheet {
  const name = dataset.reading?.find(({ role }) => role === "class")?.names[0] ?? "outcome";
  const fields: Field[] = [{ name, values: dataset.labels }, ...(dataset.traits ?? [])];
  const [label, ...columns] = fields.map(({ name, values }): Column => {
    const cells = rows.map((sample) => values[sample]);
    const numbers = readNumbers(cells);
    return { name, cells, numbers, oddCell: numbers ? undefined : cells.find((cell) => Number.isNaN(Number(cell))) };
  });
  const named = (key: string | undefined, flag: string): Column | undefined =>
    key === undefined ? undefined : [label, ...columns][fields.indexOf(namedField([fields], key, flag))];
  const event = eventOf(entry);
  // Who names or merges classes has said that there are classes.
  const outcome =
    entry.outcome ?? ((entry.classes ?? entry.control ?? entry.merge ?? entry.pairings) ? "classes" : undefined);
  return {
    label,
    columns,
    declared: {
      outcome,
      time: named(entry.time, "--time"),
      event: named(event?.key, "--event"),
      eventValues: event?.values,
    },
  };
}
