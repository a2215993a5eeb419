import type { Subject } from "../activities/subjects.ts";
import type { Wave } from "../tasks/jobs.ts";
import { compute } from "./activities.ts";
import { Window } from "./window.ts";

/** With a window of arrays, enough for hundreds of cores, and far below Temporal's limit on pending activities. */
const UNITS_AT_ONCE = 32;

/** Fans an array's or a group's work out over the workers. The last activity gathers the results. */
export async function screenSubject(job: Subject): Promise<void> {
  const window = new Window(UNITS_AT_ONCE);
  const started = new Set<string>();

  async function runWave({ units, unlocks }: Wave): Promise<void> {
    const fresh = units.filter(({ key }) => !started.has(key));
    for (const { key } of fresh) started.add(key);
    await Promise.all(fresh.map((unit) => window.run(() => compute(unit.step).computeUnit({ ...job, unit }))));
    if (unlocks && fresh.length > 0) await fanOut();
  }

  async function fanOut(): Promise<void> {
    await Promise.all((await compute().planUnits(job)).map(runWave));
  }

  if (!job.isWhole) await fanOut();
  await compute().finishSubject(job);
}
