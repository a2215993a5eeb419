import { count } from "../../../catalog/wording.ts";
import { SIGNIFICANCE } from "../../../methods/verdict/verdict.ts";
import type { Overview } from "../../../page/payloads.ts";
import { BENJAMINI_1995, shuffledCounts } from "../../../steps/chance/methods-text.ts";
import { type AnyStep, appliesTo, stepsOfRun } from "../../../steps/index.ts";
import { METHODS_PARTS, type Reference } from "../../../steps/methods-text.ts";
import { independence } from "../../../steps/verdict/methods-text.ts";

/** What the steps of version 0.1.0 did otherwise. */
const FIRST_VERSION: Record<string, AnyStep["methods"]> = {
  chance: (run) => ({
    checks: [shuffledCounts(run)],
    further: [
      `The least L1 norm was compared with that of up to ${count(run.options.shuffles ?? 0)} label permutations, which gave p; q is p adjusted across the comparisons ${run.cite(BENJAMINI_1995)}.`,
      run.arrays.some(({ array }) => array.patients) &&
        "Where patients gave unequal numbers of samples, p used each one's first few, so that permutations kept the class sizes.",
      run.ran("holdout") &&
        `A comparison was called a signal if its unadjusted p was at most ${SIGNIFICANCE} and the 95% interval of the vote's error (Wilson's for each class, joined by Newcombe's method) lay below 50%.`,
    ],
  }),
  panels: () => ({ checks: ["Panels were ranked by how often, and how early, the folds chose their genes again."] }),
  verdict: (run) => ({ assumptions: [independence(run, "Each patient's samples")] }),
};

/** A paragraph on what this run did, from its steps' own sentences, and the works that they cite. */
export function methodsText(overview: Omit<Overview, "methods">): Overview["methods"] {
  const { options, version, arrays, groups } = overview;
  const cited = new Set<string>();
  function cite(...works: Reference[]): string {
    for (const [, full] of works) cited.add(full);
    return `(${works.map(([short]) => short).join("; ")})`;
  }
  const done = arrays.flatMap(({ status, array, figures = {} }) =>
    status === "done" && array ? { array, figures } : [],
  );
  const steps = stepsOfRun(options);
  const texts = steps.map((step) => {
    const own = done.filter(({ array }) => appliesTo(step, array));
    const names = new Set(own.map(({ array }) => array.dataset));
    const datasets = overview.datasets.filter(({ name }) => names.has(name));
    const ran = (name: string): boolean =>
      steps.some((other) => other.name === name && own.some(({ array }) => appliesTo(other, array)));
    const methods = (overview.isFirstVersion && FIRST_VERSION[step.name]) || step.methods;
    return own.length > 0 ? methods?.({ options, arrays: own, datasets, groups, ran, cite }) : undefined;
  });

  const datasets = new Set(done.map(({ array }) => array.dataset)).size;
  const failed = arrays.filter(({ status }) => status === "failed").length;
  const unfinished = arrays.length - done.length - failed;
  const compared = `${count(done.length, "comparison")}${done.some(({ array }) => array.outcome) ? "" : " of classes"}`;
  const sentences = [
    `We analysed ${compared} in ${count(datasets, "dataset")} with Matryoshka ${version} (steps ${options.steps.join(", ")}; seed ${options.seed}).`,
    unfinished > 0 && `The run had not finished ${count(unfinished)} more, which this text does not cover.`,
    failed > 0 && `${count(failed)} more failed.`,
    ...METHODS_PARTS.flatMap((part) => texts.flatMap((text) => text?.[part] ?? [])),
  ];
  return { paragraph: sentences.filter(Boolean).join(" "), references: [...cited].sort() };
}
