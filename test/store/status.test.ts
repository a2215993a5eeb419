import { statfs } from "node:fs/promises";
import { afterEach, expect, test, vi } from "vitest";
import { bookkeeping } from "../../activities/bookkeeping/index.ts";
import { createRun } from "../../activities/create-run.ts";
import { readStatus } from "../../cli/control/read-status.ts";
import { runReader } from "../../report/run-reader.ts";
import { markCancelled } from "../../store/mark-cancelled.ts";
import { openStore } from "../../store/store.ts";
import { startPulse } from "../../tasks/pulse.ts";
import { newRunId } from "../../workflows/run-id.ts";
import { scratch } from "../support/command.ts";
import { writeTable } from "../support/tables.ts";
import { carryOn, requestFor } from "./runs.ts";

vi.mock("node:fs/promises", async (original) => {
  const actual = await original();
  return { ...actual, statfs: vi.fn(actual.statfs) };
});
afterEach(() => vi.restoreAllMocks());

/** A run whose worker went away in the middle of its array. */
async function halfDone() {
  const [store, run] = [await openStore(scratch()), newRunId()];
  await createRun(store, run, requestFor([{ name: "t", source: writeTable(scratch(), "t.csv") }]), true);
  const activities = carryOn(store, run);
  while ((await activities.next()).value === "loadDataset");
  return { store, run, read: await runReader(store, run) };
}

test("an open run on a full disk has stalled", async () => {
  const { store, run } = await halfDone();
  const status = () => readStatus(run, { store: store.location });
  expect((await status()).state).toBe("running");
  statfs.mockResolvedValueOnce({ blocks: 1000, bavail: 2, bsize: 4096 });
  expect(await status()).toMatchObject({ state: "stalled", notes: [expect.stringContaining("full")] });
});

test("an array that a cancellation cut short has not failed", async () => {
  const { store, run, read } = await halfDone();
  await markCancelled(store, run);
  const [{ name }] = (await read()).arrays;
  await bookkeeping(store).failSubject({ run, name, failure: { message: "The run was cancelled.", permanent: false } });
  expect((await read()).arrays[0].status).toBe("waiting");
});

test("a run without a worker has no time left, rather than one that grows", async () => {
  const { read } = await halfDone();
  expect((await read()).secondsLeft).toBeGreaterThan(0);
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 3600_000);
  const { stage, secondsLeft } = await read();
  expect([stage, secondsLeft]).toEqual(["screening", undefined]);
});

test("a run is charged the processor time between its jobs, and none after its end", async () => {
  const { store, run, read } = await halfDone();
  let user = 0;
  vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user, system: 0 }));
  const pulse = startPulse(store);
  for (const activity of ["1", "2"]) {
    const end = pulse.track(run, { subject: "t", step: "sm", activity, attempt: 1 }, () => ({ fraction: 0 }), vi.fn());
    user += 1e6;
    end();
    user += 10e6;
  }
  await pulse.end(run);
  user += 100e6;
  await pulse.end(run);
  expect((await read()).cpuSeconds).toBe(22);
});
