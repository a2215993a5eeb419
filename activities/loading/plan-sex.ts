import { greatest, groups, range } from "d3-array";
import type { Field } from "../../catalog/dataset.ts";
import { hasRole, type Sex, sexOfWord } from "../../catalog/design/column-roles.ts";
import type { Blocking } from "../../catalog/design/named-blocks.ts";
import { readTrait } from "../../catalog/trait-values.ts";
import { list, quote } from "../../catalog/wording.ts";
import type { SexCall } from "../../methods/design/sex.ts";
import type { Design } from "../../methods/statistics/design.ts";
import { SIGNIFICANCE } from "../../methods/verdict/criteria.ts";
import { againstClass } from "../../methods/verdict/traits.ts";

/** The usual level at which to allow for a possible confounder (Mickey and Greenland, 1989). */
const CONFOUNDER_LEVEL = 0.2;

export interface Sexes extends Field {
  source: string;
  /** Without the samples whose sex is only a guess. */
  known: (string | undefined)[];
  notes: string[];
}

/** From the genes where they are clear, and otherwise from the sheet. "" where neither tells. */
export function settleSexes(
  columns: readonly Field[],
  calls: readonly SexCall[] | undefined,
  sampleIds: readonly string[],
): Sexes | undefined {
  const column = columns.find(({ name }) => hasRole(name, "sex"));
  const cells = column ? readTrait(column.values).map((cell) => String(cell ?? "")) : [];
  if (!calls) {
    const values = cells.map((cell) => sexOfWord(cell) ?? cell);
    return (
      column && {
        name: column.name,
        source: "the sheet",
        values,
        known: values.map((value) => value || undefined),
        notes: [],
      }
    );
  }

  const read = calls.map(({ isMale }): Sex => (isMale ? "male" : "female"));
  const recorded = decoded(cells, read);
  const known = calls.map(({ isClear, mayHaveLostY }, one) =>
    isClear ? (mayHaveLostY && recorded[one]) || read[one] : recorded[one],
  );
  const differing = sampleIds.filter((_, one) => recorded[one] && recorded[one] !== known[one]);
  return {
    name: "sex",
    source: "XIST and the Y genes",
    values: read.map((sex, sample) => known[sample] ?? sex),
    known,
    notes:
      column && differing.length > 0
        ? [
            `The sex in ${quote(column.name)} disagrees with XIST and the Y genes for ${list(differing)}: check for a mix-up.`,
          ]
        : [],
  };
}

/** Of two codes, such as 1 and 2, each stands for the sex of most of its samples. */
function decoded(cells: readonly string[], read: readonly Sex[]): (Sex | undefined)[] {
  const words = cells.map(sexOfWord);
  if (words.some(Boolean) || new Set(cells.filter(Boolean)).size !== 2) return words;
  const meanings = new Map(
    groups(range(cells.length), (sample) => cells[sample]).map(([code, samples]) => {
      const bySex = groups(samples, (sample) => read[sample]);
      return [code, code === "" ? undefined : greatest(bySex, ([, own]) => own.length)?.[0]];
    }),
  );
  return cells.map((code) => meanings.get(code));
}

/**
 * Blocks of one sex, if the classes differ in it. A small study is not asked to pay with its whole test for an
 * imbalance that chance explains.
 */
export function sexBlocks(
  { name, source, values, known }: Sexes,
  labels: readonly number[],
  design: Design,
  leavesTest: (blocks: string[]) => boolean,
): Blocking[] {
  const p = Math.min(
    ...[...new Set(labels)].map((label) => {
      const y = Int8Array.from(labels, (own) => (own === label ? 1 : -1));
      return againstClass(known, y, design).p;
    }),
  );
  const blocks = values.map((value) => value || "(unknown sex)");
  if (p > CONFOUNDER_LEVEL || (p > SIGNIFICANCE && !leavesTest(blocks))) return [];
  return [{ name, values: blocks, why: `since the classes differ in it, by ${source}` }];
}
