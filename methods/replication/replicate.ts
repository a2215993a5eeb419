import { mean, range } from "d3-array";
import { isSexMarker } from "../design/sex.ts";
import type { Panel } from "../panels/select.ts";
import { benjaminiHochberg } from "../statistics/benjamini-hochberg.ts";
import {
  agreementOf,
  agreements,
  aucIn,
  type Dissenter,
  findDissenters,
  isOpposite,
  meanAgreement,
  worstWhenLeftOut,
} from "./agreement.ts";
import { independentStudies, type SharedBetween } from "./independent-studies.ts";
import { jointPanel, type PanelRules, type PanelSize, type Trial, tryScore, widelyMeasured } from "./joint-panel.ts";
import { type ContrastVerdict, judgeContrast } from "./judge-contrast.ts";
import { effectsInStudy, type PooledEffect, poolEffects } from "./pool-effects.ts";
import { type Study, type StudyArray, type StudyValues, withClassMoments, withoutSamples } from "./study-array.ts";
import { testContrast } from "./test-contrast.ts";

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
  rules: PanelRules;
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
  /** That at most one study has the signal. It takes two studies without a flaw. */
  p?: number;
}

/** Lets every study test the panel that the others would have chosen without it. */
export function replicate(members: readonly Member[], size: PanelSize, isAboutSex = false): Replication {
  const { studies, shared, dropped } = independentStudies(members);
  const keys = [...new Set(members.flatMap((member) => member.keys))].sort();
  const places = new Map(keys.map((key, gene) => [key, gene]));
  const arrays = members.map((member, index) => {
    const columnOf = new Int32Array(keys.length).fill(-1);
    for (const [column, key] of member.keys.entries()) columnOf[places.get(key) ?? 0] = column;
    return withClassMoments(withoutSamples(member, dropped[index]), columnOf);
  });

  const arraysOf = (own: readonly number[]): Study => own.map((member) => arrays[member]);
  // Studies too small to be compared within each sex may all lean the same way.
  const candidates = widelyMeasured(studies.map(arraysOf), keys.length).filter(
    (gene) => isAboutSex || !keys[gene].split(" ").some(isSexMarker),
  );
  const rules = { ...size, candidates };
  const trainingMembers = studies.map((own) => own.filter((member) => members[member].flaw !== "confounded"));
  const training = trainingMembers.map(arraysOf);
  const trainable = range(studies.length).filter((study) => training[study].length > 0);
  const table = agreements(training, rules);
  const without = (among: number[], left: readonly Pick<Dissenter, "study">[]): number[] =>
    among.filter((other) => !left.some(({ study }) => study === other));
  const studiesOf = (among: number[]): Study[] => among.map((study) => training[study]);

  // A study that the others contradict would cancel their differences. The left-out study has no part in finding it.
  const agreeing = (among: number[]): number[] => {
    const suspects = findDissenters(table, among);
    const aucOf = (study: number): number | undefined =>
      mean(training[study], (array) => aucIn(array, studiesOf(without(among, [...suspects, { study }])), rules));
    return without(among, worstWhenLeftOut(suspects, among, aucOf));
  };
  const tested = arrays.map((array, member) => {
    const study = studies.findIndex((own) => own.includes(member));
    const panel = jointPanel(studiesOf(agreeing(without(trainable, [{ study }]))), rules, array);
    const samples = range(members[member].samples).filter((sample) => !dropped[member].has(sample));
    return { study, panel, trial: tryScore(panel, array), samples };
  });

  const outvoted = worstWhenLeftOut(findDissenters(table, trainable), trainable, (study) =>
    mean(trainingMembers[study], (member) => tested[member].trial?.auc.value),
  );
  const [one, other] = trainable;
  // Of two studies that are each other's opposite, either may be the swapped one.
  const dissenters =
    trainable.length === 2 && isOpposite(table[one][other])
      ? trainable.map((study) => ({ study, auc: table[one][other]?.auc ?? 0, looksSwapped: true }))
      : outvoted;

  const flawless = studies.map((own) => own.filter((member) => !members[member].flaw));
  const trials = flawless.flatMap(
    (own) =>
      meanAgreement(
        own.map((member) => {
          const { trial } = tested[member];
          return trial && agreementOf(trial.auc.value, arrays[member]);
        }),
      ) ?? [],
  );
  const preselected = studiesOf(trainable.filter((study) => flawless[study].length === 0));
  const p = testContrast(
    flawless.filter((own) => own.some((member) => tested[member].trial)).map(arraysOf),
    preselected,
    rules,
  );
  const trusted = without(trainable, outvoted);
  return {
    keys,
    rules,
    arrays,
    leftOut: tested.map((own) => ({ ...own, dissent: dissenters.find(({ study }) => study === own.study) })),
    studies,
    shared,
    panel: jointPanel(studiesOf(trusted), rules),
    trainedOn: trusted.flatMap((study) => trainingMembers[study]),
    verdict: tested.some(({ trial }) => trial) ? judgeContrast(trials, p, outvoted.length > 0) : undefined,
    p,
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
