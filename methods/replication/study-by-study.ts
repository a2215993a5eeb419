import type { Estimate } from "../statistics/wilson.ts";
import { canSpare } from "./independent-studies.ts";
import { tryScore } from "./joint-panel.ts";
import type { Member, Replication } from "./replicate.ts";
import { type StudyArray, withClassMoments, withoutSamples } from "./study-array.ts";

/** A score that one array made from its own samples. Weights are per standard deviation, towards the first class. */
export interface OwnScore {
  keys: string[];
  weights: number[];
}

export interface Transfer {
  /** Two members, and the place among the first one's scores. */
  from: number;
  to: number;
  score: number;
  /** How many of its genes the other array has. */
  found: number;
  /** Absent with less than half of the genes: that is no longer the same score. */
  balancedError?: Estimate;
  auc?: Estimate;
}

/** Each member's own scores, tried in every array of another study, without the samples that the two share. */
export function studyByStudy(
  members: readonly Member[],
  { keys, arrays, leftOut, shared }: Replication,
  scores: readonly (readonly OwnScore[])[],
): Transfer[] {
  const places = new Map(keys.map((key, gene) => [key, gene]));
  const targetFor = (from: number, to: number): StudyArray | undefined => {
    const known = new Set(
      shared.flatMap(({ firstArray, secondArray, first, second }) => {
        if (firstArray === from && secondArray === to) return second;
        return firstArray === to && secondArray === from ? first : [];
      }),
    );
    if (known.size === 0) return arrays[to];
    return canSpare(members[to], known)
      ? withClassMoments(withoutSamples(members[to], known), arrays[to].columnOf)
      : undefined;
  };
  return scores.flatMap((own, from) =>
    members.flatMap((_, to) => {
      const target = leftOut[from].study === leftOut[to].study ? undefined : targetFor(from, to);
      if (!target) return [];
      return own.map(({ keys, weights }, score): Transfer => {
        const named = keys.flatMap((key, place) => (places.has(key) ? place : []));
        const genes = named.map((place) => places.get(keys[place]) ?? 0);
        const trial = tryScore({ genes, coefficients: named.map((place) => weights[place]) }, target);
        const figures = trial &&
          2 * trial.found >= keys.length && { balancedError: trial.balancedError, auc: trial.auc };
        return { from, to, score, found: trial?.found ?? 0, ...figures };
      });
    }),
  );
}
