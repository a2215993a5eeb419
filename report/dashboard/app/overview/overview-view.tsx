import { rollup } from "d3-array";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { count } from "../../../../catalog/wording.ts";
import { dateAndTime, shorten, whole } from "../../../../page/format.ts";
import { SOURCE } from "../../../../page/load.ts";
import type { Overview, ShownArray } from "../../../../page/payloads.ts";
import { links, setParams, useRoute } from "../../../../page/route.ts";
import { isUnderWay, STANDINGS, standingOf } from "../../../../page/standing.ts";
import { Progress } from "../../../../page/ui/activity.tsx";
import { Badge } from "../../../../page/ui/badge.tsx";
import { Choice, Search } from "../../../../page/ui/controls.tsx";
import { ListingTable } from "../../../../page/ui/listing.tsx";
import { Notice, Pending } from "../../../../page/ui/notice.tsx";
import { Section } from "../../../../page/ui/section.tsx";
import { View } from "../../../../page/ui/view.tsx";
import { isScreening } from "../../../../steps/screening.ts";
import { GROUP_VIEWS, VIEWS } from "../../../../steps/views.ts";
import type { GeneFinder } from "../gene/gene-finder.ts";
import { coverage, NoSuchGene, Perhaps } from "../gene/parts.tsx";
import { useGeneFinder } from "../gene/use-gene-finder.ts";
import { ArrayTable } from "./array-table.tsx";
import { type Answer, search } from "./search.ts";

type Props = { overview: Overview };

const FAILURES_SHOWN = 3;
const LONGEST_ERROR = 220;

export function OverviewView({ overview, isStale }: Props & { isStale: boolean }): JSX.Element {
  const { arrays, groups, started, datasets, caveat, listings } = overview;
  const { search: query = "", verdict, tissue } = useRoute().params;
  const [wantsGenes, setWantsGenes] = useState(false);
  const finder = useGeneFinder(overview, wantsGenes || query !== "");
  const answer = useMemo(() => {
    const found = search(arrays, query, finder.value);
    const passes = (state: ShownArray): boolean =>
      (!verdict || standingOf(state) === verdict) && (!tissue || state.array?.tissue === tissue);
    return { ...found, arrays: found.arrays.filter(passes) };
  }, [arrays, query, finder.value, verdict, tissue]);
  const isScreen = isScreening(overview);
  const tissues = [...new Set(arrays.flatMap(({ array }) => array?.tissue ?? []))].sort();
  const shown = new Set(answer.arrays.map(({ name }) => name));
  const isUnfiltered = shown.size === arrays.length;
  return (
    <View
      title={headline(overview)}
      tabTitle="Overview"
      subtitle={`${count(datasets.length, "dataset")} · started ${dateAndTime(started)}`}
      beside={isScreen && <Tally overview={overview} />}
    >
      {!isStale && <RunStatus overview={overview} />}
      <Failures overview={overview} />
      {VIEWS.map(({ id, Above }) => Above && <Above key={id} overview={overview} />)}
      {caveat && <Notice>{caveat}</Notice>}
      {listings?.map(
        ({ id, caution }) =>
          caution && (
            <Notice key={id} tone="caution">
              {caution} <a href={links.overview({ at: id })}>Check the list.</a>
            </Notice>
          ),
      )}
      <search class="toolbar" onFocusIn={() => setWantsGenes(true)}>
        <Search param="search" label="Search by gene, array or tissue" />
        {tissues.length > 0 && (
          <Choice
            param="tissue"
            label="Tissue"
            options={[["", "All tissues"], ...tissues.map((name): [string, string] => [name, name])]}
          />
        )}
      </search>
      <div role="status">
        {query.trim() &&
          (finder.value ? (
            <Sought overview={overview} answer={answer} finder={finder.value} />
          ) : (
            <Pending error={finder.error} />
          ))}
      </div>
      {GROUP_VIEWS.map(({ step, Summary, arraysOf }) => {
        const own = groups.filter(
          (group) => group.step === step && (isUnfiltered || arraysOf(group).some((array) => shown.has(array))),
        );
        return own.length > 0 && <Summary key={step} groups={own} />;
      })}
      <section class="card" id="arrays" tabIndex={-1}>
        <ArrayTable overview={overview} answer={answer} />
      </section>
      {VIEWS.map(({ id, Below }) => Below && <Below key={id} overview={overview} arrays={answer.arrays} />)}
      {listings?.map((listing) => (
        <Section key={listing.id} id={listing.id} title={listing.title}>
          <ListingTable listing={listing} />
        </Section>
      ))}
    </View>
  );
}

function headline(overview: Overview): string {
  const { arrays } = overview;
  const done = arrays.filter(({ status }) => status === "done").length;
  const verdicts = arrays.flatMap(({ figures }) => figures?.verdict ?? []);
  const signals = verdicts.filter((verdict) => verdict === "signal").length;
  const finished = `${count(done)} of ${count(arrays.length, "array")} finished`;
  if (verdicts.length === 0) return done > 0 && isScreening(overview) ? `${finished}; no verdict was made` : finished;
  const holding = `${signals > 0 ? count(signals) : "none"} ${signals > 1 ? "hold" : "holds"} a signal`;
  if (verdicts.length >= done) return `${finished}, and ${holding}`;
  return `${finished}; of the ${count(verdicts.length)} with a verdict, ${holding}`;
}

/** What the search took as genes, and why it found none. */
function Sought({ overview, answer, finder }: Props & { answer: Answer; finder: GeneFinder }): JSX.Element | null {
  if (answer.genes.length + answer.unknown.length === 0) return null;
  return (
    <Notice>
      {answer.genes.map((gene) => (
        <p key={gene.name}>
          <b>{gene.name}</b>
          {gene.description && `, ${gene.description}`}. {coverage(gene, overview.options.genes)}{" "}
          <Perhaps name={gene.name} finder={finder} />
          {gene.places.size > 0 && <a href={links.gene(gene.name)}>See {gene.name} in every array</a>}
        </p>
      ))}
      {answer.unknown.map((name) => (
        <NoSuchGene key={name} name={name} finder={finder} overview={overview} />
      ))}
    </Notice>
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
  if (isSilent)
    return (
      <Notice tone="caution">
        The run has not ended, but nothing is working on it. Is its command suspended, or is no worker running?
      </Notice>
    );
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
