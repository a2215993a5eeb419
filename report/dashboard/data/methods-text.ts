import { count } from "../../../catalog/wording.ts";
import type { Overview } from "../../../page/payloads.ts";
import { appliesTo, stepsOfRun } from "../../../steps/index.ts";
import { METHODS_PARTS, type Reference } from "../../../steps/methods-text.ts";
import { upgradeOf } from "../../../upgrade/index.ts";

/** What this run did, from its steps' own sentences, and the works that they cite. */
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
    const methods = upgradeOf(overview).methods?.[step.name] ?? step.methods;
    return own.length > 0 ? methods?.({ options, arrays: own, datasets, groups, ran, cite }) : undefined;
  });

  const datasets = new Set(done.map(({ array }) => array.dataset)).size;
  const failed = arrays.filter(({ status }) => status === "failed").length;
  const unfinished = arrays.length - done.length - failed;
  const compared = `${count(done.length, "comparison")}${done.some(({ array }) => array.outcome) ? "" : " of classes"}`;
  const opening = [
    `We analysed ${compared} in ${count(datasets, "dataset")} with Matryoshka ${version} (steps ${options.steps.join(", ")}; seed ${options.seed}).`,
    unfinished > 0 && `The run had not finished ${count(unfinished)} more, which this text does not cover.`,
    failed > 0 && `${count(failed)} more failed.`,
  ];
  const [preparation, ...others] = METHODS_PARTS.map((part) => texts.flatMap((text) => text?.[part] ?? []));
  const paragraphs = [[...opening, ...preparation], ...others].map((sentences) => sentences.filter(Boolean).join(" "));
  return { paragraph: paragraphs.filter(Boolean).join("\n"), references: [...cited].sort() };
}
