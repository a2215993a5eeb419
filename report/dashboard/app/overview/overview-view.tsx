import { rollup } from "d3-array";
import type { JSX } from "preact";
import { count } from "../../../../catalog/wording.ts";
import type { Overview } from "../../payloads.ts";
import { dateAndTime, shorten, whole } from "../format.ts";
import { SOURCE } from "../load.ts";
import { links, setParams, useRoute } from "../route.ts";
import { Notice, NotRun } from "../ui/notice.tsx";
import { Section } from "../ui/section.tsx";
import { View } from "../ui/view.tsx";
import { Progress } from "./activity.tsx";
import { ArrayTable } from "./array-table.tsx";
import { Badge } from "./badge.tsx";
import { CountFigures } from "./count-figures.tsx";
import { RecurringGenes } from "./recurring-genes.tsx";
import { isScreening, isUnderWay, STANDINGS, standingOf } from "./standing.ts";
import { useShown } from "./use-shown.ts";

type Props = { overview: Overview };

const FAILURES_SHOWN = 3;
const LONGEST_ERROR = 220;
const VERDICT_STEPS = ["chance", "holdout"] as const;

export function OverviewView({ overview }: Props): JSX.Element {
  const { arrays, options, started, datasets } = overview;
  const shown = useShown(overview);
  const isScreen = isScreening(overview);
  const lacking = VERDICT_STEPS.filter((step) => !options.steps.includes(step));
  const done = arrays.filter(({ status }) => status === "done").length;
  const signals = arrays.filter(({ figures }) => figures?.verdict === "signal").length;
  const finished = `${count(done)} of ${count(arrays.length, "array")} finished`;
  const withSignal = `${finished}, and ${signals > 0 ? count(signals) : "none"} ${signals > 1 ? "hold" : "holds"} a signal`;
  return (
    <View
      title={lacking.length > 0 || done === 0 ? finished : withSignal}
      tabTitle="Overview"
      subtitle={`${count(datasets.length, "dataset")} · started ${dateAndTime(started)}`}
      beside={isScreen && <Tally overview={overview} />}
    >
      <RunStatus overview={overview} />
      <Failures overview={overview} />
      {isScreen && lacking.length > 0 && (
        <Notice tone="caution">
          There are no verdicts, because {lacking.join(" and ")} did not run. Pure noise gives error-free sets too, so
          the counts alone are no evidence of a signal.
        </Notice>
      )}
      <section class="card" id="arrays" tabIndex={-1}>
        <h2 class="unseen">Arrays</h2>
        <ArrayTable overview={overview} shown={shown} />
      </section>
      {isScreen && (
        <>
          <Section id="counts" title="Error-free sets, and what chance gives">
            {options.steps.includes("cv") ? <CountFigures arrays={shown.arrays} /> : <NotRun step="cv" />}
          </Section>
          {overview.recurring.length > 0 && <RecurringGenes overview={overview} />}
        </>
      )}
    </View>
  );
}

/** How many arrays stand where. Each count is also the filter for those arrays. */
function Tally({ overview }: Props): JSX.Element {
  const { verdict } = useRoute().params;
  const counts = rollup(overview.arrays, (group) => group.length, standingOf);
  return (
    <fieldset class="tally" aria-label="Filter by verdict">
      <button type="button" aria-pressed={!verdict} onClick={() => setParams({ verdict: undefined })}>
        <b>{whole(overview.arrays.length)}</b> <span class="badge">All</span>
      </button>
      {STANDINGS.filter((standing) => counts.has(standing) || standing === verdict).map((standing) => (
        <button
          key={standing}
          type="button"
          aria-pressed={standing === verdict}
          onClick={() => setParams({ verdict: standing === verdict ? undefined : standing })}
        >
          <b>{whole(counts.get(standing) ?? 0)}</b> <Badge standing={standing} />
        </button>
      ))}
    </fieldset>
  );
}

function RunStatus({ overview }: Props): JSX.Element | null {
  const { stage, fraction, secondsLeft, isSilent } = overview;
  if (stage === "cancelled") return <Notice tone="caution">The run was cancelled. What it finished is here.</Notice>;
  if (stage === "stopped") {
    return (
      <Notice tone="caution">
        The run was stopped before its end. The same command carries on from here, as a new run.
      </Notice>
    );
  }
  if (!isUnderWay(overview)) return null;
  if (SOURCE !== "server") return <Notice tone="caution">This report was exported before the run had ended.</Notice>;
  if (isSilent) return <Notice tone="caution">The run has not ended, but no worker is on it. Is one running?</Notice>;
  return (
    <Notice>
      <b>{stage === "loading" ? "Loading the datasets" : "Screening"}</b>{" "}
      <Progress fraction={fraction} secondsLeft={secondsLeft} label="Progress of the run" />. This page follows the run,
      and q changes as arrays finish.
    </Notice>
  );
}

function Failures({ overview }: Props): JSX.Element | null {
  const failed = overview.arrays.filter(({ status }) => status === "failed");
  if (failed.length === 0) return null;
  return (
    <Notice tone="problem">
      {failed.slice(0, FAILURES_SHOWN).map(({ name, error = "" }) => (
        <p key={name}>
          <a href={links.array(name)}>{name}</a> failed: {shorten(error, LONGEST_ERROR)}
        </p>
      ))}
      {failed.length > FAILURES_SHOWN && (
        <a href={links.overview({ verdict: "failed" })}>Show all {count(failed.length, "failure")}</a>
      )}
    </Notice>
  );
}
