import { groups, mean, range, sum } from "d3-array";
import type { Member, Replication } from "../../methods/replication/replicate.ts";
import { valuesOf } from "../../methods/replication/study-array.ts";
import { type Compared, comparePanel, type Tested } from "../../methods/yardsticks/compare-panel.ts";
import { drawSets } from "../../methods/yardsticks/random-sets.ts";
import type { Signature } from "../../methods/yardsticks/signature.ts";
import { signedMean, standardGene } from "../../methods/yardsticks/signature.ts";
import type { Yardstick } from "../../methods/yardsticks/yardstick-schema.ts";
import type { Store } from "../../store/store.ts";
import { storedSignatures } from "../../store/tables/signatures.ts";
import { scoreSignatures } from "../signatures/match-signatures.ts";

const MOST_NAMED = 3;

/** Each left-out array's panel beside the yardsticks, which also learn from the other studies alone. */
export function contrastYardsticks(
  { keys, arrays, leftOut, studies, panel }: Replication,
  members: readonly Pick<Member, "flaw">[],
  compared: Pick<Compared, "signatures" | "cases">,
  nameOf: (key: string) => string,
): { all: Yardstick[]; byArray: Yardstick[][] } {
  const common = range(keys.length).filter((gene) => arrays.every(({ columnOf }) => columnOf[gene] >= 0));
  const sets = drawSets(common, panel.genes.length, 1);
  const tested = arrays.map((array, member): Tested | undefined => {
    const { study, panel: own, trial } = leftOut[member];
    if (!trial || members[member].flaw) return undefined;
    const others = studies
      .filter((_, other) => other !== study)
      .map((other) => other.filter((one) => members[one].flaw !== "confounded"));
    const directionOf = (gene: number): number =>
      Math.sign(sum(others, (other) => mean(other, (one) => arrays[one].halfGaps[arrays[one].columnOf[gene]])));
    const standard = (gene: number): Float64Array =>
      standardGene(valuesOf(array, array.columnOf[gene])) ?? new Float64Array(array.samples);
    return {
      y: array.y,
      design: array.design,
      panel: [trial.scores],
      // Forward selection starts with the gene that is best alone.
      bestGene: [signedMean([standard(own.genes[0])], own.coefficients)],
      randomSets: sets.map((genes) => [signedMean(genes.map(standard), genes.map(directionOf))]),
      signatures: scoreSignatures(compared.signatures, array, { genes: array.keys }),
    };
  });
  const byStudy = studies.map((own) => own.flatMap((member) => tested[member] ?? []));
  if (byStudy.flat().length === 0) return { all: [], byArray: [] };
  // The AUC is that of whichever gene the other studies chose, so all of those are named.
  const chosen = (member: number): string => nameOf(keys[leftOut[member].panel.genes[0]]);
  const genes = [...new Set(tested.flatMap((array, member) => (array ? chosen(member) : [])))];
  const bestGene = genes.length > MOST_NAMED ? `any of ${genes.length}` : genes.join(" or ");
  const { all, byArray } = comparePanel(byStudy, { ...compared, bestGene, size: panel.genes.length });
  const named = (own: Yardstick, member: number): Yardstick =>
    own.kind === "best gene" ? { ...own, name: chosen(member) } : own;
  return {
    all,
    byArray: tested.map((array, member) => (array && byArray.get(array))?.map((own) => named(own, member)) ?? []),
  };
}

/** A contrast takes the signatures of all of its studies. Of two with one name, the first counts. */
export async function unitedSignatures(store: Store, ids: readonly string[]): Promise<Signature[]> {
  const lists = await Promise.all(ids.map((id) => storedSignatures(store, id)));
  return groups(lists.flat(), ({ name }) => name).map(([, [first]]) => first);
}
