import { count } from "../../../../catalog/wording.ts";
import { VOTING_SETS } from "../../../../discriminant/holdout/vote.ts";
import { SHUFFLED_SPLITS } from "../../../../discriminant/method1/count-perfect.ts";
import { SIGNIFICANCE } from "../../../../methods/verdict/verdict.ts";
import { inWords } from "../../../../page/format.ts";
import type { Overview, ShownArray } from "../../../../page/payloads.ts";
import type { PlannedArray } from "../../../../store/tables/array.ts";
import { REFERENCES } from "./references.ts";

type Sentence = string | false | undefined;
type Dataset = Overview["datasets"][number];

type Cite = (...works: (keyof typeof REFERENCES)[]) => string;

/** What the sentences are written from. `done` are the arrays that have results. */
interface Run extends Overview {
  done: Overview["arrays"];
  ran(step: string): boolean;
  cite: Cite;
}

const TRANSFORMS = { log2: "log2(x + 1)", "log-cpm": "log2 counts per million" };
const PAPERS_SETS = 10;

/** A paragraph on what this run did, and the works that it cites. */
export function methodsText(overview: Overview): { paragraph: string; references: string[] } {
  const { options, version, arrays, datasets, isFirstVersion } = overview;
  const cited = new Set<string>();
  const cite: Cite = (...works) => {
    for (const work of works) cited.add(REFERENCES[work][1]);
    return `(${works.map((work) => REFERENCES[work][0]).join("; ")})`;
  };
  const done = arrays.filter(({ status }) => status === "done");
  const ran = (step: string): boolean => done.length > 0 && options.steps.includes(step);
  const run: Run = { ...overview, done, ran, cite };
  const loaded = new Set(done.map(({ dataset }) => dataset));
  const analysed = datasets.filter(({ name }) => loaded.has(name));
  const failed = arrays.filter(({ status }) => status === "failed").length;
  const unfinished = arrays.length - done.length - failed;

  const sentences: Sentence[] = [
    `We analysed ${count(done.length, "comparison")} of classes in ${count(loaded.size, "dataset")} with Matryoshka ${version} (steps ${options.steps.join(", ")}; seed ${options.seed}).`,
    unfinished > 0 && `The run had not finished ${count(unfinished)} more, which this text does not cover.`,
    failed > 0 && `${count(failed)} more failed.`,
    ...preparation(analysed, done, cite),
    options.genes !== undefined && `Only the first ${count(options.genes, "gene")} of each dataset were used.`,
    ...(isFirstVersion ? [] : panelAndVerdict(run)),
    ...geneSets(run),
    ...(isFirstVersion ? firstVerdict(run) : []),
    ...otherAnalyses(run, analysed),
    ["chance", "holdout", "panels", "diagnose"].some(ran) && independence(run),
  ];
  return { paragraph: sentences.filter(Boolean).join(" "), references: [...cited].sort() };
}

function panelAndVerdict({ ran, cite, options, done, groups }: Run): Sentence[] {
  const any = (holds: (figures: NonNullable<ShownArray["figures"]>) => unknown): boolean =>
    done.some(({ figures }) => figures && holds(figures));
  const size = options.panelSize
    ? `up to ${count(options.panelSize, "gene")}`
    : "at most 10 genes, as many as the data supported,";
  const shuffles = (): string =>
    options.shuffles
      ? `up to ${count(options.shuffles)} permutations`
      : `sequential permutations ${cite("sequential")}`;
  const adjusted = done.flatMap(({ figures }) => figures?.adjustment?.columns ?? []);
  return [
    ran("panels") &&
      `A panel of ${size} was chosen by adding genes one at a time to a ridge discriminant. Its balanced error was estimated by repeated stratified cross-validation with up to 10 folds, with preparation, gene selection and fitting inside each fold ${cite("bias")}. Single genes were assessed by the moderated t ${cite("moderated")}.`,
    ran("chance") &&
      `After samples were levelled for depth and brightness (in tables of 50 or more genes), the genes' correlations with the class labels were compared with those under ${shuffles()}, which gave p${options.shuffles ? "" : " (extrapolated below 0.0001)"}; q is p adjusted across the comparisons ${cite("falseDiscovery")}.`,
    ran("panels") &&
      ran("chance") &&
      any(({ verdict }) => verdict) &&
      `A comparison was called a signal if its unadjusted p was at most ${SIGNIFICANCE} and the 95% interval of the panel's error lay below 50%.`,
    (ran("panels") || ran("chance")) &&
      done.some(({ array }) => array?.batches) &&
      "Where batches were known, classes were compared only within them; a comparison whose classes could not be told from its batches was called confounded.",
    adjusted.length > 0 &&
      `Whether the panel's held-out score adds to ${inWords([...new Set(adjusted)])} was tested by logistic regression.`,
    groups.some(({ figures }) => figures?.contrast?.verdict) &&
      "Where independent studies asked one question, their genes were matched by name and standardised within each study, and a joint panel was chosen. Each study in turn was left out, and tested the panel chosen from the others. Single genes' effects (Hedges' g) were pooled in a random-effects model.",
  ];
}

