import { randomUUID } from "node:crypto";
import { keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { type PulseRow, pulseCodec } from "../../store/tables/run.ts";

const INTERVAL_MS = 1000;
/** Enough for the steps of every array that is under way. */
const ROWS_KEPT = 500;

type Activity = Pick<PulseRow, "subject" | "step" | "share" | "activity" | "attempt">;

export interface Pulse {
  /** Returns the function to call when the activity ends. */
  track(run: string, activity: Activity, fraction: () => number): (error?: string) => void;
}

interface RunPulse {
  rows: Map<string, { row: PulseRow; fraction: () => number }>;
  changed: boolean;
}

/** Writes what this worker is doing to the store, so that `status` and the dashboard need nothing but the store. */
export function startPulse(store: Store): Pulse {
  const worker = randomUUID();
  const runs = new Map<string, RunPulse>();

  async function publish(): Promise<void> {
    for (const [run, pulse] of runs) {
      const running = [...pulse.rows.values()].filter(({ row }) => row.state === "running");
      if (!pulse.changed && running.length === 0) continue;
      for (const { row, fraction } of running) Object.assign(row, { fraction: fraction(), updated: Date.now() });
      pulse.changed = false;
      const rows = [...pulse.rows.values()].map(({ row }) => row);
      await store.write(keys.pulse(run, worker), pulseCodec, rows).catch(() => {
        pulse.changed = true;
      });
    }
    setTimeout(publish, INTERVAL_MS).unref();
  }
  setTimeout(publish, INTERVAL_MS).unref();

  return {
    track(run, activity, fraction) {
      const pulse: RunPulse = runs.get(run) ?? { rows: new Map(), changed: false };
      runs.set(run, pulse);
      const id = `${activity.subject}/${activity.activity}`;
      const error = pulse.rows.get(id)?.row.error;
      const row: PulseRow = { ...activity, state: "running", fraction: 0, error, updated: Date.now() };
      pulse.rows.set(id, { row, fraction });
      for (const [oldest, { row: old }] of pulse.rows) {
        if (pulse.rows.size <= ROWS_KEPT) break;
        if (old.state !== "running") pulse.rows.delete(oldest);
      }
      return (failure) => {
        const end = failure === undefined ? { state: "done", fraction: 1 } : { state: "failed", error: failure };
        Object.assign(row, end, { updated: Date.now() });
        pulse.changed = true;
      };
    },
  };
}
