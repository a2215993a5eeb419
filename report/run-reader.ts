import { group, max, sum } from "d3-array";
import { answersOnly, costsOf, RENDERING, stepsOf } from "../steps/index.ts";
import { optionsSchema } from "../steps/options.ts";
import { isStoredKey, keys } from "../store/keys.ts";
import type { Store } from "../store/store.ts";
import { type Failure, manifestCodec, type Plan } from "../store/tables/run.ts";
import { activityOf, type Costs, estimateTimeLeft, SILENCE_OF_THE_DEAD_MS, workOfGroups } from "./progress.ts";
import { runFilesReader } from "./run-files.ts";
import type { ArrayState, RunState } from "./run-state.ts";

/** As a share of its step. */
const RENDERING_OF_GROUP = 0.1;

const DAMAGED = {
  status: "failed",
  isDamaged: true,
  error: "Its outcome is missing or damaged in the store. Repeat the run's command, which computes it again.",
  fraction: 0,
} as const;

/** The ids of a store's runs, newest first. */
export async function listRuns(store: Store): Promise<string[]> {
  const manifests = (await store.objects.list(keys.runs)).filter(({ key }) => isStoredKey(key));
  return manifests.map(({ key }) => key.slice(keys.runs.length + 1, -".arrow".length)).reverse();
}

/** Each call of the result gives the run's state. It reads only what has changed, so it can be called every second. */
export async function runReader(store: Store, run: string): Promise<(isFollowing?: boolean) => Promise<RunState>> {
  const manifest = await store.read(keys.manifest(run), manifestCodec);
  const options = optionsSchema.parse(JSON.parse(manifest.options));
  const readFiles = runFilesReader(store, manifest);

  return async (isFollowing) => {
    const { owner, ending, hasEnding, plan, outcomes, pulses } = await readFiles(isFollowing);
    // An ending that is there but damaged says at least that the run is over.
    const end = ending?.state ?? (hasEnding || (owner && owner.state !== "alive") ? "stopped" : undefined);
    const spent = pulses.flatMap(({ cpuSeconds }) => cpuSeconds ?? []);
    const bySubject = group(pulses, ({ subject }) => subject);

    const rows: Plan["rows"] = plan?.rows ?? manifest.datasets.map(({ name }) => ({ name, dataset: name }));
    const reused = new Set<string>();
    function stateOf(name: string, costs?: Costs, first?: Costs, known?: Failure): Omit<ArrayState, "dataset"> {
      const { record, figures, isPartial, failure = known, ...outcome } = outcomes.get(name) ?? {};
      const answers = first && { costs: first, areGiven: Boolean(isPartial) };
      const state = { name, record, figures, ...activityOf(bySubject.get(name) ?? [], costs, Boolean(end), answers) };
      if (failure) return { ...state, status: "failed", steps: [], error: failure.message, fraction: 1 };
      if (!record || isPartial) return end === "finished" ? { ...state, ...DAMAGED } : state;
      if (outcome.reused) reused.add(name);
      return { ...state, status: "done", steps: [], error: undefined, fraction: 1 };
    }
    const arrays = rows.map(({ name, dataset, array, failure }): ArrayState => {
      const [costs, first] = array ? [options, answersOnly(options)].map((own) => costsOf(array, own)) : [];
      first?.set(RENDERING, 0);
      return { ...stateOf(name, costs, first, failure), dataset, array };
    });
    for (const step of stepsOf("run", options)) {
      for (const [index, more] of step.across?.(arrays).entries() ?? []) {
        if (arrays[index].figures) arrays[index].figures = { ...arrays[index].figures, ...more };
      }
    }
    const groups = (plan?.groups ?? []).map((group) => {
      const costs = new Map([[group.step, 1]]).set(RENDERING, RENDERING_OF_GROUP);
      return { ...group, ...stateOf(group.name, costs) };
    });
    const lastActive = max(pulses, ({ updated }) => updated);
    // Without a worker there is no pace to go by.
    const isMoving = !end && Date.now() - (lastActive ?? plan?.began ?? 0) < SILENCE_OF_THE_DEAD_MS;
    return {
      manifest,
      options,
      stage: end ?? (plan ? "screening" : "loading"),
      owner,
      ended: ending && Date.parse(ending.time),
      cpuSeconds: spent.length > 0 ? sum(spent) : undefined,
      since: plan?.since,
      changes: plan?.changes,
      groups,
      inputs: plan?.inputs ?? [],
      lastActive,
      ...estimateTimeLeft(
        arrays,
        workOfGroups({ arrays, groups, options }, reused),
        reused,
        isMoving ? plan?.began : undefined,
      ),
    };
  };
}