function geneSets({ ran, cite, options, done, isFirstVersion }: Run): Sentence[] {
  const { loops, maxSets, bgsInSm, folds } = options;
  const first = (most: number): string => {
    const sets = Math.min(most, maxSets ?? most);
    return sets === 1 ? "first SM" : `first ${sets} SMs`;
  };
  const counted = [ran("sm") && ["LSD1", "SMs"], ran("bgs") && ["LSD2", "BGSs"]].filter((own) => own !== false);
  const [counts, kinds] = [0, 1].map((part) => counted.map((own) => own[part]).join(" and "));
  const isOne = counted.length === 1;
  const wasShuffled = done.some(({ figures }) => (figures?.lsd1Chance ?? figures?.lsd2Chance) !== undefined);
  const matched = done.filter(({ figures }) => figures?.measuresKnown !== undefined);
  const ownLists = matched.filter(({ array }) => array?.knownGenes).length;
  return [
    ran("lsd") &&
      `Genes were standardised, and each pair of classes was checked for linear separability ${cite("theory", "microarrays")}.`,
    ran("sm") &&
      `The genes were split into disjoint separating sets (SMs) by repeatedly taking the separator with the least L1 norm${loops > 0 ? `, reweighted at most ${count(loops, "time")}` : ""}.`,
    ran("bgs") &&
      `A split into sets from which no gene can be dropped (BGSs) was made ${bgsInSm ? `within SM ${bgsInSm}` : "from all genes"}.`,
    counted.length > 0 && maxSets !== undefined && `Each split was stopped after ${count(maxSets, "set")}.`,
    ran("cv") &&
      counted.length > 0 &&
      `Each separating set's widest-margin discriminant was fitted on ${folds} resampled training samples and tested on all samples (Method1); ${counts} ${isOne ? "counts" : "count"} the ${kinds} with a mean test error (M2) of zero.`,
    ran("minm2") && `The least M2 of the ${first(PAPERS_SETS)} was also found with 100 training samples.`,
    wasShuffled &&
      `Since any labelling is separable given enough genes ${cite("cover")}, ${counts}, unless zero, ${isOne ? "was" : "were"} also averaged over ${SHUFFLED_SPLITS} permutations.`,
    wasShuffled &&
      !isFirstVersion &&
      "A permutation's split was ended early once its sets erred far too often for an M2 of zero.",
    ran("holdout") &&
      `The balanced error of the vote of the ${first(VOTING_SETS)} was estimated by stratified cross-validation with up to 10 folds, with scaling, gene selection and fitting inside each fold ${cite("bias")}; a fold with no SM used a linear SVM (C = 1) on all genes.`,
    isFirstVersion &&
      ran("panels") &&
      "Panels were ranked by how often, and how early, the folds chose their genes again.",
    ran("ward") &&
      `Sets and their scores were examined by two-way Ward clustering ${cite("ward")} and principal component analysis.`,
    matched.length > 0 &&
      `Gene symbols, where given, were matched against ${[ownLists < matched.length && `125 cancer driver genes ${cite("drivers")}`, ownLists > 0 && "our own list"].filter(Boolean).join(" or ")}.`,
  ];
}

/** As version 0.1.0 made it. */
function firstVerdict({ ran, cite, options, done }: Run): Sentence[] {
  return [
    ran("chance") &&
      `The least L1 norm was compared with that of up to ${count(options.shuffles ?? 0)} label permutations, which gave p; q is p adjusted across the comparisons ${cite("falseDiscovery")}.`,
    ran("chance") &&
      done.some(({ array }) => array?.patients) &&
      "Where patients gave unequal numbers of samples, p used each one's first few, so that permutations kept the class sizes.",
    ran("chance") &&
      ran("holdout") &&
      `A comparison was called a signal if its unadjusted p was at most ${SIGNIFICANCE} and the 95% interval of the vote's error (Wilson's for each class, joined by Newcombe's method) lay below 50%.`,
  ];
}

function otherAnalyses({ ran, cite, options, done }: Run, analysed: Dataset[]): Sentence[] {
  return [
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
  ];
}

/** What was done to the tables first. A sentence names its datasets, unless it holds for all. */
function preparation(datasets: Dataset[], done: Overview["arrays"], cite: Cite): Sentence[] {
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
    done.some(({ array }) => array?.isCounts) &&
      say(
        anArray(({ isCounts }) => isCounts),
        `Read counts were divided by median-of-ratios size factors ${cite("sizeFactors")} and put on a log2 scale`,
        ", and genes with almost no reads were left out",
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

function independence({ done, isFirstVersion }: Run): string {
  const grouped = done.filter(({ array }) => array?.patients).length;
  const who = isFirstVersion ? "Each patient's samples" : "Each patient's samples, and any copies found in the data,";
  if (grouped === 0) return "Samples were assumed to be independent.";
  if (grouped === done.length) return `${who} were kept together.`;
  return `${who} were kept together in ${count(grouped, "comparison")}; elsewhere samples were assumed to be independent.`;
}
