import { count, list } from "../../catalog/wording.ts";
import { VOTING_SETS } from "../../discriminant/holdout/vote.ts";
import { FEWEST_TO_RESCALE } from "../../methods/cohort/align-cohort.ts";
import { FEWEST_BRIDGED_SAMPLES } from "../../methods/cohort/bridge.ts";
import type { OpenCohort } from "./open-cohort.ts";
import type { AppliedPanel } from "./predict-by-panel.ts";
import type { Aligned, SetAnswers } from "./predict-by-sets.ts";
import type { CohortGene, CohortPrediction, PanelUse } from "./tables.ts";

const said = (notes: (string | false | undefined)[]): string[] => notes.filter((note) => typeof note === "string");

const CONTROLS = "--controls (cohortControls in a catalog)";

/** What was done to apply a panel. Without `use`, only what bears on the sets too. */
export function panelNotes(applied: AppliedPanel, cohort: OpenCohort, use?: PanelUse): string[] {
  return said([...scaleNotes(applied, cohort), ...(use ? useNotes(applied, cohort, use) : [])]);
}

function scaleNotes(applied: AppliedPanel, cohort: OpenCohort): (string | false)[] {
  const { answers, placed, transform, model, isTurned } = applied;
  const { threshold, withheld } = answers;
  const isSame = placed?.scale.isSame === true;
  const isUnasked = transform !== (cohort.transform ?? model.preparation.transform ?? "none");
  const isOneClass = new Set(cohort.actual).size === 1 && cohort.actual[0] !== undefined;
  const unlike =
    placed?.unlike.filter((sample) => Number.isNaN(answers.scores[sample])).map((sample) => cohort.samples[sample]) ??
    [];
  if (withheld === "too few genes") return [];
  if (withheld === "unknown direction") {
    return [
      "No scores: one table may hold qPCR cycles, of which fewer mean more, and the other not. " +
        "Say ct or log2 with --values (cohortValues in a catalog), and in training too if that table may hold cycles.",
    ];
  }
  return [
    isUnasked &&
      (transform === "none"
        ? "The values are on the training's scale as they are, so they were not transformed."
        : "The values were transformed by log2, which puts them on the training's scale."),
    !isUnasked &&
      isSame &&
      transform === "counts" &&
      !placed?.levels &&
      "The counts were normalised as the training table's were.",
    !isUnasked && isSame && transform.startsWith("log") && `The values were transformed by ${transform}.`,
    isTurned &&
      "One table has qPCR cycles, of which fewer mean more, and the other has not, so the values were turned round.",
    !isSame &&
      !model.standardised &&
      (cohort.samples.length > 1
        ? "The cohort is on a different scale from the training table, so each gene was standardised within it."
        : "The sample is unlike the training's: it is on a different scale, or of another tissue."),
    threshold !== undefined &&
      unlike.length > 0 &&
      `No call for ${list(unlike)}: unlike the training's samples, as another tissue or a failed array would be.`,
    isSame && threshold !== "training" && "Each gene was standardised within the cohort, in case its batch differs.",
    model.standardised === true && "As a joint panel needs, each gene was standardised within the cohort.",
    threshold === "mixture" && "The threshold was placed between the two groups of its scores, without their labels.",
    threshold === "controls" &&
      `The threshold was placed with the help of ${count(cohort.controls?.length ?? 0, "control")}, which are not judged.`,
    withheld === "too few samples" &&
      `No calls: a threshold on another scale needs ${FEWEST_BRIDGED_SAMPLES} samples, or ${CONTROLS}.`,
    withheld === "one class" &&
      (isOneClass
        ? `No calls: a threshold can't be placed in one class. Add samples of the other, and name them with ${CONTROLS}.`
        : "No calls: the samples don't clearly fall into two groups, so they may all be of one class. " +
          `If both are there, say so with --both-classes (cohortBothClasses), or name ${CONTROLS}.`),
  ];
}

