import type * as z from "zod";
import type { GeneEvidence } from "../discriminant/panels/gene-evidence.ts";
import type { PanelModel } from "../discriminant/panels/model.ts";
import type { ScorePerformance } from "../discriminant/panels/performance.ts";
import { optionsSchema } from "../steps/options.ts";
import { heldOutScores } from "../steps/panels/readings.ts";
import { GENE_EVIDENCE, modelOf, PANEL_SET, type PanelSet } from "../steps/panels/tables.ts";
import type { StudyInput } from "./run-steps.ts";
import { parseOptions, runSteps } from "./run-steps.ts";

const panelOptions = optionsSchema.pick({ seed: true, panelSize: true }).strict();
export type FindPanelOptions = z.input<typeof panelOptions>;

export interface FoundPanel {
  /** Columns, from 0, in the order chosen. */
  genes: number[];
  /** Undefined if a class has a single patient. */
  heldOut?: ScorePerformance;
  /** What `panel.json` would hold. */
  model: PanelModel;
}

export interface PanelSearch {
  /** Positive scores mean the first. */
  classes: [string, string];
  /** Undefined if no gene differs, or no batch holds both classes. */
  panel?: FoundPanel;
  alternatives: FoundPanel[];
  /** The best panel of 1, 2, ... genes. */
  bySize: FoundPanel[];
  /** Each row's score under the panel, and its mean score in the folds that held it out. */
  scores: number[];
  heldOutScores: number[];
  evidence: GeneEvidence;
}

/** The panel of one matrix in memory, with its held-out error, as the command gives them. */
export async function findPanel(input: StudyInput, given: FindPanelOptions = {}): Promise<PanelSearch> {
  const { array, read } = await runSteps(input, { ...parseOptions(panelOptions, given), steps: ["panels"] });
  const [[set], [evidence]] = [await read(PANEL_SET), await read(GENE_EVIDENCE)];
  const found = (panel: PanelSet["panels"][number]): FoundPanel => ({
    genes: panel.genes.map(({ position = 0 }) => position - 1),
    heldOut: panel.heldOut,
    model: modelOf(set, panel, { classes: array.classes }),
  });
  const [panel, ...alternatives] = set.panels.map(found);
  return {
    classes: [array.classes[0].name, array.classes[1].name],
    panel,
    alternatives,
    bySize: set.bySize.map(found),
    scores: set.scores,
    heldOutScores: heldOutScores(set),
    evidence,
  };
}
