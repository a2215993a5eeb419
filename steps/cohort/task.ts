import { group, range } from "d3-array";
import * as z from "zod";
import { defineTask } from "../../activities/runtime/task.ts";
import { fold } from "../../catalog/labels.ts";
import { list } from "../../catalog/wording.ts";
import { countCohortErrors, labelOfScore } from "../../discriminant/cohort/count-cohort-errors.ts";
import { predictByConsensus, predictByVote } from "../../discriminant/cohort/predict.ts";
import { isType1 } from "../../discriminant/gene-sets.ts";
import { geneValues, scores } from "../../discriminant/matrix.ts";
import type { Discriminant } from "../../discriminant/validation/signal-data.ts";
import { VOTING_SETS } from "../../discriminant/validation/vote.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { CONSENSUS_MODEL } from "../diagnose/tables.ts";
import { kindSchema, setsCodec } from "../split/tables.ts";
import { cohortNotes } from "./notes.ts";
import { type OpenCohort, openCohort } from "./open-cohort.ts";
import type { CohortGene, CohortSet } from "./tables.ts";
import { COHORT } from "./tables.ts";

/** It takes its sets and model by their keys, so `predict` applies exactly what a past run exported. */
export const cohortTask = defineTask({
  name: "cohort",
  version: 1,
  params: arrayRefSchema.pick({ array: true, symbols: true, classes: true }).extend({
    cohort: z.string(),
    splits: z.array(z.object({ kind: kindSchema, key: z.string() })),
    model: z.string().optional(),
  }),
  result: COHORT.codec,
  async compute(params, { store }) {
    const open = await openCohort(store, params.cohort, params);
    const { cohort } = open;
    const classes = params.classes.map(({ name }) => name);
    const labelOf = new Map(classes.map((name, label) => [fold(name), label]));
    const actual = cohort.labels.map((label) => labelOf.get(fold(label)));
    const needed = new Set<number>();

    const sets: CohortSet[] = [];
    for (const { kind, key } of params.splits) {
      for (const [index, set] of (await store.read(key, setsCodec)).filter(isType1).entries()) {
        for (const gene of set.genes) needed.add(gene);
        const scored = scoreSet(set, open);
        const errors = countCohortErrors(scored.scores.map(labelOfScore), actual, classes.length);
        sets.push({ kind, set: index + 1, votes: false, ...scored, ...errors });
      }
    }
    const voters = sets.filter(({ kind, problem }) => kind === sets[0].kind && !problem).slice(0, VOTING_SETS);
    for (const voter of voters) voter.votes = true;

    const answered = [];
    if (params.model) {
      const { features, consensus } = await store.read(params.model, CONSENSUS_MODEL.codec);
      for (const gene of features.flatMap(({ genes }) => genes)) needed.add(gene);
      const scored = features.map((feature) => ({ ...feature, ...scoreSet(feature, open) }));
      const answers = predictByConsensus(scored, JSON.parse(consensus));
      answered.push({ classifier: "consensus" as const, answers });
    }
    if (sets.length > 0) {
      const ballots = voters.map((voter) => voter.scores);
      answered.push({ classifier: "vote" as const, answers: predictByVote(ballots, actual.length) });
    }

    const result = {
      cohort: cohort.name,
      samples: cohort.samples.map((id, sample) => ({ id, label: cohort.labels[sample], actual: actual[sample] })),
      predictions: answered.map((own) => {
        const labels = own.answers.map(({ label }) => label);
        return { ...own, ...countCohortErrors(labels, actual, classes.length) };
      }),
      sets,
      genes: [...needed].sort((first, second) => first - second).map((gene) => geneRow(gene, open)),
    };
    return { ...result, notes: cohortNotes(result, open, classes) };
  },
});

function scoreSet(set: Discriminant, { aligned, training }: OpenCohort): Pick<CohortSet, "scores" | "problem"> {
  // Two probes of one symbol in a set weigh their difference, which a single stand-in would erase.
  const sharing = group(set.genes, (gene) => aligned.genes[gene].columns.join());
  const problemOf = (gene: number): string | undefined => {
    const { problem, columns } = aligned.genes[gene];
    return problem ?? (sharing.get(columns.join())?.length === 1 ? undefined : "matched to the same gene");
  };
  const problems = [...group(set.genes.filter(problemOf), problemOf)].map(([problem, genes]) => {
    return `${problem}: ${list(genes.map((gene) => training.names.genes[gene]))}`;
  });
  if (problems.length > 0) {
    return { scores: range(aligned.matrix.samples).map(() => Number.NaN), problem: problems.join("; ") };
  }
  return { scores: [...scores(aligned.matrix, set.genes, set)] };
}

function geneRow(gene: number, { aligned, geneIds }: OpenCohort): CohortGene {
  const { by, columns, problem, training, cohort } = aligned.genes[gene];
  const values = geneValues(aligned.matrix, gene);
  return {
    gene,
    by: by === "id" || by === "symbol" ? by : undefined,
    matched: columns.map((column) => geneIds[column]),
    problem,
    gaps: problem ? [] : range(values.length).filter((sample) => Number.isNaN(values[sample])),
    training,
    cohort: cohort.count > 0 ? cohort : undefined,
  };
}
