import { max, sum } from "d3-array";
import { groupsOf, type Options, stepsOf } from "../steps/index.ts";
import type { PulseRow } from "../store/tables/run.ts";
import type { ArrayState, GroupState, RunState } from "./run-state.ts";

/** A live worker reports every second. */
export const SILENCE_OF_THE_DEAD_MS = 20_000;
/** Until about this much work is done, the estimates of the work say more than the pace so far. */
const PRIOR_SECONDS = 20;
/** In a short run, that must be a small part of the whole. */
const PRIOR_SHARE = 0.05;

type Activity = Pick<ArrayState, "status" | "steps" | "attempts" | "error" | "fraction">;

/** The seconds that each step needs, in their order. */
export type Costs = Map<string, number>;

/** The pass that gives an array's answers first: what it costs of each step, and whether it has ended. */
export interface Answers {
  costs: Costs;
  areGiven: boolean;
}

/** What the workers' reports say of one unfinished array or, without `costs`, of a dataset that is loading. */
export function activityOf(
  reports: PulseRow[],
  costs: Costs | undefined,
  hasEnded: boolean,
  answers?: Answers,
): Activity {
  const byTime = reports.toSorted((first, second) => first.updated - second.updated);
  const latest = [...new Map(byTime.map((row) => [`${row.isPartial}/${row.activity}`, row])).values()];
  const isLive = ({ state, updated }: PulseRow): boolean =>
    !hasEnded && state === "running" && Date.now() - updated < SILENCE_OF_THE_DEAD_MS;
  const running = latest.filter(isLive);
  const attempts = Math.max(0, ...latest.map(({ attempt }) => attempt));
  return {
    status: running.length > 0 ? "running" : "waiting",
    steps: [...new Set(running.map(({ step }) => step))],
    attempts,
    error: byTime.findLast(({ error }) => error)?.error ?? (attempts > 1 ? "A worker stopped responding." : undefined),
    fraction: fractionDone(latest, costs ?? new Map([["load", 1]]), answers),
  };
}

function fractionDone(reports: PulseRow[], costs: Costs, answers?: Answers): number {
  const [first, later] = [true, false].map((pass) => reports.filter(({ isPartial = false }) => isPartial === pass));
  const whole = sum(costs.values()) || 1;
  if (!answers?.areGiven) return (secondsDone(first, answers?.costs ?? costs) + secondsDone(later, costs)) / whole;
  const rest = new Map([...costs].map(([step, seconds]) => [step, seconds - (answers.costs.get(step) ?? 0)]));
  return (sum(answers.costs.values()) + secondsDone(later, rest)) / whole;
}

function secondsDone(reports: PulseRow[], costs: Costs): number {
  const order = [...costs.keys()];
  const reached = max(reports, ({ step, isInTurn }) => (isInTurn ? order.indexOf(step) : undefined)) ?? 0;
  return sum([...costs], ([step, seconds], place) => {
    const own = reports.filter((row) => row.step === step);
    const ofUnits = sum(own, ({ isInTurn, fraction, share = 1 }) => (isInTurn ? 0 : fraction * share));
    const inTurn = max(own, ({ isInTurn, fraction }) => (isInTurn ? fraction : 0)) ?? 0;
    return seconds * (place < reached ? 1 : Math.min(1, Math.max(ofUnits, inTurn)));
  });
}

/** One core's seconds, and the share of them that is done. */
interface Work {
  work: number;
  fraction: number;
}

/** The work that follows the arrays. Groups are planned only once those have ended, and are foreseen until then. */
export function workOfGroups(
  { arrays, groups, options }: { arrays: ArrayState[]; groups: GroupState[]; options: Options },
  reused: ReadonlySet<string>,
): Work[] {
  const members = arrays.flatMap(({ array, status, figures = {} }) =>
    array && status !== "failed" ? { array, figures, results: [] } : [],
  );
  return stepsOf("group", options).flatMap((step) =>
    groupsOf(step, members, options).flatMap(({ title, arrays: own }) => {
      const planned = groups.find((group) => group.step === step.name && group.title === title);
      if (planned && (reused.has(planned.name) || planned.status === "failed")) return [];
      return { work: step.seconds?.(own.map(({ array }) => array)) ?? 1, fraction: planned?.fraction ?? 0 };
    }),
  );
}

/** From the pace so far. Arrays that an earlier run finished, or that failed, say nothing about it. */
export function estimateTimeLeft(
  arrays: ArrayState[],
  groups: readonly Work[],
  reused: ReadonlySet<string>,
  began: number | undefined,
): Pick<RunState, "arrays" | "fraction" | "secondsLeft"> {
  const workOf = ({ name, status, isDamaged, array }: ArrayState): number =>
    reused.has(name) || (status === "failed" && !isDamaged) ? 0 : (array?.work ?? 1);
  const all = [...arrays.map((array) => ({ work: workOf(array), fraction: array.fraction })), ...groups];
  const total = sum(all, ({ work }) => work);
  const done = sum(all, ({ work, fraction }) => work * fraction);
  const fraction = total > 0 ? done / total : 1;
  if (began === undefined) return { arrays, fraction };

  const prior = Math.min(PRIOR_SECONDS, PRIOR_SHARE * total) || PRIOR_SECONDS;
  const secondsPerWork = ((Date.now() - began) / 1000 + prior) / (done + prior);
  const finishes = new Map<ArrayState, number>();
  let ahead = 0;
  // Arrays are taken largest first, so each ends when the larger ones and its own work are done.
  for (const array of arrays.filter(({ fraction }) => fraction < 1).sort((a, b) => workOf(b) - workOf(a))) {
    ahead += workOf(array) * (1 - array.fraction);
    finishes.set(array, ahead * secondsPerWork);
  }
  return {
    arrays: arrays.map((array) => ({ ...array, secondsLeft: finishes.get(array) })),
    fraction,
    secondsLeft: (total - done) * secondsPerWork,
  };
}
