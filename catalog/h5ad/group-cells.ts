import { checkLimit, LIMITS } from "../limits.ts";
import type { Field } from "../table/table.ts";
import type { CellColumns } from "./cell-columns.ts";
import type { Factor } from "./read-frame.ts";

/** The cells of one type from one sample. */
export interface CellGroup {
  sample: number;
  type: string;
  cells: number;
}

export interface CellGroups {
  /** A donor's id, with its class or tissue where it has several. */
  samples: string[];
  /** The columns in which one donor's samples differ. */
  splitBy: Factor[];
  groups: CellGroup[];
  /** Undefined for a cell that is not wanted, or that has no donor or no type. */
  groupOf: (CellGroup | undefined)[];
}

export function groupCells(ids: Factor, { type, apart }: CellColumns, isWanted: (cell: number) => boolean): CellGroups {
  const text = ({ levels, codes }: Factor, cell: number): string => levels[codes[cell]];
  const [sampleOf, groups] = [new Map<string, number>(), new Map<string, CellGroup>()];
  const firstCells: number[] = [];
  const groupOf = Array.from(ids.codes, (id, cell) => {
    if (ids.levels[id] === "" || (type && text(type, cell) === "") || !isWanted(cell)) return undefined;
    const key = apart.reduce((joined, { codes }) => `${joined} ${codes[cell]}`, String(id));
    const sample = sampleOf.get(key) ?? firstCells.push(cell) - 1;
    checkLimit(sampleOf.set(key, sample).size, LIMITS.samples, "donors' samples");
    const name = `${sample} ${type?.codes[cell]}`;
    const group = groups.get(name) ?? { sample, type: type ? text(type, cell) : "", cells: 0 };
    groups.set(name, group);
    group.cells++;
    return group;
  });
  const isSplitBy = (column: Factor): boolean =>
    new Set(firstCells.map((cell) => `${ids.codes[cell]} ${column.codes[cell]}`)).size >
    new Set(firstCells.map((cell) => ids.codes[cell])).size;
  const splitBy = apart.filter(isSplitBy);
  const naming = [ids, ...splitBy];
  const samples = firstCells.map((cell) => naming.map((column) => text(column, cell) || "NA").join(" "));
  return { samples, splitBy, groups: [...groups.values()], groupOf };
}

/** What a column says of each sample. Undefined if it differs among one sample's cells. */
export function sampleField(
  { name, levels, codes }: Factor,
  { groupOf }: CellGroups,
  samples: number[],
): Field | undefined {
  const seen: number[] = [];
  for (const [cell, group] of groupOf.entries()) {
    if (!group) continue;
    seen[group.sample] ??= codes[cell];
    if (seen[group.sample] !== codes[cell]) return undefined;
  }
  return { name, values: samples.map((sample) => levels[seen[sample]]) };
}
