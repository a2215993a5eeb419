import { probabilityOf } from "../../methods/outcomes/two-classes.ts";
import { type CalibrationBand, calibration } from "../../methods/statistics/calibration.ts";
import { csvIfAny } from "../../store/csv.ts";
import { readDesign } from "../../tasks/read-design.ts";
import { heldOutScores } from "../panels/readings.ts";
import { PANEL_SET } from "../panels/tables.ts";
import type { ArrayResults } from "../results.ts";
import { defineStep } from "../step.ts";
import { verdictFigures } from "../verdict-figures.ts";

async function readBands({
  read,
  store,
  array,
  figures,
}: ArrayResults<{ verdict?: string }>): Promise<CalibrationBand[]> {
  const [set] = await read(PANEL_SET);
  const panel = set?.panels.at(0);
  if (array.outcome || panel?.logOddsPerScore === undefined || figures.verdict === "confounded") return [];
  const { y, design } = await readDesign(store, array);
  return calibration(
    y,
    heldOutScores(set).flatMap((score) => probabilityOf(panel, score) ?? []),
    design,
  );
}

/** Whether the recommended panel's probabilities come true among held-out samples. */
export const calibrationStep = defineStep({
  name: "calibration",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "always",
  figures: verdictFigures,
  files: async (results) =>
    csvIfAny("panel-calibration.csv", await readBands(results), {
      from: ({ from }) => from,
      to: ({ to }) => to,
      samples: ({ samples }) => samples,
      predicted: ({ predicted }) => predicted,
      observed: ({ observed }) => observed.value,
      observed_lower: ({ observed }) => observed.lower,
      observed_upper: ({ observed }) => observed.upper,
    }),
  page: async (results) => ({ calibration: await readBands(results) }),
});
