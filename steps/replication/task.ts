import { deviation, greatest, median, range } from "d3-array";
import * as z from "zod";
import { namedFingerprints, summariseTraining } from "../../methods/cohort/summarise-training.ts";
import { TWO_CLASSES } from "../../methods/outcomes/two-classes.ts";
import type { GeneLabels } from "../../methods/panels/model.ts";
import type { TrainingSummary } from "../../methods/panels/training-summary.ts";
import { jointAssay } from "../../methods/preparation/assay.ts";
import { evidenceAcross, type Replication, replicate } from "../../methods/replication/replicate.ts";
import { type StudyArray, valuesOf } from "../../methods/replication/study-array.ts";
import { studyByStudy } from "../../methods/replication/study-by-study.ts";
import { defineTask } from "../../tasks/task.ts";
import { type LoadedMember, loadMembers, memberSchema } from "./load-member.ts";
import { type GeneRow, type LeftOutRow, REPLICATION } from "./tables.ts";
import { contrastYardsticks, unitedSignatures } from "./yardsticks.ts";

export const replicationTask = defineTask({
  name: "replication",
  version: 4,
  params: z.object({
    members: z.array(memberSchema),
    panelSize: z.int().optional(),
    signatures: z.array(z.string()).optional(),
    cases: z.int().optional(),
    isAboutSex: z.boolean(),
  }),
  result: REPLICATION.codec,
  async compute({ members: given, panelSize, signatures: lists = [], cases, isAboutSex }, context) {
    const { members, shown } = await loadMembers(context, given);
    const size = { largest: panelSize ?? TWO_CLASSES.mostGenes, isFixed: panelSize !== undefined };
    const result = replicate(members, size, isAboutSex);
    context.progress(0.75);
    const nameOf: NameOf = (key) => shown.get(key) ?? { gene: key, symbol: "" };
    const { keys, arrays, leftOut, panel } = result;
    const pooledStudies = result.studies
      .map((study) => study.filter((member) => members[member].flaw !== "confounded"))
      .filter((study) => study.length > 0);
    const assays = result.trainedOn.map((member) => given[member].assay);
    const scores = members.map((member) => member.scores);
    const signatures = await unitedSignatures(context.store, lists);
    return {
      verdict: result.verdict,
      p: result.p,
      leftOut: members.map((member, index) => leftOutRow(result, index, member, nameOf)),
      panel: panel.genes.map((gene, place) => ({
        ...nameOf(keys[gene]),
        coefficient: panel.coefficients[place],
        timesChosen: leftOut.filter((own) => own.panel.genes.includes(gene)).length,
      })),
      covariance: panel.covariance,
      trainedOn: result.trainedOn,
      assay: jointAssay(assays),
      training: trainingSummary(result, nameOf),
      yardsticks: contrastYardsticks(result, members, { signatures, cases }, (key) => nameOf(key).gene),
      pooledStudies,
      genes: evidenceAcross(
        pooledStudies.map((study) => study.map((member) => arrays[member])),
        keys.length,
      ).map(
        ({ gene, effects, ...pooled }): GeneRow => ({
          gene: nameOf(keys[gene]).gene,
          ...briefly(pooled),
          effects: effects.map((own) => own && rounded(own.effect)),
          standardErrors: effects.map((own) => own && rounded(Math.sqrt(own.variance))),
        }),
      ),
      transfers: studyByStudy(members, result, scores).map(({ score, ...transfer }) => {
        const { kind, set, m2, weights } = scores[transfer.from][score];
        return { ...transfer, kind, set, m2, size: weights.length };
      }),
      shared: result.shared.map((pair) => ({
        ...pair,
        first: members[pair.firstArray].sampleIds[pair.first],
        second: members[pair.secondArray].sampleIds[pair.second],
      })),
    };
  },
});

type NameOf = (key: string) => { gene: string; symbol: string };

/** More than any effect is known to, and it keeps the table of all genes small. */
const DIGITS = 6;
const brief = (value: number): number => Number(value.toPrecision(DIGITS));
/** For the studies' own effects, which are near 1 and far more numerous: this is much quicker. */
const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

function briefly<Figures extends Record<string, number>>(figures: Figures): Figures {
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, brief(value)])) as Figures;
}

function leftOutRow(
  { keys, arrays, leftOut }: Replication,
  index: number,
  member: LoadedMember,
  nameOf: NameOf,
): LeftOutRow {
  const { study, panel, trial, samples, dissent } = leftOut[index];
  const others = arrays.filter((_, other) => leftOut[other].study !== study);
  return {
    study,
    genes: panel.genes.map((gene) => nameOf(keys[gene]).gene),
    performance: trial,
    samples: samples.map((sample, place) => ({
      id: member.sampleIds[sample],
      label: member.y[sample] > 0 ? 0 : 1,
      score: trial?.scores[place],
    })),
    genesInCommon: arrays[index].columnOf.filter(
      (column, gene) => column >= 0 && others.some(({ columnOf }) => columnOf[gene] >= 0),
    ).length,
    dissent,
  };
}

/** Of the array whose genes differ most in level. Ratios to a reference, which have no levels, come last. */
function trainingSummary({ arrays, trainedOn }: Replication, nameOf: NameOf): TrainingSummary | undefined {
  const array = greatest(
    trainedOn.map((member) => arrays[member]),
    ({ moments, spreads }) => (deviation(moments.midpoints) ?? 0) / (median(spreads) || 1),
  );
  if (!array) return undefined;
  const labelsOf = ({ keys }: StudyArray): GeneLabels => ({
    ids: keys.map((key) => nameOf(key).gene),
    symbols: keys.map((key) => nameOf(key).symbol),
  });
  return {
    ...summariseTraining({ ...array, values: Float64Array.from(array.values) }, labelsOf(array)),
    // A joint panel is always bridged, so no sample need be like one study's.
    domain: undefined,
    fingerprints: trainedOn
      .map((member) => arrays[member])
      .flatMap((own) => namedFingerprints((gene) => valuesOf(own, gene), range(own.genes), labelsOf(own))),
  };
}
