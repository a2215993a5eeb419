import type * as z from "zod";
import type { Performance } from "../methods/outcomes/measures.ts";
import type { GeneEvidence } from "../methods/panels/gene-evidence.ts";
import type { Verdict } from "../methods/verdict/criteria.ts";
import { optionsSchema } from "../steps/options.ts";
import { heldOutScores } from "../steps/panels/readings.ts";
import { GENE_EVIDENCE, PANEL_SET } from "../steps/panels/tables.ts";
import { type FoundPanel, foundPanel } from "./find-panel.ts";
import { parseOptions, runSteps, type StudyInput } from "./run-steps.ts";

/** One entry a row. */
export type OutcomeInput = Omit<StudyInput, "labels"> &
  (
    | { times: readonly number[]; events: readonly (boolean | number | string)[] }
    | { numbers: readonly number[] }
    | { classes: readonly (string | number)[] }
  );

export interface OutcomeJudgement {
  verdict: Verdict;
  p: number;
  /** Undefined if no gene goes with the outcome. `heldOut` has the outcome's own measures. */
  panel?: FoundPanel<Performance>;
  /** Each row's mean score in the folds that held it out. Several classes have one such list each, end to end. */
  heldOutScores: number[];
  evidence: GeneEvidence;
  notes: string[];
}

const options = optionsSchema.pick({ seed: true, panelSize: true, shuffles: true }).strict();

/** The verdict and the panel for survival, a number, or several classes together, as the command gives them. */
export async function judgeOutcome(
  input: OutcomeInput,
  given: z.input<typeof options> = {},
): Promise<OutcomeJudgement> {
  const asked = { ...parseOptions(options, given), steps: ["chance", "panels"] };
  const { array, figures, read } = await ("times" in input
    ? runSteps({ ...input, labels: input.events.map(String) }, asked, { time: "times" })
    : "numbers" in input
      ? runSteps({ ...input, labels: input.numbers }, asked, { outcome: "number" })
      : runSteps({ ...input, labels: input.classes }, asked, { pairings: ["together"] }));
  const [[set], [evidence]] = [await read(PANEL_SET), await read(GENE_EVIDENCE)];
  return {
    verdict: figures.verdict ?? "none",
    p: figures.chanceP ?? 1,
    panel: set.panels[0] && foundPanel(set, set.panels[0], array),
    heldOutScores: heldOutScores(set),
    evidence,
    notes: array.notes,
  };
}
