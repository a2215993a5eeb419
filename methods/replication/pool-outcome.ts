import { range, sum } from "d3-array";
import { placedValues } from "../../numerics/gene-products.ts";
import type { Matrix } from "../../numerics/matrix.ts";
import { standardise } from "../../numerics/standardise.ts";
import { beatsChance, type Headline, headlineOf, type Performance } from "../outcomes/measures.ts";
import type { Observed, OutcomeType } from "../outcomes/outcome.ts";
import { findCandidates } from "../panels/candidates.ts";
import { fillScores } from "../panels/score.ts";
import { growPanels, NO_PANEL, type Panel } from "../panels/select.ts";
import type { Design } from "../statistics/design.ts";
import type { ContrastVerdict } from "./judge-contrast.ts";
import { type StudyValues, valuesOf } from "./study-array.ts";

export interface OutcomeArray extends StudyValues {
  observed: Observed;
}

/** The studies as one table of the genes that all of them measure, each standardised within its array. */
export interface Stack extends Matrix {
  observed: Observed;
  keys: string[];
  /** Every array is a block, or several. */
  design: Design;
  /** Each array's samples. */
  rows: number[][];
}

export function stackArrays(arrays: readonly OutcomeArray[]): Stack {
  const columnsOf = arrays.map(({ keys }) => new Map(keys.map((key, column) => [key, column])));
  const keys = arrays[0].keys.filter((key) => columnsOf.every((columns) => columns.has(key)));
  const samples = sum(arrays, (array) => array.samples);
  const values = placedValues(samples, keys.length);
  let start = 0;
  const rows = arrays.map((array, index) => {
    for (const [gene, key] of keys.entries()) {
      const own = Float64Array.from(valuesOf(array, columnsOf[index].get(key) ?? 0));
      const column = { samples: array.samples, genes: 1, values: own, y: new Int8Array() };
      values.set(standardise(column).values, gene * samples + start);
    }
    start += array.samples;
    return range(start - array.samples, start);
  });
  const idsOf = (name: (array: OutcomeArray, sample: number) => string): string[] =>
    arrays.flatMap((array, index) => range(array.samples).map((sample) => `${index} ${name(array, sample)}`));
  return {
    samples,
    genes: keys.length,
    values,
    keys,
    rows,
    observed: {
      labels: arrays.flatMap(({ observed }) => observed.labels),
      values: arrays.flatMap(({ observed }) => observed.values ?? []),
    },
    design: {
      units: idsOf(({ design }, sample) => design.units?.[sample] || `(${sample})`),
      blocks: idsOf(({ design }, sample) => design.blocks?.[sample] ?? ""),
    },
  };
}

/** The panel of these samples. Nothing of the others is read but the genes that they measure. */
export function panelOfStack(stack: Stack, type: OutcomeType, training: readonly number[], size: number): Panel {
  const target = type.of(stack.observed).target(stack.design, training);
  return growPanels(findCandidates(stack, target), size).at(-1) ?? NO_PANEL;
}

export interface LeftOut {
  array: number;
  /** Of the panel that the other studies chose. */
  genes: number[];
  scores: Float64Array;
  performance: Performance;
}

/** Each of `studies`, a list of arrays, tests the panel that the others choose. */
export function leaveEachOut(
  arrays: readonly OutcomeArray[],
  stack: Stack,
  studies: readonly number[][],
  { type, size }: { type: OutcomeType; size: number },
): LeftOut[] {
  const columns = type.of(stack.observed).target(stack.design, []).columns.length;
  return studies.flatMap((study) => {
    const training = studies.flatMap((other) => (other === study ? [] : other.flatMap((array) => stack.rows[array])));
    const panel = panelOfStack(stack, type, training, size);
    return study.map((array) => {
      const all = new Float64Array(columns * stack.samples);
      fillScores(stack, panel, stack.rows[array], all);
      const scores = Float64Array.from(
        range(columns).flatMap((column) => stack.rows[array].map((row) => all[column * stack.samples + row])),
      );
      const { observed, design } = arrays[array];
      return { array, genes: panel.genes, scores, performance: type.of(observed).performance([scores], design) };
    });
  });
}

/** It replicates if at least two studies, and half of them, each beat guessing, and none does worse than guessing. */
export function judgeLeftOut(
  leftOut: readonly LeftOut[],
  studies: readonly number[][],
  headline: Headline,
): ContrastVerdict {
  const judged = leftOut.map(({ array, performance }) => ({ array, heldOut: performance, headline }));
  const confirming = studies.filter((study) => judged.some((own) => study.includes(own.array) && beatsChance(own)));
  const side = headline.better === "higher" ? 1 : -1;
  const allAgree = judged.every((own) => side * ((headlineOf(own)?.value ?? headline.chance) - headline.chance) > 0);
  if (allAgree && confirming.length >= Math.max(2, studies.length / 2)) return "replicates";
  return confirming.length > 0 ? "mixed" : "fails";
}
