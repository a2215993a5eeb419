import { count } from "../../catalog/wording.ts";
import { measured } from "../../page/format.ts";
import type { PooledFigures } from "./tables.ts";

/** For the terminal and the page. */
export function pooledSentences({
  verdict,
  headline,
  arrays,
  leftOut,
  hazardRatio,
  panel,
  notes,
}: PooledFigures): string[] {
  const tests = leftOut.flatMap(({ array, performance, inJointPanel }) => {
    const figure = performance[headline.name];
    return figure
      ? `In ${arrays[array]}, the others' panel has a ${headline.title} of ${measured(figure, headline)}. It has ${count(inJointPanel, "gene")} of the joint panel.`
      : [];
  });
  return [
    ...tests,
    ...(hazardRatio
      ? [`Pooled, the hazard ratio for each standard deviation of those scores is ${measured(hazardRatio)}.`]
      : []),
    ...(verdict === "fails"
      ? ["Take no gene from this contrast."]
      : verdict
        ? [`Joint panel: ${panel.join(", ")}.`]
        : []),
    ...notes,
  ];
}
