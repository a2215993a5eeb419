import { count } from "../../catalog/wording.ts";
import { beatsChance } from "../../methods/outcomes/measures.ts";
import { measured, oneDecimal, twoDecimals, upToOneDecimal } from "../../page/format.ts";
import { listFigures, ofLeftOut } from "../replication/sentence.ts";
import type { PooledFigures } from "./tables.ts";

/** For the page: what the left-out studies show, from their figures. */
export function leftOutSentence({ leftOut, headline }: PooledFigures): string | undefined {
  const figures = leftOut.flatMap(({ performance }) => performance[headline.name]?.value ?? []);
  if (figures.length === 0) return undefined;
  const clear = leftOut.filter(({ performance }) => beatsChance({ heldOut: performance, headline })).length;
  const listed = headline.isPercent ? `${listFigures(figures, oneDecimal)}%` : listFigures(figures, twoDecimals);
  return `The panel that the other studies chose did clearly better than guessing in ${ofLeftOut(clear, leftOut.length)}. Its ${headline.title} there is ${listed}, where guessing gives ${upToOneDecimal(headline.chance)}.`;
}

/** For the terminal. */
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
    ...(tests.length > 0 ? [`Guessing gives ${upToOneDecimal(headline.chance)}.`] : []),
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
