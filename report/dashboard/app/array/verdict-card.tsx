import type { JSX } from "preact";
import { count } from "../../../../catalog/wording.ts";
import { heldOutInterval, oneDecimal, percent, probability, upToOneDecimal, whole } from "../../../../page/format.ts";
import type { OpenedArray } from "../../../../page/opened-array.ts";
import type { Overview, ShownArray } from "../../../../page/payloads.ts";
import { isMisleading, STANDING_KEYS, standingOf } from "../../../../page/standing.ts";
import { TERMS } from "../../../../page/terms.ts";
import { Badge } from "../../../../page/ui/badge.tsx";
import { GeneList } from "../../../../page/ui/cells.tsx";
import { type Fact, Facts } from "../../../../page/ui/facts.tsx";
import { cohortFacts } from "../../../../steps/cohort/view.tsx";
import { isWorthNaming } from "../../../../steps/panels/readings.ts";
import { ContrastsOfArray } from "../../../../steps/replication/summary.tsx";
import { verdictSentence } from "./verdict-sentence.ts";

export const TAKE_NO_GENE = "Take no gene from this array.";

interface Props {
  overview: Overview;
  state: ShownArray;
  opened: OpenedArray;
}

/** The decision, and what it rests on. */
export function VerdictCard({ overview, state, opened }: Props): JSX.Element {
  const { array, figures } = state;
  const standing = standingOf(state);
  const genes = figures?.panel?.genes ?? [];
  const setAside = array?.array !== array?.fullArray && (figures?.setAside ?? 0);
  return (
    <div class="card verdict" style={{ "--own": STANDING_KEYS[standing].colour }}>
      {isMisleading(state) && <p class="decision">{TAKE_NO_GENE}</p>}
      {isWorthNaming(state) && genes.length > 0 && (
        <p class="decision">
          {genes.length === 1 ? "Gene" : "Genes"} to follow up: <GeneList genes={genes} />
        </p>
      )}
      <p>
        <Badge standing={standing} /> {verdictSentence(opened)}
      </p>
      {setAside !== false && (
        <p>
          {setAside > 0 ? count(setAside, "sample") : "Some samples"} {setAside === 1 ? "is" : "are"} set aside from the
          gene sets, and still {setAside === 1 ? "counts" : "count"} here: the verdict and the held-out error rest on
          all {setAside > 0 && count(opened.array.sampleCount + setAside)} samples.
        </p>
      )}
      {figures?.panel?.caveat && <p class="quiet">{figures.panel.caveat}</p>}
      {figures?.undecided && <p>{figures.undecided}</p>}
      <ContrastsOfArray overview={overview} array={state.name} />
      {figures?.verdict !== "confounded" && <Facts facts={verdictFacts({ ...opened, figures: figures ?? {} })} />}
    </div>
  );
}

function verdictFacts(opened: OpenedArray): Fact[] {
  const { figures, ran } = opened;
  const error = figures.panel?.heldOut?.balancedError;
  const byChance = (count?: number): string | undefined =>
    count === undefined ? (ran("chance") ? undefined : "chance not run") : `${upToOneDecimal(count)} by chance`;
  return [
    {
      label: "Held-out error",
      value: percent(oneDecimal(error?.value)),
      detail: error && heldOutInterval(error),
      help: TERMS.heldOut,
    },
    ...cohortFacts(opened),
    {
      label: "p",
      value: probability(figures.chanceP),
      detail: figures.chanceQ ? `q = ${probability(figures.chanceQ)}` : undefined,
      help: `${TERMS.p} q is p adjusted for the number of arrays in this run.`,
    },
    { label: "LSD1", value: whole(figures.lsd1), detail: byChance(figures.lsd1Chance), help: TERMS.lsd1 },
    { label: "LSD2", value: whole(figures.lsd2), detail: byChance(figures.lsd2Chance), help: TERMS.lsd2 },
  ];
}
