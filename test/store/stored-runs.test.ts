import { readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createRun } from "../../activities/create-run.ts";
import { statusOfStored } from "../../cli/control/read-status.ts";
import { headline } from "../../cli/show-progress.ts";
import { seededRandom } from "../../numerics/random.ts";
import { changesBetween } from "../../report/changes.ts";
import { arrayPayloads } from "../../report/dashboard/data/array-payloads.ts";
import { SHARED_FILES } from "../../report/export/packs.ts";
import { piecesOfRun } from "../../report/export/render.ts";
import { writeExport } from "../../report/export/write-export.ts";
import { openArray } from "../../report/open-results.ts";
import { runReader } from "../../report/run-reader.ts";
import { keys } from "../../store/keys.ts";
import { markCancelled } from "../../store/mark-cancelled.ts";
import { processMark } from "../../store/processes.ts";
import { openStore } from "../../store/store.ts";
import { ownerCodec } from "../../store/tables/run.ts";
import { startPulse } from "../../tasks/pulse.ts";
import { csvFiles, filesIn, matryoshka, readCsv, scratch } from "../support/command.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";
import { requestFor, runToEnd } from "./runs.ts";

const RUN = "20270101-000000-000-0000";
const entryOf = (name, content, more) => ({ name, source: writeTable(scratch(), `${name}.csv`, content), ...more });
const stateOf = async (store, run) => (await runReader(store, run))();
async function exported(store, run, out = scratch()) {
  await writeExport(store, await stateOf(store, run), out);
  return out;
}

test("a run without results, or with damage, leaves a good export as it is", async () => {
  const store = await openStore(scratch());
  const good = await runToEnd(store, [entryOf("a"), entryOf("b", syntheticCsv({ seed: 2 }))]);
  const out = await exported(store, good);
  const files = csvFiles(out);
  const typo = await runToEnd(store, [entryOf("a", undefined, { label: "Typo" })]);
  expect(csvFiles(await exported(store, typo, out))).toEqual(files);
  expect(readCsv(await exported(store, typo), "summary.csv")).toMatchObject([{ status: "failed" }]);

  writeFileSync(join(store.location, keys.outcome(good, "a.tumour_vs_normal")), "torn");
  const { status, stdout } = await matryoshka(["export", good, "--store", store.location, "--out", out]);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/damaged.*keeps its earlier export/s)]);
  expect(csvFiles(out)).toEqual(files);
  expect(readCsv(await exported(store, good), "summary.csv")).toMatchObject([{ status: "failed" }, { status: "done" }]);
  const state = await stateOf(store, good);
  expect(headline(state)).toBe("1 of 2 arrays done, 1 failed, 50%");
  expect(statusOfStored(state).notes).toEqual([expect.stringMatching(/damaged/)]);
});

test.each([
  ["alive", "stalled", processMark()],
  ["on another machine", "stalled", "elsewhere-1-1"],
  ["gone, though its id is in use", "stopped", `${processMark()}0`],
])("a run that has long written nothing, whose process is %s, is %s", async (_, state, mark) => {
  const store = await openStore(scratch());
  await createRun(store, RUN, requestFor([entryOf("a")]), false);
  await store.write(keys.owner(RUN), ownerCodec, {
    host: hostname(),
    pid: process.pid,
    mark,
    updated: Date.now() - 130_000,
  });
  expect(statusOfStored(await stateOf(store, RUN)).state).toBe(state);
});

test("a worker learns of a cancellation from the store, and reports its processor time", async () => {
  const store = await openStore(scratch());
  await createRun(store, RUN, requestFor([entryOf("a")]), false);
  const [pulse, stop] = [startPulse(store), vi.fn()];
  const before = process.cpuUsage();
  const end = pulse.track(
    RUN,
    { subject: "a", step: "load", activity: "1", attempt: 1 },
    () => ({ fraction: 0 }),
    stop,
  );
  while (process.cpuUsage(before).user < 50_000);
  await pulse.flush();
  expect(stop).not.toHaveBeenCalled();
  await markCancelled(store, RUN);
  await pulse.flush();
  end();
  expect(stop).toHaveBeenCalled();
  expect((await stateOf(store, RUN)).cpuSeconds).toBeGreaterThan(0.04);
});

