import { groups, sort } from "d3-array";
import { count } from "../wording.ts";
import type { FoundRow } from "./finding.ts";

export interface Tally {
  proposed: string[];
  unsure: string[];
  /** The commonest cause first. */
  skipped: [cause: string, accessions: string[]][];
  total: number;
}

export const countSeries = (number: number): string => `${count(number)} series`;

/** Each series once, under the best that any of its platforms and tissues gave. */
export function tally(rows: readonly FoundRow[]): Tally {
  const ranked = sort(rows, ({ status }) => ["proposed", "unsure", "none"].indexOf(status));
  const best = groups(ranked, ({ accession }) => accession).map(([, [row]]) => row);
  const of = (status: FoundRow["status"]): FoundRow[] => best.filter((row) => row.status === status);
  const accessions = (some: FoundRow[]): string[] => some.map(({ accession }) => accession);
  const byCause = groups(of("none"), ({ cause }) => cause ?? "");
  return {
    proposed: accessions(of("proposed")),
    unsure: accessions(of("unsure")),
    skipped: sort(byCause, ([, own]) => -own.length).map(([cause, own]) => [cause, accessions(own)]),
    total: best.length,
  };
}

/** A first line with the totals, and one for each cause. */
export function describeTally(rows: readonly FoundRow[]): string[] {
  const { proposed, unsure, skipped, total } = tally(rows);
  const rest = total - proposed.length - unsure.length;
  return [
    `${countSeries(total)}: ${count(proposed.length)} proposed, ${count(unsure.length)} unsure, ${count(rest)} skipped.`,
    ...skipped.map(([cause, own]) => `  ${count(own.length)} skipped: ${cause}`),
  ];
}
