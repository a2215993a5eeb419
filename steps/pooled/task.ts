import { intersection, range } from "d3-array";
import * as z from "zod";
import { headlineFor, outcomeKindSchema, outcomeType } from "../../methods/outcomes/index.ts";
import { CROSS_VALIDATED_VARIANCE } from "../../methods/outcomes/measures.ts";
import { followUpOf, type LogRatio, logHazardRatio } from "../../methods/outcomes/survival/survival.ts";
import { namePanel } from "../../methods/panels/model.ts";
import { independentStudies } from "../../methods/replication/independent-studies.ts";
import { poolEffects } from "../../methods/replication/pool-effects.ts";
import {
  judgeLeftOut,
  leaveEachOut,
  type OutcomeArray,
  panelOfStack,
  stackArrays,
} from "../../methods/replication/pool-outcome.ts";
import { withoutSamples } from "../../methods/replication/study-array.ts";
import { geneValues } from "../../numerics/matrix.ts";
import { readDesign } from "../../tasks/read-design.ts";
import { defineTask } from "../../tasks/task.ts";
import { panelOptions } from "../panels/tasks.ts";
import { loadMembers, memberSchema } from "../replication/load-member.ts";
import { POOLED, type PooledResult } from "./tables.ts";

export const pooledTask = defineTask({
  name: "pooled",
  version: 1,
  params: z.object({
    members: z.array(memberSchema),
    outcome: outcomeKindSchema,
    classes: z.int(),
    panelSize: panelOptions.panelSize,
  }),
  result: POOLED.codec,
  async compute(params, context) {
    const { members, shown } = await loadMembers(context, params.members);
    const { studies, shared, dropped } = independentStudies(members);
    const arrays: OutcomeArray[] = [];
    for (const [index, member] of members.entries()) {
      const { labels, outcome } = (await readDesign(context.store, params.members[index])).selection;
      const kept = (_: number, sample: number): boolean => !dropped[index].has(sample);
      const observed = { labels: labels.filter(kept), values: outcome?.values?.filter(kept) };
      arrays.push({ ...withoutSamples(member, dropped[index]), observed });
    }
    const stack = stackArrays(arrays);
    const type = outcomeType(params.outcome);
    const size = params.panelSize ?? type.mostGenes;
    const counts = { studies: studies.length, commonGenes: stack.genes, sharedSamples: shared.length };
    const joint = studies.length > 1 ? panelOfStack(stack, type, range(stack.samples), size) : undefined;
    if (!joint?.genes.length) return { ...counts, leftOut: [], geneRatios: [] };

    const leftOut = leaveEachOut(arrays, stack, studies, { type, size });
    const ratioOf = (
      scoresIn: (array: number) => ArrayLike<number>,
      isLeftOut: boolean,
    ): PooledResult["hazardRatio"] => {
      // A study's arrays may share patients, so its first speaks for it.
      const ratios = studies.map(([array]) =>
        logHazardRatio(followUpOf(arrays[array].observed), arrays[array].design, [scoresIn(array)]),
      );
      return poolRatios(ratios, isLeftOut ? CROSS_VALIDATED_VARIANCE : 1);
    };
    const isSurvival = params.outcome === "survival";
    const names = stack.keys.map((key) => shown.get(key) ?? { gene: key, symbol: "" });
    return {
      ...counts,
      verdict: judgeLeftOut(leftOut, studies, headlineFor(params.outcome, params.classes)),
      leftOut: leftOut.map(({ array, genes, performance }) => ({
        array,
        performance,
        inJointPanel: intersection(genes, joint.genes).size,
      })),
      panel: namePanel(
        { ...joint, standIns: joint.genes.map(() => []) },
        { ids: names.map(({ gene }) => gene), symbols: names.map(({ symbol }) => symbol) },
      ),
      hazardRatio: isSurvival
        ? ratioOf((array) => leftOut.find((own) => own.array === array)?.scores ?? [], true)
        : undefined,
      geneRatios: joint.genes.map((gene) =>
        isSurvival
          ? ratioOf((array) => stack.rows[array].map((row) => geneValues(stack, gene)[row]), false)
          : undefined,
      ),
    };
  },
});

/** Studies that train each other's panels are not independent tests, so their variances are inflated. */
function poolRatios(ratios: (LogRatio | undefined)[], inflation: number): PooledResult["hazardRatio"] {
  const effects = ratios.flatMap((ratio) => (ratio ? [{ ...ratio, variance: inflation * ratio.variance }] : []));
  if (effects.length < 2) return undefined;
  const { effect, lower, upper, p, heterogeneity } = poolEffects(effects);
  return { value: Math.exp(effect), lower: Math.exp(lower), upper: Math.exp(upper), p, heterogeneity };
}
