import { count, list } from "../../catalog/wording.ts";
import { FEWEST_TO_RESCALE } from "../../discriminant/cohort/align-cohort.ts";
import { VOTING_SETS } from "../../discriminant/validation/vote.ts";
import type { OpenCohort } from "./open-cohort.ts";
import type { CohortGene, CohortResult } from "./tables.ts";

type Result = Omit<CohortResult, "notes">;

const RESCALE = "If the mix of classes is similar, --rescale (cohortRescale in a catalog) can bridge the scales.";
const TOO_FEW = "If they are right, give these samples together with others of their batch.";

/** Everything that was missing, stood in for or left out, in words. */
export function cohortNotes(result: Result, open: OpenCohort, classes: string[]): string[] {
  const notes = [...geneNotes(result, open), ...setNotes(result), ...sampleNotes(result, open, classes)];
  return [...open.cohort.notes, ...notes.filter((note) => typeof note === "string")];
}

function geneNotes({ genes }: Result, { aligned: { scale }, cohort, training }: OpenCohort): (string | false)[] {
  const naming = (what: string, test: (gene: CohortGene) => boolean, advice = ""): string | false => {
    const names = genes.filter(test).map(({ gene }) => training.names.genes[gene]);
    const share = `${count(names.length)} of the ${count(genes.length, "gene")} needed`;
    return names.length > 0 && `${what}, ${share}: ${list(names)}. ${advice}`.trim();
  };
  const having = (problem: CohortGene["problem"]) => (gene: CohortGene) => gene.problem === problem;
  const distance =
    scale &&
    `its values spread ${scale.spreadRatio.toPrecision(2)} times as widely, ` +
      `and a typical gene's mean lies ${scale.shift.toPrecision(2)} standard deviations from the training mean.`;
  const remedy = cohort.samples.length < FEWEST_TO_RESCALE ? TOO_FEW : RESCALE;
  return [
    cohort.transform !== undefined && `The cohort's values were transformed by ${cohort.transform}.`,
    naming("Missing from the cohort", having("missing")),
    naming("Repeated ids that can't be told apart", having("ambiguous"), "Keep the training table's order of genes."),
    naming("Without any value", having("no values")),
    naming("Constant, and so impossible to rescale", having("constant")),
    naming("Without a value in some samples, which get no score from them", ({ gaps }) => gaps.length > 0),
    naming("Matched by symbol", ({ by }) => by === "symbol"),
    naming("Taken as the mean of several probes", ({ matched }) => matched.length > 1),
    scale?.differs === true && `The cohort is on a different scale: ${distance}`,
    scale?.tolerated === true &&
      `The cohort's scale differs, but no more than the training samples' do among themselves: ${distance}`,
    naming(
      "Not used, for a different scale",
      having("different scale"),
      `Check the units and the transform. ${remedy}`,
    ),
    cohort.rescale &&
      "Each gene was rescaled to the training mean and deviation, which assumes a similar mix of classes.",
  ];
}

function setNotes({ sets }: Result): (string | false)[] {
  const unscored = sets.filter(({ problem }) => problem).length;
  const voters = sets.filter(({ votes }) => votes);
  const passedOver = sets.slice(0, VOTING_SETS).some(({ kind, problem }) => kind === sets[0].kind && problem);
  const names = voters.map(({ kind, set }) => `${kind.toUpperCase()} ${set}`);
  return [
    unscored > 0 && `No score for ${count(unscored)} of ${count(sets.length, "set")}.`,
    passedOver && voters.length > 0 && `The vote is of the first sets that could be scored: ${names.join(", ")}.`,
  ];
}

function sampleNotes({ samples, genes, predictions }: Result, open: OpenCohort, classes: string[]): (string | false)[] {
  const { training, aligned } = open;
  const foreign = samples.filter(({ label, actual }) => label !== "" && actual === undefined);
  const usable = genes.filter(({ problem }) => !problem);
  const trainingRows = new Map(training.sampleIds.map((id, row) => [id, row]));
  const seen = samples.filter(({ id }, sample) => {
    const row = trainingRows.get(id);
    const same = ({ gene }: CohortGene): boolean =>
      aligned.matrix.values[gene * samples.length + sample] ===
      training.matrix.values[gene * training.matrix.samples + (row ?? 0)];
    return row !== undefined && usable.length > 0 && usable.every(same);
  });
  return [
    ...predictions.map(({ classifier, answers, scored }) => {
      const unscored = samples.filter((_, sample) => answers[sample].label === undefined).map(({ id }) => id);
      return (
        unscored.length > 0 && `The ${classifier} has no answer for ${scored > 0 ? list(unscored) : "any sample"}.`
      );
    }),
    foreign.length > 0 &&
      `Not counted in the error: ${count(foreign.length, "sample")} labelled ` +
        `${list([...new Set(foreign.map(({ label }) => label))])}. The classes are ${list(classes)}.`,
    seen.length > 0 &&
      `The ${predictions.some(({ judged }) => judged > 0) ? "error is" : "answers are"} optimistic: ` +
        `the training table holds ${count(seen.length)} of these samples.`,
  ];
}
