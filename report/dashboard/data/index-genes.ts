import { isType1 } from "../../../discriminant/gene-sets.ts";
import { splitSymbols } from "../../../discriminant/validation/gene-symbols.ts";
import { VOTING_SETS } from "../../../discriminant/validation/vote.ts";
import type { ArrayResults } from "../../../steps/results.ts";
import type { Kind } from "../../../steps/split/tables.ts";
import { SETS } from "../../../steps/split/tables.ts";
import type { IndexedArray } from "../payloads.ts";

/** For the whole run: a few megabytes, which a page searches between two keystrokes. */
const INDEXED_CHARACTERS = 8e6;

export async function indexGenes(results: ArrayResults): Promise<IndexedArray> {
  const { array, geneIds, symbols } = results;
  const namesOf = (gene: number): string[] => [geneIds[gene].trim(), ...(symbols ? splitSymbols(symbols[gene]) : [])];
  const linesOf = async (kind: Kind): Promise<string> =>
    (await results.rows(SETS[kind]))
      .filter(isType1)
      .map(({ genes }) => `\t${genes.flatMap(namesOf).join("\t").replaceAll("\n", " ")}\t`)
      .join("\n");
  return { array: array.name, sm: await linesOf("sm"), bgs: await linesOf("bgs"), isWhole: true };
}

/** An array's first sets, as far as its share of the run's index goes. */
export function cutIndex(whole: IndexedArray, arraysInRun: number): IndexedArray {
  const share = INDEXED_CHARACTERS / arraysInRun / 2;
  const [sm, bgs] = [whole.sm, whole.bgs].map((text) => {
    const lines = text.slice(0, share).split("\n").length;
    return text.split("\n", Math.max(lines, VOTING_SETS)).join("\n");
  });
  return { ...whole, sm, bgs, isWhole: sm === whole.sm && bgs === whole.bgs };
}
