import { max, sum } from "d3-array";
import { calibrationStep } from "./calibration/step.ts";
import { chanceStep } from "./chance/step.ts";
import { checkSteps } from "./check-steps.ts";
import { cohortStep } from "./cohort/step.ts";
import { compareStep } from "./compare/step.ts";
import { confusionStep } from "./confusion/step.ts";
import { cvStep } from "./cv/step.ts";
import { designStep } from "./design/step.ts";
import { dfStep } from "./df/step.ts";
import { diagnoseStep } from "./diagnose/step.ts";
import { holdoutStep } from "./holdout/step.ts";
import { intervalsStep } from "./intervals/step.ts";
import { knownStep } from "./known/step.ts";
import { lsdStep } from "./lsd/step.ts";
import { minM2Step } from "./minm2/step.ts";
import { mnmStep } from "./mnm/step.ts";
import { modelsStep } from "./models/step.ts";
import { numberStep } from "./number/step.ts";
import { panelsStep } from "./panels/step.ts";
import { pooledStep } from "./pooled/step.ts";
import { qValuesStep } from "./q-values/step.ts";
import { readingStep } from "./reading/step.ts";
import { replicationStep } from "./replication/step.ts";
import type { Member } from "./results.ts";
import { samplesStep } from "./samples/step.ts";
import { setsStep } from "./sets/step.ts";
import { signaturesStep } from "./signatures/step.ts";
import { bgsStep, smStep } from "./split/step.ts";
import type { FiguresOf, OptionsOf, Size, Step } from "./step.ts";
import { surveyStep } from "./survey/step.ts";
import { survivalStep } from "./survival/step.ts";
import { traitsStep } from "./traits/step.ts";
import { verdictStep } from "./verdict/step.ts";
import { wardStep } from "./ward/step.ts";

/** In the order in which they are gathered, which `checkSteps` holds against each step's `follows`. */
const LIST = [
  readingStep,
  lsdStep,
  smStep,
  bgsStep,
  cvStep,
  mnmStep,
  setsStep,
  minM2Step,
  surveyStep,
  chanceStep,
  qValuesStep,
  panelsStep,
  holdoutStep,
  wardStep,
  knownStep,
  verdictStep,
  survivalStep,
  confusionStep,
  numberStep,
  signaturesStep,
  calibrationStep,
  traitsStep,
  samplesStep,
  dfStep,
  designStep,
  replicationStep,
  pooledStep,
  intervalsStep,
  modelsStep,
  compareStep,
  diagnoseStep,
  cohortStep,
] as const;

type Registered = (typeof LIST)[number];
type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type PageOf<Each> = Each extends { scope: "array"; page?(results: never): Promise<infer Page> } ? Page : never;

export const optionFields: AllOf<Registered["options"]> = Object.assign({}, ...LIST.map(({ options }) => options));
export const figureFields: AllOf<Registered["figures"]> = Object.assign({}, ...LIST.map(({ figures }) => figures));

export type Options = OptionsOf<typeof optionFields>;
export type Figures = FiguresOf<typeof figureFields>;
/** What the steps give the views of an array or a group. */
export type StepPages = AllOf<PageOf<Registered>>;
export type AnyStep = Step<Options, Figures>;
export type Scoped<Scope> = Extract<AnyStep, { scope: Scope }>;

export const STEPS: readonly (AnyStep & { options: object })[] = LIST;
checkSteps(LIST);

export function appliesTo({ outcomes }: AnyStep, { outcome = "two-classes" }: Pick<Size, "outcome"> = {}): boolean {
  return outcomes === "any" || outcomes.includes(outcome);
}

/** The steps that run with these options. */
export function stepsOfRun({ steps }: Pick<Options, "steps">): AnyStep[] {
  return STEPS.filter(({ name, chosen }) => chosen === "always" || steps.includes(name));
}

/** The steps of one scope: all of them, or those that run with these options. */
export function stepsOf<Scope extends AnyStep["scope"]>(
  scope: Scope,
  options?: Pick<Options, "steps">,
): Scoped<Scope>[] {
  return (options ? stepsOfRun(options) : STEPS).filter((step): step is Scoped<Scope> => step.scope === scope);
}

/** The steps that run on one array. */
export function stepsOfArray(array: Pick<Size, "outcome">, options: Pick<Options, "steps">): Scoped<"array">[] {
  return stepsOf("array", options).filter((step) => appliesTo(step, array));
}

/** A group step's groups, among the arrays that it applies to. */
export function groupsOf(
  step: Scoped<"group">,
  arrays: Member<Figures>[],
  options: Options,
): ReturnType<typeof step.groups> {
  return step.groups(
    arrays.filter(({ array }) => appliesTo(step, array)),
    options,
  );
}

/** What follows the steps of an array or a group: the rendering of its files. */
export const RENDERING = "finish";
export const STAGES: readonly string[] = [...STEPS.map(({ name }) => name), RENDERING];
const RENDERING_SECONDS = { fixed: 0.1, perGene: 2.5e-5 };

/** Roughly, the seconds that one core needs for each part of an array's work, in their order. */
export function costsOf(size: Size, options: Options): Map<string, number> {
  const costs = new Map(stepsOfArray(size, options).map((step) => [step.name, step.seconds?.(size, options) ?? 0]));
  return costs.set(RENDERING, RENDERING_SECONDS.fixed + RENDERING_SECONDS.perGene * size.geneCount);
}

export function estimateWork(size: Size, options: Options): number {
  return sum(costsOf(size, options).values());
}

/** The least that an array takes on any number of cores. */
export function serialSeconds(size: Size, options: Options): number {
  return max(stepsOfArray(size, options), (step) => (step.isSerial ? step.seconds?.(size, options) : 0)) ?? 0;
}

/** The same options, with only the steps that give the answer. */
export function answersOnly<Given extends Options>(options: Given): Given {
  const answers = stepsOf("array", options).filter(({ isAnswer, chosen }) => isAnswer && chosen !== "always");
  return { ...options, steps: answers.map(({ name }) => name) };
}
