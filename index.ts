export type { LsdResult } from "./discriminant/splits/check-lsd.ts";
export type { GeneSet } from "./discriminant/splits/gene-sets.ts";
export {
  type FindPanelOptions,
  type FoundPanel,
  findPanel,
  type PanelScore,
  type PanelSearch,
  scorePanel,
} from "./library/find-panel.ts";
export { type Judgement, judge } from "./library/judge.ts";
export { judgeOutcome, type OutcomeInput, type OutcomeJudgement } from "./library/judge-outcome.ts";
export type { ScreenInput, StudyInput as JudgeInput } from "./library/run-steps.ts";
export { type ScreenedSet, type Screening, type ScreenOptions, screen } from "./library/screen.ts";
export type { PanelModel } from "./methods/panels/model.ts";