test("a night's report says what has changed since the night before", async () => {
  const store = await openStore(scratch());
  const [a, b, c] = ["a", "b", "c"].map((name, seed) => entryOf(name, syntheticCsv({ seed })));
  const first = await runToEnd(store, [a, b], {}, "nightly");
  await runToEnd(store, [c], {}, "another");
  const second = await runToEnd(store, [{ ...a, label: "Typo" }, c], {}, "nightly");
  expect(filesIn(await exported(store, first))).not.toContain("changes.csv");
  const rows = readCsv(await exported(store, second), "changes.csv");
  expect(rows.map(({ change, dataset, since_run }) => [change, dataset, since_run])).toEqual(
    [
      ["new dataset", "c"],
      ["dataset gone", "b"],
      ["failed", "a"],
      ["new array", "c"],
    ].map((row) => [...row, first]),
  );
});

test("a verdict or a panel that moves is a change, and the order of a panel's genes is none", () => {
  const night = (verdict, ...genes) => ({
    arrays: [{ name: "a.x_vs_y", dataset: "a", status: "done", figures: { verdict, panel: { genes } } }],
    groups: [],
  });
  expect(changesBetween(night("signal", "A", "B"), night("signal", "B", "A"))).toEqual([]);
  expect(changesBetween(night("signal", "A", "B"), night("weak", "A", "C"))).toMatchObject([
    { change: "verdict", before: "signal", now: "weak" },
    { change: "panel", before: "A B", now: "A C" },
  ]);
  const joint = (...panel) => ({
    arrays: [],
    groups: [{ name: "g", status: "done", figures: { contrast: { panel } } }],
  });
  expect(changesBetween(joint("A"), joint("B"))).toMatchObject([{ change: "panel", before: "A", now: "B" }]);
});

test("each pairing of read counts shows the values as it normalised them, whatever the others have stored", async () => {
  const random = seededRandom(1);
  const counts = (sample) =>
    Array.from({ length: 500 }, () => Math.ceil(4 ** (sample % 3) * (50 + 99 * random.uniform())));
  const rows = Array.from({ length: 12 }, (_, sample) => [`S${sample}`, `c${sample % 3}`, ...counts(sample)]);
  const csv = [["samples", "type", ...counts(0).map((_, gene) => `g${gene}`)], ...rows].join("\n");
  const store = await openStore(scratch());
  const state = await stateOf(store, await runToEnd(store, [entryOf("counts", csv, { transform: "counts" })]));
  const stored = new Map();
  for await (const { pieces } of piecesOfRun(store, state, [SHARED_FILES]))
    for (const { path, bytes } of pieces) stored.set(path, Buffer.from(bytes));
  let compared = 0;
  for (const array of state.arrays) {
    for (const [path, make] of await arrayPayloads(await openArray(store, array, state))) {
      if (!path.startsWith("values/")) continue;
      expect(stored.get(path)).toEqual(Buffer.from(await make()));
      compared++;
    }
  }
  expect(compared).toBe(6);
});

test("many small arrays take a few objects each, give the same files, and are reused and mended", async () => {
  const random = seededRandom(1);
  const row = (sample) => [
    `S${sample}`,
    `c${sample % 15}`,
    ...[1, 2, 3, 4, 5, 6].map(() => random.uniform().toFixed(3)),
  ];
  const csv = ["samples,type,g1,g2,g3,g4,g5,g6", ...Array.from({ length: 45 }, (_, sample) => row(sample))].join("\n");
  const [store, loose] = [await openStore(scratch()), await openStore(scratch())];
  const [entry, options] = [entryOf("many", csv), { steps: ["lsd", "sm", "bgs", "ward"] }];
  const run = await runToEnd(store, [entry], options);
  expect(filesIn(store.location).length).toBeLessThan(105 * 6);
  const files = csvFiles(await exported(store, run));
  const pair = csvFiles(await exported(loose, await runToEnd(loose, [{ ...entry, classes: ["c0", "c1"] }], options)));
  const own = Object.entries(pair).filter(([file]) => file.startsWith("arrays/"));
  expect(own.length).toBeGreaterThan(1);
  expect(files).toMatchObject(Object.fromEntries(own));

  const bundles = await store.objects.walk("bundles");
  const path = join(store.location, bundles[0].key);
  const bytes = readFileSync(path);
  writeFileSync(path, "torn");
  const again = await runToEnd(await openStore(store.location), [entry], options);
  expect(readFileSync(path)).toEqual(bytes);
  expect((await store.objects.walk("bundles")).slice(1)).toEqual(bundles.slice(1));
  expect(csvFiles(await exported(store, again))).toEqual(files);
});
