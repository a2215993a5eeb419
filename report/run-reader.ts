import { max, sum } from "d3-array";
import pMap from "p-map";
import { answersOnly, costsOf, RENDERING, stepsOf } from "../steps/index.ts";
import { optionsSchema } from "../steps/options.ts";
import type { Codec } from "../store/codec.ts";
import { isStoredKey, keys } from "../store/keys.ts";
import { holderState } from "../store/lease.ts";
import { IN_PARALLEL } from "../store/objects.ts";
import type { Store } from "../store/store.ts";
import {
  endingCodec,
  type Failure,
  manifestCodec,
  ownerCodec,
  type Plan,
  type PulseRow,
  planCodec,
  pulseCodec,
} from "../store/tables/run.ts";
import { upgradeOf } from "../upgrade/index.ts";
import { activityOf, type Costs, estimateTimeLeft, SILENCE_OF_THE_DEAD_MS, workOfGroups } from "./progress.ts";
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
export async function runReader(store: Store, run: string): Promise<() => Promise<RunState>> {
  const manifest = await store.read(keys.manifest(run), manifestCodec);
  const options = optionsSchema.parse(JSON.parse(manifest.options));
  const own = `${keys.runs}/${run}`;
  const readOwners = folderReader(store, own, ownerCodec, keys.owner(run));
  const readEndings = folderReader(store, own, endingCodec, keys.ending(run));
  const readPlans = folderReader(store, own, planCodec, keys.plan(run));
  const readOutcomes = folderReader(store, keys.outcomes(run), upgradeOf(manifest).codecs.outcomeCodec);
  const readPulses = folderReader(store, keys.pulses(run), pulseCodec);

  return async () => {
    const claim = (await readOwners()).get(keys.owner(run));
    const owner = claim && { ...claim, state: holderState(claim) };
    // In this order, a run that is seen to have ended is seen with all of its outcomes.
    const endings = await readEndings();
    const ending = endings.get(keys.ending(run));
    // An ending that is there but damaged says at least that the run is over.
    const end = ending?.state ?? (endings.size > 0 || (owner && owner.state !== "alive") ? "stopped" : undefined);
    const plan = (await readPlans()).get(keys.plan(run));
    const outcomes = await readOutcomes();
    const pulses = [...(await readPulses()).values()].flatMap((rows) => rows ?? []);
    const spent = pulses.flatMap(({ cpuSeconds }) => cpuSeconds ?? []);
    const bySubject = new Map<string, PulseRow[]>();
    for (const row of pulses) bySubject.set(row.subject, [...(bySubject.get(row.subject) ?? []), row]);

    const rows: Plan["rows"] = plan?.rows ?? manifest.datasets.map(({ name }) => ({ name, dataset: name }));
    const reused = new Set<string>();
    function stateOf(name: string, costs?: Costs, first?: Costs, known?: Failure): Omit<ArrayState, "dataset"> {
      const { record, figures, isPartial, failure = known, ...outcome } = outcomes.get(keys.outcome(run, name)) ?? {};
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

/** A damaged object has its key in the map, and no value. */
function folderReader<T>(
  store: Store,
  folder: string,
  codec: Codec<T>,
  only?: string,
): () => Promise<Map<string, T | undefined>> {
  const seen = new Map<string, { version: string; value: T | undefined }>();
  return async () => {
    const listed = (await store.objects.list(folder)).filter(({ key }) => only === undefined || key === only);
    const changed = listed.filter(({ key, version }) => seen.get(key)?.version !== version);
    await pMap(
      changed,
      async ({ key, version }) => seen.set(key, { version, value: await store.find(key, codec) }),
      IN_PARALLEL,
    );
    return new Map(listed.map(({ key }) => [key, seen.get(key)?.value]));
  };
}
