import { readDesign } from "../../tasks/read-design.ts";
import { heldOutScores } from "../panels/readings.ts";
import { PANEL_SET, panelFigures } from "../panels/tables.ts";
import { defineStep } from "../step.ts";
import { verdictFigures } from "../verdict-figures.ts";

type Predicted = { id: string; value: number; predicted: number };

/** The held-out predictions of a number, beside its true values. */
export const numberStep = defineStep({
  name: "number",
  scope: "array",
  outcomes: ["number"],
  chosen: "always",
  follows: ["panels", "verdict"],
  figures: { ...panelFigures, ...verdictFigures },
  async page({ read, store, array, figures }): Promise<{ predictedNumbers?: Predicted[] }> {
    const [set] = array.outcome === "number" && figures.verdict !== "confounded" ? await read(PANEL_SET) : [];
    if (!set?.panels[0]?.heldOut) return {};
    const { sampleIds, outcome } = (await readDesign(store, array)).selection;
    const predictedNumbers = heldOutScores(set).map((predicted, sample) => ({
      id: sampleIds[sample],
      value: outcome?.values?.[sample] ?? 0,
      predicted,
    }));
    return { predictedNumbers };
  },
  columns: { holdout_absolute_error: ({ figures }) => figures?.panel?.heldOut?.absoluteError?.value },
  methods: ({ ran }) => ({
    panel: [
      ran("panels") &&
        "For a number, at most 10 genes were added one at a time to a ridge regression. The correlation and the mean absolute error are from a repeated cross-validation, with every choice made inside each fold.",
    ],
  }),
});
