import type { NamedEntry } from "../../../catalog/expand-sources.ts";
import { asObject } from "../../../steps/csv.ts";
import { recurringInRun } from "../../../steps/recurring/step.ts";
import { SUMMARY_COLUMNS } from "../../export/summary.ts";
import { SILENCE_OF_THE_DEAD_MS } from "../../progress.ts";
import type { RunState } from "../../run-state.ts";
import type { Overview } from "../payloads.ts";

/** From the run's state alone: no array is opened. */
export function overviewOf(state: RunState): Overview {
  const { manifest, options, stage, fraction, secondsLeft, arrays, groups, lastActive, owner } = state;
  const { run, version, started } = manifest;
  const isUnderWay = stage === "loading" || stage === "screening";
  return {
    run,
    version,
    started,
    options,
    stage,
    fraction,
    secondsLeft,
    isSilent: isUnderWay && !owner && Date.now() - (lastActive ?? Date.parse(started)) > SILENCE_OF_THE_DEAD_MS,
    arrays: arrays.map((array) => ({
      ...array,
      figures: array.figures && { ...array.figures, earlySymbols: undefined },
      summary: asObject(SUMMARY_COLUMNS, array),
    })),
    summaryColumns: Object.keys(SUMMARY_COLUMNS),
    groups,
    recurring: recurringInRun(arrays),
    datasets: datasetsOf(state),
  };
}

function datasetsOf({ manifest, arrays }: RunState): Overview["datasets"] {
  const entries = new Map(manifest.datasets.map(({ name, entry }): [string, NamedEntry] => [name, JSON.parse(entry)]));
  return [...new Set(arrays.map(({ dataset }) => dataset))].map((name) => {
    // One entry for a GEO series gives a dataset for each of its platforms.
    const entry: Partial<NamedEntry> = entries.get(name) ?? entries.get(name.replace(/-GPL\d+$/, "")) ?? {};
    const { transform, impute, merge, exclude, setAside, cohortRescale } = entry;
    return {
      name,
      transform,
      impute,
      merges: Boolean(merge),
      excludes: Boolean(exclude?.length),
      setAside,
      cohortRescale,
    };
  });
}
