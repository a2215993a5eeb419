import { randomUUID } from "node:crypto";
import { greatest, sum } from "d3-array";
import { keys } from "../store/keys.ts";
import type { Store } from "../store/store.ts";
import { endingCodec, type PulseRow, pulseCodec } from "../store/tables/run.ts";

const INTERVAL_MS = 1000;
/** Enough for the steps of every array that is under way. */
const ROWS_KEPT = 500;
/** A worker lives for months, so it forgets a run that has been idle for this long. */
const IDLE_MS = 600_000;

type Activity = Pick<PulseRow, "subject" | "step" | "share" | "isPartial" | "activity" | "attempt">;

/** With `step`, the activity goes through steps in turn, and `fraction` is of that one. */
export interface Progress {
  fraction: number;
  step?: string;
}

export interface Pulse {
  /** Returns the function to call when the activity ends. `stop` is called if the store shows its run as cancelled. */
  track(run: string, activity: Activity, progress: () => Progress, stop: () => void): (error?: string) => void;
  /** Writes now what would be written within a second. */
  flush(): Promise<void>;
  /** Writes the run's processor time for the last time. */
  end(run: string): Promise<void>;
}

interface RunPulse {
  key: string;
  rows: Map<string, { row: PulseRow; progress(): Progress; stop(): void }>;
  running: number;
  cpuSeconds: number;
  changed: boolean;
  hasEnded?: boolean;
  lastActive: number;
}

function processSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function note(row: PulseRow, { fraction, step }: Progress): void {
  Object.assign(row, { fraction, updated: Date.now() }, step && { step, isInTurn: true });
}

/** Writes what this worker is doing to the store, so that `status` and the dashboard need nothing but the store. */
export function startPulse(store: Store): Pulse {
  const runs = new Map<string, RunPulse>();
  let charged = 0;

  /**
   * Node has no clock for a thread, so the process's time is shared among the activities that were running. Between
   * them it goes on workflows and bookkeeping, for the run that is `next` or was the last.
   */
  function charge(next?: RunPulse): void {
    const spent = processSeconds() - charged;
    charged += spent;
    const running = sum(runs.values(), ({ running }) => running);
    for (const pulse of running > 0 ? runs.values() : []) pulse.cpuSeconds += (spent * pulse.running) / running;
    const nearest = next ?? greatest(runs.values(), ({ lastActive }) => lastActive);
    if (running === 0 && nearest && !nearest.hasEnded) nearest.cpuSeconds += spent;
  }

  async function publish(): Promise<void> {
    charge();
    for (const [run, pulse] of runs) {
      const running = [...pulse.rows.values()].filter(({ row }) => row.state === "running");
      if (!pulse.changed && running.length === 0) {
        if (Date.now() - pulse.lastActive > IDLE_MS) runs.delete(run);
        continue;
      }
      for (const { row, progress } of running) note(row, progress());
      Object.assign(pulse, { changed: false, lastActive: Date.now() });
      const [first, ...rest] = [...pulse.rows.values()].map(({ row }) => row);
      await store.write(pulse.key, pulseCodec, [{ ...first, cpuSeconds: pulse.cpuSeconds }, ...rest]).catch(() => {
        pulse.changed = true;
      });
      const ending = await store.find(keys.ending(run), endingCodec).catch(() => undefined);
      if (ending?.state === "cancelled") for (const { stop } of running) stop();
    }
  }

  let publishing = Promise.resolve();
  const flush = (): Promise<void> => (publishing = publishing.then(publish));
  const repeat = (): void => void setTimeout(() => flush().then(repeat), INTERVAL_MS).unref();
  repeat();

  return {
    flush,
    end(run) {
      charge();
      Object.assign(runs.get(run) ?? {}, { changed: true, hasEnded: true });
      return flush();
    },
    track(run, activity, progress, stop) {
      const pulse: RunPulse = runs.get(run) ?? {
        key: keys.pulse(run, randomUUID()),
        rows: new Map(),
        running: 0,
        cpuSeconds: 0,
        changed: false,
        lastActive: Date.now(),
      };
      charge(pulse);
      runs.set(run, pulse);
      pulse.running++;
      const id = `${activity.subject}/${activity.activity}`;
      const error = pulse.rows.get(id)?.row.error;
      const row: PulseRow = { ...activity, state: "running", fraction: 0, error, updated: Date.now() };
      pulse.rows.set(id, { row, progress, stop });
      for (const [oldest, { row: old }] of pulse.rows) {
        if (pulse.rows.size <= ROWS_KEPT) break;
        if (old.state !== "running") pulse.rows.delete(oldest);
      }
      return (failure) => {
        charge();
        pulse.running--;
        const end = failure === undefined ? { state: "done", fraction: 1 } : { state: "failed", error: failure };
        note(row, progress());
        Object.assign(row, end);
        pulse.changed = true;
      };
    },
  };
}
