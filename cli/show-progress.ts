import { sum } from "d3-array";
import { createLogUpdate } from "log-update";
import prettyMs from "pretty-ms";
import { list } from "../catalog/wording.ts";
import type { RunState } from "../report/run-state.ts";
import { answersOnly, estimateWork, type Options } from "../steps/index.ts";
import type { PlannedArray } from "../store/tables/array.ts";
import { createNotices } from "./create-notices.ts";
import type { Engine } from "./engine.ts";
import { printable, tell } from "./exit.ts";
import { describeRun } from "./temporal/describe-run.ts";
import { QUIET_MS, whyIdle } from "./temporal/why-idle.ts";

const POLL_MS = 1000;
/** In a log file, one line for each this many polls. */
const POLLS_PER_LINE = 30;
const ARRAYS_SHOWN = 6;

const redraw = createLogUpdate(process.stderr, { showCursor: true });

function clear(): void {
  if (process.stderr.isTTY) redraw.clear();
}

/** Tells the user of a passing fault, above the progress and without repeating it at every attempt. */
export const say: (message: string) => void = createNotices((message) => {
  clear();
  tell(message);
});

/** Progress of one line, or none. */
export function showLine(line?: string): void {
  if (line === undefined) clear();
  else (process.stderr.isTTY ? redraw : tell)(line);
}

export function duration(seconds: number): string {
  return prettyMs(1000 * Math.max(1, Math.round(seconds)), { unitCount: 2 });
}

export function headline({ arrays, groups, fraction, secondsLeft }: RunState): string {
  if (arrays.every(({ array, status }) => !array && status !== "failed")) {
    const loaded = arrays.filter((array) => array.fraction === 1).length;
    return `Loading: ${loaded} of ${arrays.length} datasets, ${Math.floor(100 * fraction)}%`;
  }
  const count = (status: string): number => arrays.filter((array) => array.status === status).length;
  const ended = groups.filter(({ status }) => status === "done" || status === "failed").length;
  return [
    `${count("done")} of ${arrays.length} arrays done`,
    ...(count("failed") > 0 ? [`${count("failed")} failed`] : []),
    ...(ended < groups.length ? [`${ended} of ${groups.length} contrasts done`] : []),
    `${Math.floor(100 * fraction)}%`,
    ...(secondsLeft === undefined ? [] : [`about ${duration(secondsLeft)} left`]),
  ].join(", ");
}

const LONG_SECONDS = 3600;

/** For arrays that would take over an hour on one core: what they cost, and which steps would cost less. */
export function longRunAdvice(arrays: readonly PlannedArray[], options: Options): string | undefined {
  const long = arrays.filter(({ work }) => work > LONG_SECONDS);
  if (long.length === 0) return undefined;
  const answers = answersOnly(options);
  const [all, first] = [options, answers].map((own) => duration(sum(long, (array) => estimateWork(array, own))));
  const cost = `${list(
    long.map(({ name }) => name),
    String,
  )}: roughly ${all} of computing on one core.`;
  if (answers.steps.length === 0 || answers.steps.length === options.steps.length) return cost;
  return `${cost} The steps ${answers.steps.join(",")} come first and take about ${first}; --steps runs them alone.`;
}

function draw(state: RunState, poll: number): void {
  const subjects = [...state.arrays, ...state.groups.map((group) => ({ ...group, name: group.title }))];
  const running = subjects.filter(({ status }) => status === "running").slice(0, ARRAYS_SHOWN);
  const lines = running.map(
    ({ name, steps, fraction }) => `  ${name}: ${steps.join(", ")}, ${Math.floor(100 * fraction)}%`,
  );
  if (process.stderr.isTTY) redraw(printable([headline(state), ...lines].join("\n")));
  else if (poll === 0 || poll % POLLS_PER_LINE === 4) tell(headline(state));
}

interface Subject {
  read(): Promise<RunState>;
  engine: Engine;
  run: string;
  isCluster: boolean;
  signal: AbortSignal;
}

export interface Progress {
  /** Resolves if the store shows that the run has been cancelled. */
  cancelled: Promise<void>;
  stop(): void;
}

/** Shows progress and passing faults on standard error. The store and Temporal are watched apart: either may hang. */
export function showProgress({ read, engine: { client, taskQueue }, run, isCluster, signal }: Subject): Progress {
  let isStopped = false;
  let lastActive = Date.now();
  let isStoreDown = false;
  let isAdvised = false;
  let onCancelled = (): void => undefined;

  function notice(message: string | undefined): void {
    if (message && !isStopped) say(message);
  }

  async function watchStore(poll: number): Promise<void> {
    isStoreDown = true;
    const state = await read();
    isStoreDown = false;
    lastActive = Math.max(lastActive, state.lastActive ?? 0);
    if (state.stage === "cancelled") return onCancelled();
    for (const { status, error } of [...state.arrays, ...state.groups]) {
      if (error && status === "running") notice(`Trying again: ${error}`);
    }
    if (state.stage === "screening" && !isAdvised) {
      isAdvised = true;
      notice(
        longRunAdvice(
          state.arrays.flatMap(({ array }) => array ?? []),
          state.options,
        ),
      );
    }
    if (!isStopped) draw(state, poll);
  }

  /** A worker that can't reach the store can't report through it. */
  async function watchTemporal(poll: number): Promise<void> {
    const isQuiet = Date.now() - lastActive > QUIET_MS / 2;
    if (!isQuiet && poll > 1) return;
    const activities = (await describeRun(client, run, ARRAYS_SHOWN))?.activities ?? [];
    for (const { error } of activities) notice(error && `Trying again: ${error}`);
    const quietMs = Date.now() - Math.max(lastActive, ...activities.map(({ due }) => due));
    if (isCluster && !isStoreDown) notice(await whyIdle(client, run, taskQueue, quietMs));
  }

  function repeat(watch: (poll: number) => Promise<void>, poll: number, delay = POLL_MS): void {
    setTimeout(async () => {
      if (isStopped) return;
      await watch(poll).catch((error: Error) => notice(`Waiting: ${error.message}`));
      repeat(watch, poll + 1);
    }, delay).unref();
  }
  repeat(watchStore, 0);
  repeat(watchTemporal, 0, 1.5 * POLL_MS);

  function stop(): void {
    isStopped = true;
    clear();
  }
  signal.addEventListener("abort", stop);
  return {
    cancelled: new Promise((resolve) => {
      onCancelled = resolve;
    }),
    stop,
  };
}