function useNotes(applied: AppliedPanel, { samples }: OpenCohort, use: PanelUse): (string | false)[] {
  const { genes, threshold, withheld, verdict } = use;
  const nameOf = ({ gene, symbol }: PanelUse["genes"][number]): string => symbol || gene;
  const naming = (test: (gene: PanelUse["genes"][number]) => unknown, text: (names: string) => string) => {
    const found = genes.filter(test);
    return found.length > 0 && text(list(found.map(nameOf)));
  };
  const missing = naming(
    ({ problem }) => problem === "missing",
    (names) => `Missing from the cohort: ${names}.`,
  );
  const unusable = naming(
    ({ problem }) => problem === "unusable",
    (names) => `Constant or in other units, and so not used: ${names}.`,
  );
  if (withheld === "too few genes") {
    return [missing, unusable, "Too little of the panel is left to score. Probes need --annotation or --platform."];
  }
  const standIns = genes.flatMap((gene) => (gene.standIn ? `${gene.standIn} for ${nameOf(gene)}` : []));
  const gaps = [...new Set(genes.flatMap((gene) => gene.gaps))].map((sample) => samples[sample]);
  const levels = threshold === "training" ? applied.placed?.levels : undefined;
  return [
    missing,
    unusable,
    standIns.length > 0 && `Stand-ins: ${list(standIns, String)}.`,
    naming(
      ({ problem, standIn }) => problem && !standIn,
      (names) => `The panel was refitted without ${names}.`,
    ),
    naming(
      ({ matched }) => matched.length > 1,
      (names) => `Taken as the mean of several probes: ${names}.`,
    ),
    gaps.length > 0 && `A gene has no value in ${list(gaps)}. It is filled as in training, or else done without.`,
    levels !== undefined &&
      "The table lacks the genes that tell a sample's depth or brightness, so " +
        (levels === "assumed" ? "its values were taken as normalised." : "that was estimated from the panel's own."),
    withheld !== undefined &&
      withheld !== "unknown direction" &&
      samples.length > 1 &&
      "The scores only put the samples in order.",
    verdict !== undefined &&
      !["signal", "replicates"].includes(verdict) &&
      `The verdict in training was "${verdict}", so these answers may mean nothing.`,
  ];
}

/** Of the consensus and the sets that may vote. Beside a panel, cohort-genes.csv alone lists their genes. */
export function setNotes(
  { genes: all, sets, asked }: SetAnswers,
  { scale, training, isRescaled }: Aligned,
  cohort: OpenCohort,
  { isBesidePanel, hasPanel }: { isBesidePanel: boolean; hasPanel: boolean },
): string[] {
  const early = sets.filter(({ kind, set }) => kind === sets[0].kind && set <= VOTING_SETS);
  const voters = early.filter(({ votes }) => votes).map(({ kind, set }) => `${kind.toUpperCase()} ${set}`);
  const general = [
    isRescaled &&
      "For the sets, each gene was moved to its training mean and deviation, " +
        (hasPanel ? "at the mix of classes found." : "which assumes a similar mix of classes."),
    voters.length > 0 &&
      voters.length < early.length &&
      `The vote is of ${voters.join(", ")}: the others of the first ${early.length} can't be scored.`,
  ];
  if (isBesidePanel) return said(general);

  const genes = all.filter(({ gene }) => asked.has(gene));
  const naming = (what: string, test: (gene: CohortGene) => boolean, advice = ""): string | false => {
    const names = genes.filter(test).map(({ gene }) => training.names.genes[gene]);
    const share = `${count(names.length)} of the ${count(genes.length, "gene")} needed`;
    return names.length > 0 && `${what}, ${share}: ${list(names)}. ${advice}`.trim();
  };
  const having = (problem: CohortGene["problem"]) => (gene: CohortGene) => gene.problem === problem;
  const remedy =
    cohort.samples.length < FEWEST_TO_RESCALE
      ? "If they are right, give these samples together with others of their batch."
      : "If the mix of classes is similar, --rescale (cohortRescale in a catalog) can bridge the scales.";
  return said([
    naming("Missing from the cohort", having("missing")),
    naming("Repeated ids that can't be told apart", having("ambiguous"), "Keep the training table's order of genes."),
    naming("Without any value", having("no values")),
    naming("Constant, and so impossible to rescale", having("constant")),
    naming("Without a value in some samples, which get no score from them", ({ gaps }) => gaps.length > 0),
    naming("Taken as the mean of several probes", ({ matched }) => matched.length > 1),
    !hasPanel &&
      scale?.isSame === false &&
      `The cohort is on a different scale: a typical gene has moved by ${scale.shift.toPrecision(2)} standard deviations.`,
    naming(
      "Not used, for a different scale",
      having("different scale"),
      `Check the units and the transform. ${hasPanel ? "" : remedy}`,
    ),
    ...general,
  ]);
}

export function sampleNotes(predictions: CohortPrediction[], cohort: OpenCohort): string[] {
  const { samples, labels, actual, classes, reused = [] } = cohort;
  const hasClasses = (predictions[0]?.panel?.outcome ?? "classes") === "classes";
  const foreign = labels.filter((label, sample) => hasClasses && label !== "" && actual[sample] === undefined);
  return said([
    ...predictions.map(({ classifier, answers, scored }) => {
      const unscored = samples.filter((_, sample) => (answers[sample].score ?? answers[sample].label) === undefined);
      return (
        unscored.length > 0 && `The ${classifier} has no answer for ${scored > 0 ? list(unscored) : "any sample"}.`
      );
    }),
    foreign.length > 0 &&
      `Not counted in the error: ${count(foreign.length, "sample")} labelled ${list([...new Set(foreign)])}. ` +
        `The classes are ${list(classes)}.`,
    reused.length > 0 &&
      `Not counted in the error: ${count(reused.length, "sample")} that the training had too, ` +
        `${list(reused.map((sample) => samples[sample]))}. See in_training in predictions.csv.`,
  ]);
}
