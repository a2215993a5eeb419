import { cross, least, mean, min } from "d3-array";
import { weightedAuc } from "../statistics/roc.ts";
import { Z } from "../statistics/wilson.ts";
import { jointPanel, type PanelRules, rawScores } from "./joint-panel.ts";
import type { Study, StudyArray } from "./study-array.ts";

/** The usual bound of acceptable discrimination. Its mirror image, 0.3, is as clear a signal the wrong way round. */
export const USEFUL_AUC = 0.7;
/** A study that does no better with the others, on average, has nothing in common with them. */
const HARDLY_ANY_AUC = 0.6;

export interface Agreement {
  auc: number;
  /** The AUC's distance from ½, in standard errors under chance. */
  z: number;
}

export function agreementOf(auc: number, { sizes: [first, second] }: Pick<StudyArray, "sizes">): Agreement {
  return { auc, z: (auc - 0.5) / Math.sqrt((first + second + 1) / (12 * first * second)) };
}

/** The parts may rest on the same samples, so their z are averaged and not added. */
export function meanAgreement(parts: readonly (Agreement | undefined)[]): Agreement | undefined {
  const [auc, z] = [mean(parts, (part) => part?.auc), mean(parts, (part) => part?.z)];
  return auc === undefined || z === undefined ? undefined : { auc, z };
}

/** For each two studies, how well a panel from either one orders the other's samples. No third study has a part. */
export type Agreements = (Agreement | undefined)[][];

export function agreements(studies: readonly Study[], rules: PanelRules): Agreements {
  const oneWay = studies.map((source) =>
    studies.map((target) => {
      if (source === target) return undefined;
      return meanAgreement(
        target.map((array) => {
          const auc = aucIn(array, [source], rules);
          return auc === undefined ? undefined : agreementOf(auc, array);
        }),
      );
    }),
  );
  return oneWay.map((row, a) => row.map((forth, b) => meanAgreement([forth, oneWay[b][a]])));
}

/** Of the panel that the `studies` choose for this array, if they have a gene in common with it. */
export function aucIn(array: StudyArray, studies: readonly Study[], rules: PanelRules): number | undefined {
  const { scores, found } = rawScores(jointPanel(studies, rules, array), array);
  return found > 0 ? weightedAuc(array.y, scores, array.weights) : undefined;
}

export interface Dissenter {
  study: number;
  /** With the studies that agree. */
  auc: number;
  /** It has the others' signal, upside down. */
  looksSwapped: boolean;
}

/** The studies `among` these that disagree with a majority which agrees within itself. Two studies have no majority. */
export function findDissenters(table: Agreements, among: readonly number[]): Dissenter[] {
  const between = (left: readonly number[], right: readonly number[]): Agreement | undefined =>
    meanAgreement(cross(left, right, (a, b) => table[a][b]));
  let majority = [...among];
  const aucWith = (study: number): number => between([study], majority)?.auc ?? 1;
  while (majority.length - 1 > among.length / 2) {
    const worst = least(majority, aucWith) ?? 0;
    if (aucWith(worst) >= HARDLY_ANY_AUC) break;
    majority = majority.filter((study) => study !== worst);
  }
  const within = between(majority, majority);
  if (!within || within.auc < USEFUL_AUC || within.z < Z) return [];
  return among
    .filter((study) => !majority.includes(study))
    .map((study) => ({ study, auc: aucWith(study), looksSwapped: isOpposite(between([study], majority)) }));
}

/**
 * A study does not disagree if, when left out, it does better than one that agrees. That is no excuse for a swapped
 * one, which turns round the panels that are tested in the others.
 */
export function worstWhenLeftOut(
  dissenters: readonly Dissenter[],
  among: readonly number[],
  aucOf: (study: number) => number | undefined,
): Dissenter[] {
  if (dissenters.length === 0) return [];
  const agreeing = among.filter((other) => !dissenters.some(({ study }) => study === other));
  const lowest = min(agreeing, aucOf) ?? 1;
  return dissenters.filter(({ study, looksSwapped }) => looksSwapped || (aucOf(study) ?? 0) <= lowest);
}

export function isOpposite(agreement: Agreement | undefined): boolean {
  return agreement !== undefined && agreement.auc <= 1 - USEFUL_AUC && agreement.z <= -Z;
}
