import { InputError } from "../../catalog/input-error.ts";
import { chooseFeatures, pointsOf } from "../../discriminant/consensus/choose-features.ts";
import { fitConsensus } from "../../discriminant/consensus/consensus.ts";
import { defineTask } from "../../tasks/task.ts";
import { splitTask } from "../split/task.ts";
import { loadTable, tableParams } from "./load-table.ts";
import { allDiagnosisOptions, CONSENSUS_MODEL } from "./tables.ts";

export const modelParams = tableParams.extend(
  allDiagnosisOptions.pick({ ordered: true, features: true, seed: true }).shape,
);

export const consensusModelTask = defineTask({
  name: "consensus-model",
  version: 2,
  reads: [splitTask],
  params: modelParams,
  result: CONSENSUS_MODEL.codec,
  async compute(params, context) {
    const table = await loadTable(params, context);
    const { chosen, tests } = chooseFeatures(table, params);
    if (chosen.length === 0) throw new InputError("Every feature is constant.");
    const training = { points: pointsOf(table, chosen), labels: [...table.labels], classes: table.classes };
    return {
      features: chosen.map((choice) => {
        const { genes, coefficients, intercept } = table.recipe(choice.feature);
        return { ...choice, genes: [...genes], coefficients, intercept };
      }),
      tests: tests.map((test) => ({
        ...test,
        gene: params.signalData ? undefined : table.recipe(test.feature).genes[0],
      })),
      consensus: JSON.stringify(fitConsensus(training, params.seed, "all samples")),
    };
  },
});
