import { headlineErrors } from "../../../../steps/panels/readings.ts";
import { bounds, errorRate, interval, oneDecimal, probability, upToOneDecimal, whole, yesOrNo } from "../format.ts";
import { TERMS } from "../terms.ts";
import type { Fact } from "../ui/facts.tsx";
import type { OpenedArray } from "./opened-array.ts";

const percent = (text?: string): string | undefined => text && `${text}%`;

export function arrayFacts({ figures, ran }: OpenedArray, q?: number): Fact[] {
  const error = headlineErrors(figures)?.balancedError;
  const byChance = (count?: number): string | undefined =>
    count === undefined ? (ran("chance") ? undefined : "chance not run") : `${upToOneDecimal(count)} by chance`;
  const capped = (total?: number): string | undefined => (total ? `capped, of about ${whole(total)}` : undefined);
  return [
    {
      label: "Held-out error",
      value: percent(oneDecimal(error?.value)),
      detail: error && interval(error),
      help: TERMS.heldOut,
    },
    {
      label: "p",
      value: probability(figures.chanceP),
      detail: q ? `q = ${probability(q)}` : undefined,
      help: `${TERMS.p} q: ${TERMS.q}`,
    },
    {
      label: "LSD",
      value: yesOrNo(figures.lsd),
      detail: `MNM ${bounds(figures.mnmLower, figures.mnm)}`,
      help: TERMS.lsd,
    },
    { label: "SMs", value: whole(figures.sms), detail: capped(figures.smsEstimated), help: TERMS.sms },
    { label: "BGSs", value: whole(figures.bgss), detail: capped(figures.bgssEstimated), help: TERMS.bgss },
    { label: "LSD1", value: whole(figures.lsd1), detail: byChance(figures.lsd1Chance), help: TERMS.lsd1 },
    { label: "LSD2", value: whole(figures.lsd2), detail: byChance(figures.lsd2Chance), help: TERMS.lsd2 },
    {
      label: "MinM2",
      value: percent(errorRate(figures.minM2)),
      detail: figures.minM2Of100 === undefined ? undefined : `${errorRate(figures.minM2Of100)}% at 100 folds`,
      help: `${TERMS.minM2} The 100-fold value is the paper's: the least of the first 10 SMs.`,
    },
  ];
}
