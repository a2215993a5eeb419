import { count } from "../../../../catalog/wording.ts";
import { SHUFFLED_SPLITS } from "../../../../discriminant/validation/shuffle-labels.ts";
import { VOTING_SETS } from "../../../../discriminant/validation/vote.ts";
import { SIGNIFICANCE } from "../../../../discriminant/verdict/verdict.ts";
import type { PlannedArray } from "../../../../store/tables/array.ts";
import type { Overview } from "../../payloads.ts";
import { REFERENCES } from "./references.ts";

type Sentence = string | false | undefined;
type Dataset = Overview["datasets"][number];

const TRANSFORMS = { log2: "log2(x + 1)", "log-cpm": "log2 counts per million" };

/** A paragraph on what this run did, and the works that it cites. */
export function methodsText(overview: Overview): { paragraph: string; references: string[] } {
  const { options, version, arrays, datasets } = overview;
  const cited = new Set<string>();
  function cite(...works: (keyof typeof REFERENCES)[]): string {
    for (const work of works) cited.add(REFERENCES[work][1]);
    return `(${works.map((work) => REFERENCES[work][0]).join("; ")})`;
  }
  const ran = (step: string): boolean => options.steps.includes(step);
  const done = arrays.filter(({ status }) => status === "done");
  const loaded = new Set(done.map(({ dataset }) => dataset));
  const analysed = datasets.filter(({ name }) => loaded.has(name));
  const matched = done.filter(({ figures }) => figures?.measuresKnown !== undefined);
  const ownLists = matched.filter(({ array }) => array?.knownGenes).length;
  const withPatients = done.filter(({ array }) => array?.patients).length;

  const sentences: Sentence[] = [
    `We analysed ${count(done.length, "comparison")} of classes in ${count(loaded.size, "dataset")} with Matryoshka ${version} (steps ${options.steps.join(", ")}; seed ${options.seed}).`,
    ...preparation(analysed, done),
    options.genes !== undefined && `Only the first ${count(options.genes, "gene")} of each dataset were used.`,
    ran("lsd") &&
      `Genes were standardised, and each pair of classes was checked for linear separability ${cite("theory", "microarrays")}.`,
    ran("sm") &&
      `The genes were split into disjoint separating sets (SMs) by repeatedly taking the separator with the least L1 norm, reweighted at most ${count(options.loops, "time")}.`,
    ran("bgs") &&
      `A split into sets from which no gene can be dropped (BGSs) was made ${options.bgsInSm ? `within SM ${options.bgsInSm}` : "from all genes"}.`,
    options.maxSets !== undefined && `Each split was stopped after ${count(options.maxSets, "set")}.`,
    ran("cv") &&
      `Each separating set's widest-margin discriminant was fitted on ${options.folds} resampled training samples and tested on all samples (Method1); LSD1 and LSD2 count the SMs and BGSs with a mean test error (M2) of zero.`,
    ran("minm2") && "The least M2 of the first 10 SMs was also found with 100 training samples.",
    ran("chance") &&
      `Since any labelling is separable given enough genes ${cite("cover")}, the genes' correlations with the classes were compared with those under label permutations, which gave p; q is p adjusted across the comparisons ${cite("falseDiscovery")}.`,
    ran("chance") &&
      ran("cv") &&
      `Unless both were zero, LSD1 and LSD2 were also averaged over ${SHUFFLED_SPLITS} permutations.`,
    ran("holdout") &&
      `The balanced error of the vote of the first ${VOTING_SETS} SMs was estimated by stratified cross-validation with up to 10 folds, with scaling, gene selection and fitting inside each fold ${cite("bias")}; a fold with no SM used a linear SVM (C = 1) on all genes.`,
    ran("chance") &&
      ran("holdout") &&
      `A comparison was called a signal if its unadjusted p was at most ${SIGNIFICANCE} and the 95% interval of that error (Wilson's for each class, joined by Newcombe's method) lay below 50%.`,
    ran("panels") && "Panels were ranked by how often, and how early, the folds chose their genes again.",
    ran("ward") &&
      `Sets and their scores were examined by two-way Ward clustering ${cite("ward")} and principal component analysis.`,
    matched.length > 0 &&
      `Gene symbols, where given, were matched against ${[ownLists < matched.length && `125 cancer driver genes ${cite("drivers")}`, ownLists > 0 && "our own list"].filter(Boolean).join(" or ")}.`,
    done.some(({ array }) => array?.cohort) &&
      "The fitted discriminants were applied to an independent cohort where one was named.",
    analysed.some(({ cohortRescale }) => cohortRescale) &&
      "Where rescaling was asked for, each of the cohort's genes was first moved to its training mean and standard deviation.",
    ran("models") &&
      `For each subset of ${options.maxSize ? `at most ${options.maxSize} of ` : ""}the variables, the minimum number of misclassifications was proven or bounded, and errors were estimated on ${options.folds} resampled training samples ${cite("theory")}.`,
    ran("compare") &&
      `Nine discriminants were compared by their misclassifications of the samples they were fitted to ${cite("theory")}.`,
    ran("diagnose") &&
      `A consensus of three classifiers, adapted from a published design ${cite("consensus")}, was assessed by stratified cross-validation (up to ${options.folds} folds, ${count(options.repeats, "repeat")}), with at most ${options.features} features screened inside each fold by ${options.ordered ? "ordinal" : "multinomial"} logistic regression.`,
    ran("diagnose") &&
      (options.signalData || options.smGenes !== undefined) &&
      `Its candidate features were ${options.signalData ? "the SMs' scores" : `the genes of SM ${options.smGenes}`}, chosen on all samples, so its accuracy is optimistic.`,
    (ran("chance") || ran("holdout") || ran("diagnose")) && independence(withPatients, done.length),
    ran("chance") &&
      withPatients > 0 &&
      "Where patients gave unequal numbers of samples, p used each one's first few, so that permutations kept the class sizes.",
  ];
  return { paragraph: sentences.filter(Boolean).join(" "), references: [...cited].sort() };
}

