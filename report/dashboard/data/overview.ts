import type { NamedEntry } from "../../../catalog/expand-sources.ts";
import { sampleFlow } from "../../../catalog/sample-flow.ts";
import type { Overview, ShownArray } from "../../../page/payloads.ts";
import { STEPS, stepsOfRun } from "../../../steps/index.ts";
import { asObject } from "../../../store/csv.ts";
import { upgradeOf } from "../../../upgrade/index.ts";
import { SUMMARY_COLUMNS } from "../../export/summary.ts";
import { searchParagraphs, seriesListing } from "../../found-series.ts";
import { SILENCE_OF_THE_DEAD_MS } from "../../progress.ts";
import type { ArrayState, RunState } from "../../run-state.ts";
import { methodsText } from "./methods-text.ts";

/** From the run's state alone: no array is opened. */
export function overviewOf(state: RunState): Overview {
  const { manifest, options, stage, fraction, secondsLeft, arrays, groups } = state;
  const { run, version, started } = manifest;
  const isUnderWay = stage === "loading" || stage === "screening";
  const shown = ({ status }: Pick<ArrayState, "status">): ShownArray["status"] =>
    isUnderWay || status === "done" || status === "failed" ? status : "stopped";
  const overview = {
    run,
    version,
    started,
    options,
    optionsUsed: ["steps", "genes", ...optionsOfRun(options)],
    stage,
    fraction,
    secondsLeft,
    isSilent: isUnderWay && isSilent(state),
    arrays: arrays.map((array) => ({
      ...array,
      status: shown(array),
      array: array.array && { ...array.array, reading: undefined },
      summary: asObject(SUMMARY_COLUMNS, array),
    })),
    summaryColumns: Object.keys(SUMMARY_COLUMNS),
    groups: groups.map((group) => ({ ...group, status: shown(group) })),
    datasets: datasetsOf(state),
    listings: seriesListing(state),
    ...upgradeOf(manifest).overview?.(arrays, options),
  };
  return { ...overview, methods: { ...methodsText(overview), searches: searchParagraphs(state) } };
}

function optionsOfRun(options: RunState["options"]): string[] {
  const running = stepsOfRun(options);
  return STEPS.filter((step) => running.includes(step)).flatMap((step) => Object.keys(step.options));
}

/** For a run that has not ended: neither its own process, which may be suspended, nor a worker has reported lately. */
export function isSilent({ owner, lastActive, manifest }: RunState): boolean {
  return (
    Date.now() - Math.max(owner?.updated ?? 0, lastActive ?? Date.parse(manifest.started)) > SILENCE_OF_THE_DEAD_MS
  );
}

function datasetsOf({ manifest, arrays }: RunState): Overview["datasets"] {
  const entries = new Map(manifest.datasets.map(({ name, entry }): [string, NamedEntry] => [name, JSON.parse(entry)]));
  return [...new Map(arrays.map(({ dataset, array }) => [dataset, array]))].map(([name, array]) => {
    // One entry for a GEO series gives a dataset for each of its platforms.
    const entry: Partial<NamedEntry> =
      entries.get(array?.entry ?? name) ?? entries.get(name.replace(/-GPL\d+$/, "")) ?? {};
    const { transform, impute, merge, setAside, cohortRescale } = entry;
    return {
      name,
      entry: entry.name ?? name,
      transform,
      impute,
      merge,
      samples: sampleFlow(array?.reading),
      setAside,
      cohortRescale,
    };
  });
}
