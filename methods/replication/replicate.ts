import { range } from "d3-array";
import type { Panel } from "../panels/select.ts";
import { benjaminiHochberg } from "../statistics/benjamini-hochberg.ts";
import { agreementOf, agreements, type Dissenter, findDissenters, isOpposite, meanAgreement } from "./agreement.ts";
import { independentStudies, type SharedBetween } from "./independent-studies.ts";
import { jointPanel, type PanelSize, type Trial, tryScore } from "./joint-panel.ts";
import { type ContrastVerdict, judgeContrast } from "./judge-contrast.ts";
import { effectsInStudy, type PooledEffect, poolEffects } from "./pool-effects.ts";
import { type Study, type StudyArray, type StudyValues, withClassMoments, withoutSamples } from "./study-array.ts";

export interface Member extends StudyValues {
  /** The same for arrays that are known to be of one study. */
  study: string;
  /** A `confounded` array is scored, but neither trains a panel nor counts in the verdict. A `preselected` one only trains. */
  flaw?: "confounded" | "preselected";
}

export interface LeftOut {
  /** Its place among the independent studies. */
  study: number;
  /** From the other studies alone. */
  panel: Panel;
  /** Undefined if no other study has a gene in common with it. */
  trial?: Trial;
  /** The members' samples that it was scored on. */
  samples: number[];
  dissent?: Omit<Dissenter, "study">;
}

export interface Replication {
  /** Every gene of any study. Panels and effects refer to genes by their place here. */
  keys: string[];
  /** These two follow the members' order. */
  arrays: StudyArray[];
  leftOut: LeftOut[];
  /** Each independent study's members. */
  studies: number[][];
  shared: SharedBetween[];
  /** From all studies that agree, and the members that it learned from. */
  panel: Panel;
  trainedOn: number[];
  /** Undefined if nothing could be tested: the arrays are one study, or have no gene in common. */
  verdict?: ContrastVerdict;
}

/** Lets every study test the panel that the others would have chosen without it. */
export function replicate(members: readonly Member[], size: PanelSize): Replication {
  const { studies, shared, dropped } = independentStudies(members);
  const keys = [...new Set(members.flatMap((member) => member.keys))].sort();
  const places = new Map(keys.map((key, gene) => [key, gene]));
  const arrays = members.map((member, index) => {
    const columnOf = new Int32Array(keys.length).fill(-1);
    for (const [column, key] of member.keys.entries()) columnOf[places.get(key) ?? 0] = column;
    return withClassMoments(withoutSamples(member, dropped[index]), columnOf);
  });

  const trainingMembers = studies.map((own) => own.filter((member) => members[member].flaw !== "confounded"));
  const trainingArrays = trainingMembers.map((own): Study => own.map((member) => arrays[member]));
  const trainable = range(studies.length).filter((study) => trainingMembers[study].length > 0);
  const table = agreements(trainingArrays, size);
  // A study that the others contradict would cancel their differences. The left-out study has no part in finding it.
  const agreeing = (among: number[]): number[] => {
    const dissenters = findDissenters(table, among).map(({ study }) => study);
    return among.filter((study) => !dissenters.includes(study));
  };
  const panelOf = (among: number[], target?: StudyArray): Panel =>
    jointPanel(
      among.map((study) => trainingArrays[study]),
      size,
      target,
    );

  const majorityDissenters = findDissenters(table, trainable);
  const [one, other, third] = trainable;
  const opposed = other !== undefined && third === undefined && isOpposite(table[one][other]);
  // Of two studies that are each other's opposite, either may be the swapped one.
  const dissenters = opposed
    ? trainable.map((study) => ({ study, auc: table[one][other]?.auc ?? 0, looksSwapped: true }))
    : majorityDissenters;

  const leftOut = arrays.map((array, member): LeftOut => {
    const study = studies.findIndex((own) => own.includes(member));
    const panel = panelOf(agreeing(trainable.filter((another) => another !== study)), array);
    const samples = range(members[member].samples).filter((sample) => !dropped[member].has(sample));
    const dissent = dissenters.find((dissenter) => dissenter.study === study);
    return { study, panel, trial: tryScore(panel, array), samples, dissent };
  });
  const trials = studies.flatMap(
    (own) =>
      meanAgreement(
        own.map((member) => {
          const { trial } = leftOut[member];
          return trial && !members[member].flaw ? agreementOf(trial.auc.value, arrays[member]) : undefined;
        }),
      ) ?? [],
  );
  const trusted = agreeing(trainable);
  return {
    keys,
    arrays,
    leftOut,
    studies,
    shared,
    panel: panelOf(trusted),
    trainedOn: trusted.flatMap((study) => trainingMembers[study]),
    verdict: leftOut.some(({ trial }) => trial) ? judgeContrast(trials, majorityDissenters.length > 0) : undefined,
  };
}

export interface GeneEvidence extends PooledEffect {
  gene: number;
  q: number;
  /** In each study, or undefined where it was not measured. */
  effects: ({ effect: number; variance: number } | undefined)[];
}

/** Every gene that two of the studies measure, the surest first. */
export function evidenceAcross(studies: readonly Study[], genes: number): GeneEvidence[] {
  const ofStudies = studies.map(effectsInStudy);
  const pooled = range(genes).flatMap((gene) => {
    const effects = ofStudies.map((effectOf) => effectOf(gene));
    const measured = effects.filter((effect) => effect !== undefined);
    return measured.length >= 2 ? [{ gene, effects, ...poolEffects(measured), q: 1 }] : [];
  });
  for (const [index, q] of benjaminiHochberg(pooled.map(({ p }) => p)).entries()) pooled[index].q = q ?? 1;
  return pooled.sort((a, b) => a.p - b.p || Math.abs(b.effect) - Math.abs(a.effect));
}