/** What was done to the tables first. A sentence names its datasets, unless it holds for all. */
function preparation(datasets: Dataset[], done: Overview["arrays"]): Sentence[] {
  function say(applies: (dataset: Dataset) => unknown, text: string, rest = ""): Sentence {
    const names = datasets.filter(applies).map(({ name }) => name);
    return names.length > 0 && `${text}${names.length < datasets.length ? ` in ${names.join(", ")}` : ""}${rest}.`;
  }
  function anArray(applies: (array: PlannedArray) => unknown): (dataset: Dataset) => boolean {
    const names = new Set(done.filter(({ array }) => array && applies(array)).map(({ dataset }) => dataset));
    return ({ name }) => names.has(name);
  }
  return [
    say(({ excludes }) => excludes, "Some samples were excluded before the analysis"),
    say(({ merges }) => merges, "Some classes were merged"),
    ...Object.entries(TRANSFORMS).map(([own, scale]) =>
      say(({ transform }) => transform === own, `Values were transformed to ${scale}`),
    ),
    say(({ impute }) => impute, "Missing values were replaced by the gene's median"),
    say(
      anArray(({ missingGenes }) => missingGenes > 0),
      "Genes with missing values were left out",
    ),
    say(
      anArray(({ preselected }) => preselected),
      "The genes had been chosen with the help of the labels",
      ", so errors on them are optimistic, and no q or verdict was given",
    ),
    say(
      anArray(({ array, fullArray }) => array !== fullArray),
      "Atypical samples were left out of the splits",
      ", but not of the permutation test or the held-out error",
    ),
  ];
}

function independence(withPatients: number, arrays: number): string {
  if (withPatients === 0) return "Samples were assumed to be independent.";
  if (withPatients === arrays) return "Each patient's samples were kept together.";
  return `Each patient's samples were kept together in ${count(withPatients, "comparison")}; elsewhere samples were assumed to be independent.`;
}
