import { range } from "d3-array";
import { outvotedSamples } from "../../discriminant/clusters/atypical-samples.ts";
import { beatsGuessing } from "../../methods/verdict/criteria.ts";
import { scores } from "../../numerics/matrix.ts";
import { csvIfAny, type Files } from "../../store/csv.ts";
import { keys } from "../../store/keys.ts";
import { type ArrayRef, arrayRefSchema, selectionCodec } from "../../store/tables/array.ts";
import { valuesLearnedFrom } from "../../tasks/load-array.ts";
import { defineTask } from "../../tasks/task.ts";
import { FOLDS, holdoutFigures } from "../holdout/tables.ts";
import { type ArrayResults, classOf } from "../results.ts";
import { kindSchema, splitOptions } from "../split/tables.ts";
import { splitKinds, splitParams, splitTask, type1Sets } from "../split/task.ts";
import { defineStep, type FiguresOf, type Gathering } from "../step.ts";
import { verdictFigures } from "../verdict-figures.ts";
import { LANDINGS } from "../ward/tables.ts";
import { readSamples } from "./read-samples.ts";
import { SET_ASIDE, sampleFigures } from "./tables.ts";

/** Scores the samples that were set aside, as test samples of every Type1 set. */
const setAsideTask = defineTask({
  name: "set-aside",
  version: 1,
  reads: [splitTask],
  params: splitParams.safeExtend(arrayRefSchema.pick({ fullArray: true }).shape),
  result: SET_ASIDE.sm.codec,
  async compute(params, context) {
    const { store } = context;
    const full = await store.read(keys.selection(params.fullArray), selectionCodec);
    const split = new Set((await store.read(keys.selection(params.array), selectionCodec)).samples);
    const all = [...full.samples.keys()];
    const wasSplit = (sample: number): boolean => split.has(full.samples[sample]);
    const matrix = await valuesLearnedFrom(store, full, all.filter(wasSplit));
    const bySet = (await type1Sets(context, params)).map((set) => scores(matrix, set.genes, set));
    return all
      .filter((sample) => !wasSplit(sample))
      .map((sample) => ({
        sample: full.sampleIds[sample],
        label: full.labels[sample],
        scores: bySet.map((ofSet) => ofSet[sample]),
      }));
  },
});

const figures = { ...holdoutFigures, ...sampleFigures, ...verdictFigures };
type SampleFigures = FiguresOf<typeof figures>;

/** What the other steps found out about each sample. */
export const samplesStep = defineStep({
  name: "samples",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "always",
  follows: ["holdout", "ward", "verdict"],
  options: splitOptions,
  figures,
  async gather(job, gathering) {
    let setAside: number | undefined;
    for (const kind of job.array === job.fullArray ? [] : splitKinds(job)) {
      setAside = (await gathering.keep(SET_ASIDE[kind], setAsideTask, { ...job, kind })).length;
    }
    // The sets of a confounded array follow the batches, and say nothing of a label.
    if (gathering.figures.verdict === "confounded") return { setAside };
    return { setAside, ...(await atypicalFigures(job, gathering)) };
  },
  files: async (results) => ({ ...(await samplesFile(results)), ...(await setAsideFile(results)) }),
  page: async (results) => ({
    flagged: (await readSamples(results)).filter(({ atypical, isSetAside }) => atypical || isSetAside),
  }),
  columns: {
    atypical_samples: ({ figures }) => figures?.atypical?.length,
    set_aside: ({ figures }) => figures?.setAside,
  },
  notes: () => [
    {
      applies: ({ figures }) => figures?.setAside,
      text: (arrays) =>
        `Samples set aside in ${arrays} left the splits, but count in p, the held-out error and the verdict.`,
    },
    {
      applies: ({ figures }) => figures?.atypical?.length,
      text: (arrays) => `Atypical samples in ${arrays}: see samples.csv.`,
    },
  ],
});

/** By the held-out vote, where it beats guessing, and by Ward's clusters. Nothing if neither could look. */
async function atypicalFigures(job: ArrayRef, gathering: Gathering<SampleFigures>): Promise<SampleFigures> {
  const { read, rows, figures, context } = gathering;
  const outvoted = beatsGuessing(figures.holdout?.vote.balancedError.upper) && outvotedSamples(await rows(FOLDS));
  const [landings] = await read(LANDINGS);
  if (!outvoted && !landings?.sets) return {};
  const full = await context.store.read(keys.selection(job.fullArray), selectionCodec);
  const { samples, sampleIds } = await context.store.read(keys.selection(job.array), selectionCodec);
  const ofDataset = new Set((outvoted || []).map((sample) => full.samples[sample]));
  const places = range(samples.length).filter(
    (place) => ofDataset.has(samples[place]) || landings?.samples[place]?.atypical,
  );
  return { atypicalPlaces: places, atypical: places.map((place) => sampleIds[place]) };
}

/** One row a sample of the full array. */
async function samplesFile(results: ArrayResults<SampleFigures>): Promise<Files> {
  return csvIfAny("samples.csv", await readSamples(results), {
    sample: ({ id }) => id,
    class: ({ label }) => results.array.classes[label].name,
    patient: ({ patient }) => patient,
    holdout_fold: ({ heldOut }) => heldOut?.fold,
    holdout_sm1: ({ heldOut }) => classOf(results, heldOut?.first),
    holdout_vote: ({ heldOut }) => classOf(results, heldOut?.vote),
    holdout_sets: ({ heldOut }) => heldOut?.sets,
    holdout_against: ({ heldOut }) => heldOut?.against,
    clustered_sets: ({ landing }) => landing?.sets,
    with_other_class: ({ landing }) => landing?.withOtherClass,
    atypical: ({ atypical }) => atypical,
    set_aside: ({ isSetAside }) => isSetAside,
    set_aside_vote: ({ setAsideVote }) => classOf(results, setAsideVote),
  });
}

async function setAsideFile(results: ArrayResults): Promise<Files> {
  const rows = [];
  for (const kind of kindSchema.options) {
    const samples = await results.rows(SET_ASIDE[kind]);
    rows.push(samples.flatMap((row) => row.scores.map((score, set) => ({ ...row, kind, set, score }))));
  }
  return csvIfAny("set-aside.csv", rows.flat(), {
    sample: ({ sample }) => sample,
    class: ({ label }) => results.array.classes[label].name,
    kind: ({ kind }) => kind,
    set: ({ set }) => set + 1,
    score: ({ score }) => (Number.isNaN(score) ? undefined : score),
    predicted: ({ score }) => classOf(results, score),
  });
}
