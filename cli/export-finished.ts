import { writeExport } from "../report/export/write-export.ts";
import type { RunState } from "../report/run-state.ts";
import { unsettle } from "../report/settled-records.ts";
import { DamageError } from "../store/errors.ts";
import { keys } from "../store/keys.ts";
import type { Store } from "../store/store.ts";

export async function exportFinished(store: Store, state: RunState, out: string): Promise<RunState> {
  const lost = [...state.arrays, ...state.groups].find(
    ({ status, isDamaged }) => isDamaged || (status !== "done" && status !== "failed"),
  );
  if (lost) throw new DamageError(`The stored outcome of ${lost.name} is missing or damaged.`);
  return { ...state, isWithheld: !(await writeExport(store, state, out)) };
}

/** After damage, so that the run's workflow can go through it again. */
export async function reopenRun(store: Store, run: string): Promise<void> {
  await unsettle(store, run);
  await store.objects.delete(keys.ending(run));
}
