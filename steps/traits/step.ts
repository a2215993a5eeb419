import { groupSort, median, range } from "d3-array";
import * as z from "zod";
import { readTrait } from "../../catalog/trait-values.ts";
import { briefProbability, list } from "../../catalog/wording.ts";
import { TWO_CLASSES } from "../../methods/outcomes/two-classes.ts";
import { prepareWhole } from "../../methods/preparation/preparer.ts";
import { benjaminiHochberg } from "../../methods/statistics/benjamini-hochberg.ts";
import { type Adjustment, adjustFor, crossValidatedScores } from "../../methods/verdict/adjustment.ts";
import { SIGNIFICANCE } from "../../methods/verdict/criteria.ts";
import { type Association, againstClass, againstScore, isGrouping, type Trait } from "../../methods/verdict/traits.ts";
import { inWords } from "../../page/format.ts";
import { readMeasurements } from "../../store/array-values.ts";
import { csvIfAny } from "../../store/csv.ts";
import { readDesign } from "../../tasks/read-design.ts";
import { defineTask, need } from "../../tasks/task.ts";
import { heldOutScores } from "../panels/readings.ts";
import { panelOptions, panelParams, panelSetTask } from "../panels/tasks.ts";
import { defineStep, type FiguresOf } from "../step.ts";
import { TRAITS, type TraitRow, traitColumnsCodec, traitFigures } from "./tables.ts";

const GROUPS_SHOWN = 4;

const traitsTask = defineTask({
  name: "traits",
  version: 3,
  reads: [panelSetTask],
  params: panelParams.extend({ traits: z.string() }),
  result: TRAITS.codec,
  async compute(params, context) {
    const { y, design } = await readDesign(context.store, params);
    const columns = (await context.store.read(params.traits, traitColumnsCodec)).map((column) => ({
      ...column,
      trait: readTrait(column.values),
    }));
    const scores = heldOutScores(await need(context, panelSetTask, params));
    const compared = columns.filter(({ trait }) => isGrouping(trait));
    const withClass = withQ(compared.map(({ trait }) => againstClass(trait, y, design)));
    const withScore = withQ(
      scores.length > 0 ? compared.map(({ trait }) => againstScore(trait, y, design, scores)) : [],
    );
    const adjusted = scores.length > 0 ? columns.filter(({ isAdjusted }) => isAdjusted) : [];
    async function adjust(): Promise<Adjustment> {
      const prepared = prepareWhole(await readMeasurements(context.store, params));
      const { seed, panelSize = TWO_CLASSES.mostGenes } = params;
      const scoresFor = (labels: Int8Array): Float64Array =>
        crossValidatedScores(prepared, labels, design, panelSize, seed);
      const known = adjusted.map(({ trait }) => trait);
      return adjustFor(known, y, design, scoresFor, seed);
    }
    return {
      traits: compared.map(({ name, trait }, index) => ({
        name,
        byClass: [1, -1].map((label) =>
          describe(
            trait,
            range(y.length).filter((sample) => y[sample] === label),
          ),
        ),
        withClass: withClass[index],
        withScore: withScore.at(index),
      })),
      adjustment: adjusted.length > 0 ? { columns: adjusted.map(({ name }) => name), ...(await adjust()) } : undefined,
    };
  },
});

function withQ(associations: Association[]): TraitRow["withClass"][] {
  const qValues = benjaminiHochberg(associations.map(({ p }) => p));
  return associations.map((association, index) => ({ ...association, q: qValues[index] ?? 1 }));
}

function describe(trait: Trait, samples: number[]): string {
  const values = samples.flatMap((sample) => trait[sample] ?? []);
  if (typeof values[0] === "number") return `median ${Number(median(values as number[])?.toPrecision(4))}`;
  const groups = groupSort(values, (same) => -same.length, String);
  const shown = groups.slice(0, GROUPS_SHOWN).map((name) => `${name} (${values.filter((own) => own === name).length})`);
  return [...shown, ...(groups.length > GROUPS_SHOWN ? ["…"] : [])].join(", ");
}

const isNotable = (association?: { q: number }): boolean => association !== undefined && association.q <= SIGNIFICANCE;

/** The sheet's other columns, against the class and the panel's score. */
export const traitsStep = defineStep({
  name: "traits",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "always",
  options: panelOptions,
  figures: traitFigures,
  async gather(job, { keep }) {
    if (job.traits === undefined || !job.steps.includes("panels")) return undefined;
    const { traits, adjustment } = await keep(TRAITS, traitsTask, { ...job, traits: job.traits });
    return {
      goesWithClass: traits.filter(({ withClass }) => isNotable(withClass)).map(({ name }) => name),
      goesWithScore: traits.filter(({ withScore }) => isNotable(withScore)).map(({ name }) => name),
      adjustment,
    };
  },
  files: async ({ read }) =>
    csvIfAny("traits.csv", (await read(TRAITS)).at(0)?.traits ?? [], {
      column: ({ name }) => name,
      in_class1: ({ byClass }) => byClass[0],
      in_class2: ({ byClass }) => byClass[1],
      goes_with_class: ({ withClass }) => isNotable(withClass),
      class_r2: ({ withClass }) => withClass.strength,
      class_p: ({ withClass }) => withClass.p,
      class_q: ({ withClass }) => withClass.q,
      goes_with_score: ({ withScore }) => withScore && isNotable(withScore),
      score_r2: ({ withScore }) => withScore?.strength,
      score_p: ({ withScore }) => withScore?.p,
      score_q: ({ withScore }) => withScore?.q,
    }),
  page: async ({ read }) => ({ traits: (await read(TRAITS)).at(0)?.traits ?? [] }),
  columns: {
    goes_with_class: ({ figures }) => figures?.goesWithClass?.join("; "),
    goes_with_score: ({ figures }) => figures?.goesWithScore?.join("; "),
    adjusted_for: ({ figures }) => figures?.adjustment?.columns.join("; "),
    adjusted_p: ({ figures }) => figures?.adjustment?.p,
  },
  lines({ name, figures: { goesWithClass = [], goesWithScore = [], adjustment } = {} }) {
    return [
      goesWithClass.length > 0 && `The classes of ${name} also differ in ${list(goesWithClass)}: see traits.csv.`,
      goesWithScore.length > 0 && `Within a class, the panel's score of ${name} follows ${list(goesWithScore)}.`,
      adjustment !== undefined && adjustmentLine(name, adjustment),
    ].filter((line) => line !== false);
  },
  methods({ arrays }) {
    const adjusted = new Set(arrays.flatMap(({ figures }) => figures.adjustment?.columns ?? []));
    return {
      evidence: [
        adjusted.size > 0 &&
          `Whether the panel's held-out score adds to ${inWords([...adjusted])} was tested by logistic regression.`,
      ],
    };
  },
});

function adjustmentLine(
  array: string,
  { columns, cases, p }: Required<FiguresOf<typeof traitFigures>>["adjustment"],
): string {
  if (cases === 0)
    return `The panel of ${array} can't be adjusted for ${list(columns)}: too few samples of one class have values.`;
  if (p === undefined)
    return `The classes of ${array} follow from ${list(columns)} alone, so no panel can add to that.`;
  const finding = p <= SIGNIFICANCE ? "adds to" : "adds nothing clear to";
  return `The panel of ${array} ${finding} ${list(columns)} (p = ${briefProbability(p)}).`;
}
