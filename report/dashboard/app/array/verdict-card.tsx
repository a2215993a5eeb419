import type { JSX } from "preact";
import { count } from "../../../../catalog/wording.ts";
import type { OpenedArray } from "../../../../page/opened-array.ts";
import type { Overview, ShownArray } from "../../../../page/payloads.ts";
import { isMisleading, STANDING_KEYS, standingOf, TAKE_NO_GENE } from "../../../../page/standing.ts";
import { Badge } from "../../../../page/ui/badge.tsx";
import { GeneList } from "../../../../page/ui/cells.tsx";
import { Facts } from "../../../../page/ui/facts.tsx";
import { isWorthNaming } from "../../../../steps/panels/readings.ts";
import { ContrastsOfArray } from "../../../../steps/replication/summary.tsx";
import { verdictSentence } from "../../../../steps/verdict/verdict-sentence.ts";
import { VIEWS } from "../../../../steps/views.ts";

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
      {figures?.verdict !== "confounded" && (
        <Facts facts={VIEWS.flatMap(({ facts }) => facts?.({ ...opened, figures: figures ?? {} }) ?? [])} />
      )}
    </div>
  );
}
