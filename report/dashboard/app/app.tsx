import type { JSX } from "preact";
import { readJson, SOURCE } from "../../../page/load.ts";
import { type Overview, paths } from "../../../page/payloads.ts";
import { useRoute } from "../../../page/route.ts";
import { isUnderWay } from "../../../page/standing.ts";
import { Notice, Pending } from "../../../page/ui/notice.tsx";
import { NotFound } from "../../../page/ui/view.tsx";
import { POLL_MS, SLOW_POLL_MS, useLoaded } from "../../../page/use-loaded.ts";
import { SetView } from "../../../steps/set-page/set-view.tsx";
import { ArrayView } from "./array/array-view.tsx";
import { Frame } from "./frame.tsx";
import { GeneView } from "./gene/gene-view.tsx";
import { GroupView } from "./group/group-view.tsx";
import { MethodsView } from "./methods/methods-view.tsx";
import { OverviewView } from "./overview/overview-view.tsx";
import { RunsView } from "./runs-view.tsx";

export function App(): JSX.Element {
  if (SOURCE !== "server" || location.pathname !== "/runs/") return <Run />;
  return (
    <Frame>
      <RunsView />
    </Frame>
  );
}

/** A run that seems to have stopped may only be asleep or cut off, and a cancelled one can still finish an array. */
function pauseAfter(last?: Overview): number | undefined {
  if (!last || isUnderWay(last)) return POLL_MS;
  return last.arrays.every(({ status }) => status === "done" || status === "failed") && last.stage === "finished"
    ? undefined
    : SLOW_POLL_MS;
}

function Run(): JSX.Element {
  const { value: overview, error } = useLoaded(
    paths.overview,
    () => readJson<Overview>(paths.overview),
    SOURCE === "server" ? pauseAfter : undefined,
  );
  return (
    <Frame overview={overview}>
      {overview && error && <Notice tone="problem">This page is not being updated. {error}</Notice>}
      {overview && SOURCE === "server" && <NewerRun than={overview.run} />}
      {overview ? (
        <RoutedView overview={error ? withoutTimes(overview) : overview} isStale={Boolean(error)} />
      ) : (
        <Pending error={error} />
      )}
    </Frame>
  );
}

/** The last times left say nothing once the server has stopped answering. */
function withoutTimes(overview: Overview): Overview {
  const untimed = <State,>(state: State): State => ({ ...state, secondsLeft: undefined });
  return { ...overview, arrays: overview.arrays.map(untimed), groups: overview.groups.map(untimed) };
}

/** A tab that was left open, or a bookmark, must not pass an earlier night for the last one. */
function NewerRun({ than }: { than: string }): JSX.Element | null {
  const { value: newest } = useLoaded(
    paths.newestRun,
    () => readJson<string>(paths.newestRun),
    () => SLOW_POLL_MS,
  );
  if (!newest || newest === than) return null;
  return (
    <Notice tone="caution">
      This is an earlier run. <a href="/">Open the newest</a>
    </Notice>
  );
}

function RoutedView({ overview, isStale }: { overview: Overview; isStale: boolean }): JSX.Element {
  const { parts, params } = useRoute();
  const [view, name, kind, set] = parts;
  if (view === undefined) return <OverviewView overview={overview} isStale={isStale} />;
  if (view === "gene") return <GeneView key={params.name} overview={overview} name={params.name ?? ""} />;
  if (view === "group") return <GroupView key={name} overview={overview} name={name} />;
  if (view === "methods") return <MethodsView overview={overview} />;
  const state = overview.arrays.find((array) => view === "array" && array.name === name);
  if (!state) return <NotFound what="This run has no such array." />;
  if (kind === undefined || state.status !== "done") return <ArrayView key={name} overview={overview} state={state} />;
  return <SetView key={name} overview={overview} state={state} kind={kind} set={Number(set)} />;
}
