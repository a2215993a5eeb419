import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { tableFromIPC } from "apache-arrow";
import { expect, test } from "vitest";
import { createRun } from "../../activities/create-run.ts";
import { withNames } from "../../catalog/expand-sources.ts";
import { normalSource } from "../../catalog/sources/normal-source.ts";
import { seededRandom } from "../../numerics/random.ts";
import { OWN_FILES } from "../../report/export/packs.ts";
import { writeExport } from "../../report/export/write-export.ts";
import { listRuns, runReader } from "../../report/run-reader.ts";
import { withClaim } from "../../store/claims.ts";
import { storeError } from "../../store/errors.ts";
import { keys } from "../../store/keys.ts";
import { ownRun } from "../../store/lease.ts";
import { openStore, STORE_FORMAT, storeOn } from "../../store/store.ts";
import { endingCodec, loadedCodec, manifestCodec, ownerCodec, planCodec } from "../../store/tables/run.ts";
import { scheduleCodec } from "../../store/tables/schedule.ts";
import { planForgetting } from "../../store/upkeep/forget.ts";
import { takeInventory } from "../../store/upkeep/inventory.ts";
import { planPruning } from "../../store/upkeep/prune.ts";
import { webServer } from "../sources/web-server.ts";
import { csvFiles, filesIn, matryoshka, scratch, start } from "../support/command.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";
import { carryOn, requestFor, runToEnd } from "./runs.ts";

const FORMAT = `format/${STORE_FORMAT}`;
const tables = scratch();
const NAMES = ["ann", "bob", "cyd"];
const csvOf = (name) => syntheticCsv({ genes: 12, seed: NAMES.indexOf(name) + 1 }).replace(/^S/gm, `patient-${name}-`);
const entryOf = (name, more) => ({ name, source: writeTable(tables, `${name}.csv`, csvOf(name)), ...more });

const sweep = (store, plan) =>
  withClaim(store.objects, "sweep", async (confirm) => {
    const planned = await plan(await takeInventory(store));
    if (!planned.blocking?.length) await planned.apply(confirm);
    return planned;
  });
const prune = (store, rule) => sweep(store, (inventory) => planPruning(inventory, rule));
const forget = (store, name) => sweep(store, (inventory) => planForgetting(inventory, name));

async function exported(store, run) {
  const out = scratch();
  await writeExport(store, await (await runReader(store, run))(), out);
  return csvFiles(out);
}

/** The files that hold the dataset's sample ids or its first value, plainly or compressed. */
function holders(folder, name) {
  const value = csvOf(name).split("\n")[1].split(",")[2];
  const traces = [`patient-${name}-`, value, Buffer.from(Float64Array.of(Number(value)).buffer)];
  const GZIP = Buffer.of(0x1f, 0x8b, 8);
  return filesIn(folder).filter((file) => {
    const parts = [readFileSync(join(folder, file))];
    for (let at = parts[0].indexOf(GZIP); at >= 0; at = parts[0].indexOf(GZIP, at + 1)) {
      try {
        parts.push(gunzipSync(parts[0].subarray(at), { finishFlush: 2 }));
      } catch {}
    }
    if (/^results.export|report.arrow$/.test(file)) {
      const pieces = OWN_FILES.codec.decode(tableFromIPC(parts[0])).filter(({ kind }) => kind !== "payload");
      parts.push(...pieces.map(({ bytes }) => brotliDecompressSync(bytes)));
    }
    return parts.some((bytes) => traces.some((trace) => bytes.includes(trace)));
  });
}

/** The store as a command sees it that is killed at its nth change, which may be half way through a batch. */
function killedAt(store, changes) {
  let left = changes;
  const fused = (change) => async (key, bytes) => {
    if (!key.startsWith("matryoshka-claim") && left-- <= 0) throw new Error("killed");
    await change(key, bytes);
  };
  const remove = fused(store.objects.delete);
  async function deleteAll(doomed) {
    for (const key of doomed) await remove(key);
  }
  return storeOn(store.location, { ...store.objects, put: fused(store.objects.put), delete: remove, deleteAll });
}

test.each([1, 2])("runs, prune, forget and kills interleave on one store (seed %i)", async (seed) => {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random.uniform() * count);
  const folder = scratch();
  const store = await openStore(folder);
  const [live, exports] = [new Map(), new Map()];
  const maybeKilled = async (action) => {
    if (below(2))
      await action(killedAt(store, below(12))).catch((error) => expect(error.message).toMatch(/killed|No run/));
    return action(store);
  };

  async function advance(run, activities) {
    const { steps, lease } = live.get(run);
    for (let done = 0; done < activities; done++) {
      if (!(await steps.next()).done) continue;
      live.delete(run);
      await lease.release();
      const { arrays } = await (await runReader(store, run))();
      expect(arrays.map(({ status }) => status)).toEqual(arrays.map(() => "done"));
      return exports.set(run, await exported(store, run));
    }
  }

  const actions = {
    async begin(turn) {
      const run = `20270101-${String(turn).padStart(6, "0")}-000-0000`;
      const first = below(3);
      const names = NAMES.filter((_, index) => index === first || below(2));
      const lease = await ownRun(store, run);
      await createRun(
        store,
        run,
        requestFor(
          names.map((name) => entryOf(name)),
          { seed: 1 + below(2) },
        ),
        true,
      );
      live.set(run, { names, lease, steps: carryOn(store, run) });
      await advance(run, below(2) ? 1000 : below(8));
    },
    async proceed() {
      for (const run of live.keys()) await advance(run, 1 + below(10));
    },
    async kill() {
      const [run] = live.keys();
      if (!run) return;
      await live.get(run).lease.release();
      await store.write(keys.owner(run), ownerCodec, { host: "gone", pid: 1, updated: 0 });
      live.delete(run);
    },
    async prune() {
      const keep = below(3);
      const kept = (await listRuns(store)).filter((run, index) => index < keep || live.has(run));
      await maybeKilled((view) => prune(view, { keep }));
      expect(await listRuns(store)).toEqual(kept);
      for (const run of exports.keys()) if (!kept.includes(run)) exports.delete(run);
    },
    async forget() {
      const name = NAMES[below(3)];
      const planned = await maybeKilled((view) => forget(view, name)).catch(
        (error) => expect(error.message).toMatch(/No run/) && undefined,
      );
      const isInUse = [...live.values()].some(({ names }) => names.includes(name));
      expect(Boolean(planned?.blocking.length)).toBe(isInUse);
      expect(isInUse ? [] : holders(folder, name)).toEqual([]);
      for (const [run, files] of isInUse ? [] : exports) {
        if (!files["summary.csv"].includes(`${name}.`)) continue;
        const others = (all) => Object.entries(all).filter(([file]) => /^arrays/.test(file) && !file.includes(name));
        if (others(files).length === 0) exports.delete(run);
        else expect(others(exports.set(run, await exported(store, run)).get(run))).toEqual(others(files));
      }
    },
  };

  const order = ["begin", "begin", "proceed", "proceed", "kill", "prune", "forget"];
  for (let turn = 0; turn < 24; turn++) {
    const action = order[turn === 0 ? 0 : below(order.length)];
    await actions[action](turn);
    if (action === "prune" || action === "forget")
      for (const [run, files] of exports) expect(await exported(store, run)).toEqual(files);
  }
  for (const run of live.keys()) await advance(run, 1000);
  await prune(store, { keep: 0 });
  expect(filesIn(folder)).toEqual([FORMAT]);
});

test("a forget that is killed at any change is finished by the next", async () => {
  const original = await openStore(scratch());
  const ann = entryOf("ann");
  const run = await runToEnd(original, [ann, entryOf("bob"), { ...ann, name: "renamed" }]);
  const ends = new Set();
  for (let changes = 0, isKilled = true; isKilled; changes++) {
    const store = await openStore(scratch());
    cpSync(original.location, store.location, { recursive: true });
    isKilled = await forget(killedAt(store, changes), "ann").then(
      () => false,
      ({ message }) => message === "killed",
    );
    if (isKilled) await forget(store, "ann");
    expect(holders(store.location, "ann")).toEqual([]);
    ends.add(filesIn(store.location).join());
    if (!isKilled) expect((await exported(store, run))["summary.csv"]).toMatch(/\nbob.*done/);
  }
  expect(ends.size).toBe(1);
});

test("a prune at any point of a run leaves all that the run has made or is about to reuse", async () => {
  const store = await openStore(scratch());
  await runToEnd(store, [entryOf("ann")]);
  const before = (await store.objects.walk("results")).filter(({ key }) => /^results\/(split|dataset)/.test(key));
  const run = "29990101-000000-000-0000";
  await createRun(store, run, requestFor([entryOf("ann"), entryOf("bob")], { seed: 5 }), true);
  let made = [];
  for await (const activity of carryOn(store, run)) {
    made = activity === "computeUnit" ? await store.objects.walk("results/split") : [];
    await prune(store, { runs: (await listRuns(store)).filter((other) => other !== run) });
    for (const { key } of made) expect(await store.objects.has(key)).toBe(true);
  }
  expect(await store.objects.walk("results")).toEqual(expect.arrayContaining(before));
});

test("by default, prune keeps the last month and each dataset's last results, and leaves others' files", async () => {
  const folder = scratch();
  const store = await openStore(folder);
  const runs = [];
  function write(file) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), "mine");
  }
  for (const entries of [[entryOf("ann")], [entryOf("bob")], [entryOf("ann")], [entryOf("bob", { label: "Typo" })]]) {
    const run = await runToEnd(store, entries);
    const manifest = await store.read(keys.manifest(run), manifestCodec);
    await store.write(keys.manifest(run), manifestCodec, { ...manifest, started: "2020-01-01T00:00:00Z" });
    runs.push(run);
  }
  runs.push(await runToEnd(store, [entryOf("cyd")]), await runToEnd(store, [entryOf("cyd")]));
  const inner = ["results/format/2", `results/matrices/${"0".repeat(32)}.arrow`];
  const mine = ["results/figure.png", "files/notes.txt", "runs/plan.arrow", "runs/2026/a.arrow", "runs/2026/b.arrow"];
  for (const file of mine) write(file);
  expect(await listRuns(store)).toEqual(runs.toReversed());
  expect((await prune(store, {})).removed.map(({ id }) => id)).toEqual([runs[3], runs[0]]);
  await prune(store, { keep: 0 });
  for (const file of inner) write(file);
  await prune(store, { keep: 0 });
  expect(filesIn(folder)).toEqual([...mine, ...inner, FORMAT].sort());
});

async function longAgo(store, ...request) {
  const run = await runToEnd(store, ...request);
  const manifest = await store.read(keys.manifest(run), manifestCodec);
  await store.write(keys.manifest(run), manifestCodec, { ...manifest, started: "2020-01-01T00:00:00Z" });
  return run;
}

async function namesakes() {
  const store = await openStore(scratch());
  const [ann, bob] = ["ann", "bob"].map((name) => ({
    name: "counts",
    source: writeTable(scratch(), "counts.csv", csvOf(name)),
  }));
  return { store, ann, bob, runs: [await longAgo(store, [ann]), await longAgo(store, [bob])] };
}

test("prune keeps both of two datasets of one name, and a full run beside later ones that did less", async () => {
  const { store, bob } = await namesakes();
  for (const less of [{ steps: ["lsd"] }, { genes: 5 }, { maxSets: 1 }]) await longAgo(store, [bob], less);
  expect((await prune(store, {})).removed.map(({ id }) => id)).toEqual([]);
});

test("forget refuses a name that two datasets share, and takes the source of one", async () => {
  const { store, ann, bob, runs } = await namesakes();
  const refusal = await forget(store, "counts").catch((error) => error.message);
  for (const { source } of [ann, bob]) expect(refusal).toContain(source);
  const together = await openStore(scratch());
  await runToEnd(together, withNames([{ source: ann.source }, { source: bob.source }]), { steps: ["lsd"] });
  await expect(forget(together, "counts")).rejects.toThrow(refusal);
  await forget(store, bob.source);
  expect([await listRuns(store), holders(store.location, "bob")]).toEqual([[runs[0]], []]);
  expect((await exported(store, runs[0]))["summary.csv"]).toMatch(/\ncounts.*done/);
});

test("forget takes a URL as the run did, and shows none of its credentials", async () => {
  const [server, cwd] = [await webServer({ "/ann.csv?X-Amz-Signature=secret": csvOf("ann") }), scratch()];
  const signed = (file) => `${server.url.replace("//", "//me:secret@")}/${file}?X-Amz-Signature=secret`;
  const store = await openStore(join(cwd, ".matryoshka"));
  await runToEnd(store, [{ name: "ann", source: normalSource(signed("ann.csv"), cwd) }]);
  expect(holders(store.location, "ann")).not.toEqual([]);
  for (const [file, expected] of Object.entries({ "typo.csv": 2, "ann.csv": 0 })) {
    const { status, stdout, stderr } = await matryoshka(["forget", signed(file), "--yes"], { cwd });
    expect([status, stdout + stderr]).toEqual([expected, expect.not.stringContaining("secret")]);
  }
  expect(filesIn(store.location)).toEqual([FORMAT]);
});

test("prune keeps old results that other options, separate runs or a cancelled run do not replace", async () => {
  const store = await openStore(scratch());
  const [ann, bob, cyd] = NAMES.map((name) => entryOf(name, { contrast: "cancer" }));
  const cancel = (run) => store.write(keys.ending(run), endingCodec, { state: "cancelled", time: "2020-01-01" });
  // A run that was cancelled seconds ago is spared for the moment.
  const chosen = () => prune(store, {}).then(({ removed, spared }) => [...removed, ...spared].map(({ id }) => id));
  const joint = { steps: ["replication"] };
  const together = await longAgo(store, [ann, bob], joint);
  for (const entry of [ann, bob]) await longAgo(store, [entry], joint);
  const cancelled = await longAgo(store, [cyd]);
  await cancel(cancelled);
  await longAgo(store, [cyd], { seed: 2 });
  await cancel(await longAgo(store, [cyd], { seed: 2 }));
  expect((await (await runReader(store, together))()).groups).toMatchObject([{ status: "done" }]);
  expect(await chosen()).toEqual([]);
  await longAgo(store, [ann, bob], joint);
  await longAgo(store, [cyd]);
  const gone = await chosen();
  expect(gone).toEqual(expect.arrayContaining([together, cancelled]));
  expect(gone).toHaveLength(4);
});

test("forgetting a dataset leaves the cohort that another was tested on too", async () => {
  const store = await openStore(scratch());
  const cohort = entryOf("cyd").source;
  await runToEnd(store, [entryOf("ann", { cohort })]);
  const run = await runToEnd(store, [entryOf("bob", { cohort })]);
  const { objects } = await store.read(keys.dataset(run, 0), loadedCodec);
  await forget(store, "ann");
  for (const key of objects) expect([key, await store.holdsIntact(key)]).toEqual([key, true]);
  await forget(store, "cyd");
  expect(filesIn(store.location)).toEqual([FORMAT]);
});

test("other content at one path replaces a dataset's results only from night to night", async () => {
  const [store, folder] = [await openStore(scratch()), scratch()];
  const holding = (name) => [{ name: "t", source: writeTable(folder, "t.csv", csvOf(name)) }];
  const steps = { steps: ["lsd"] };
  await longAgo(store, holding("ann"), steps);
  const firstNight = await longAgo(store, holding("bob"), steps, "nightly");
  const secondNight = await longAgo(store, holding("cyd"), steps, "nightly");
  expect((await exported(store, secondNight))["changes.csv"]).toMatch(/\ninput,t,,t.csv \(\w+\),t.csv \(\w+\)/);
  expect((await prune(store, {})).removed.map(({ id }) => id)).toEqual([firstNight]);
});

test("forget makes its own room on a full disk", async () => {
  const store = await openStore(scratch());
  const run = await runToEnd(store, [entryOf("ann"), entryOf("bob")]);
  const used = async () => (await store.objects.walk("")).reduce((all, { size }) => all + size, 0);
  const capacity = await used();
  async function put(key, bytes) {
    if ((await used()) + bytes.length > capacity) throw storeError("store", { code: "ENOSPC" });
    await store.objects.put(key, bytes);
  }
  await forget(store.view({ objects: { ...store.objects, put } }), "ann");
  expect(holders(store.location, "ann")).toEqual([]);
  expect((await exported(store, run))["summary.csv"]).toMatch(/\nbob.*done/);
});

test("forget finds a dataset under another name, as a cohort, and in a schedule", async () => {
  const folder = scratch();
  const store = await openStore(folder);
  const alone = await runToEnd(store, [entryOf("bob")]);
  const files = await exported(store, alone);
  const ann = entryOf("ann");
  const run = await runToEnd(store, [
    ann,
    { ...ann, name: "renamed" },
    entryOf("bob", { cohort: ann.source }),
    entryOf("cyd"),
  ]);
  const { datasets } = await store.read(keys.manifest(run), manifestCodec);
  const scheduled = [datasets[0], datasets[2], datasets[3]];
  const schedule = {
    options: "{}",
    settings: "{}",
    tissues: [],
    sources: [{ entries: scheduled.map(({ entry }) => entry) }],
  };
  const key = keys.schedule("0".repeat(32));
  await store.write(key, scheduleCodec, { ...schedule, uploads: scheduled.flatMap(({ uploads }) => uploads) });
  expect(holders(folder, "ann")).not.toEqual([]);
  expect((await forget(store, "ann")).datasets).toEqual(["ann", "bob", "renamed"]);
  expect(holders(folder, "ann")).toEqual([]);
  expect(await exported(store, alone)).toEqual(files);
  expect((await exported(store, run))["summary.csv"].trim().split("\n")).toHaveLength(2);
  await prune(store, { keep: 0 });
  const { sources, uploads } = await store.read(key, scheduleCodec);
  expect(sources[0].entries.map((entry) => JSON.parse(entry))).toEqual([entryOf("bob"), entryOf("cyd")]);
  expect(uploads).toEqual([datasets[2].uploads[0], ...datasets[3].uploads]);
  expect(filesIn(folder)).toEqual([...uploads.map(({ sha256 }) => keys.file(sha256)).sort(), FORMAT, key]);
});

test("forget finishes a prune that was killed once the run's manifest had gone", async () => {
  const store = await openStore(scratch());
  await runToEnd(store, [entryOf("ann")]);
  await expect(prune(killedAt(store, 2), { keep: 0 })).rejects.toThrow("killed");
  await expect(forget(store, "bob")).rejects.toThrow("No run");
  await forget(store, "ann");
  expect(filesIn(store.location)).toEqual([FORMAT]);
});

test("a pruned run's cohort does not live on beside an unfinished run of the same array", async () => {
  const store = await openStore(scratch());
  const run = await runToEnd(store, [entryOf("bob", { cohort: entryOf("ann").source })]);
  const later = await runToEnd(store, [entryOf("bob")], { seed: 2 });
  await store.objects.delete(keys.outcome(later, "bob.tumour_vs_normal"));
  await prune(store, { runs: [run] });
  expect(holders(store.location, "ann")).toEqual([]);
});

test("forget takes a dataset out of the next night's changes, and leaves the others'", async () => {
  const store = await openStore(scratch());
  const [ann, bob, cyd] = NAMES.map((name) => entryOf(name));
  await runToEnd(store, [ann, bob, cyd], {}, "nightly");
  const second = await runToEnd(store, [bob], {}, "nightly");
  await forget(store, "ann");
  expect((await exported(store, second))["changes.csv"].trim().split("\n").slice(1)).toEqual([
    expect.stringContaining("dataset gone,cyd"),
  ]);
});

test.each(["this version", "version 0.1.0"])(
  "no id stays with a table that shared the sheet, in %s",
  async (version) => {
    const store = await openStore(scratch());
    const rows = ["ann", "bob"].flatMap((name) => csvOf(name).trim().split("\n").slice(1));
    const sheet = ["sample,group", ...rows.map((row) => row.split(",", 2))].join("\n");
    const shared = { samples: writeTable(scratch(), "sheet.csv", sheet), label: "group" };
    await runToEnd(store, [entryOf("ann", shared)]);
    const run = await runToEnd(store, [entryOf("bob", shared)]);
    if (version === "version 0.1.0") {
      const edit = async (key, codec, change) => store.write(key, codec, change(await store.read(key, codec)));
      const noted = (array) => ({ ...array, notes: ['In the sample sheet but not in the table: "patient-ann-1".'] });
      await edit(keys.manifest(run), manifestCodec, (manifest) => ({ ...manifest, build: undefined }));
      await edit(keys.dataset(run, 0), loadedCodec, (loaded) => ({ ...loaded, arrays: loaded.arrays.map(noted) }));
      await edit(keys.plan(run), planCodec, (plan) => ({
        ...plan,
        rows: plan.rows.map((row) => ({ ...row, array: noted(row.array) })),
      }));
    }
    await forget(store, "ann");
    expect(holders(store.location, "ann")).toEqual([]);
    expect((await exported(store, run))["summary.csv"]).toMatch(/\nbob.*done/);
  },
);

test("the commands list, ask, prune and forget on a store of version 0.1.0", async () => {
  const cwd = scratch();
  const folder = join(cwd, ".matryoshka");
  cpSync("test/upgrade/fixtures/0.1.0/store", folder, { recursive: true });
  const store = await openStore(folder);
  const [run] = await listRuns(store);
  const files = await exported(store, run);
  const { runs } = JSON.parse((await matryoshka(["runs", "--json"], { cwd })).stdout);
  expect(runs).toMatchObject([
    { run, state: "finished", done: 2, failed: 1, cpu_seconds: null, verdicts: { none: 2 } },
    { datasets: ["narrow"], bytes: expect.any(Number) },
  ]);
  expect((await prune(store, { keep: 1 })).garbage).not.toEqual([]);
  expect(await exported(store, run)).toEqual(files);

  const answering = (answer, ...args) => {
    const { child, ended } = start(args, { cwd });
    child.stdin.end(answer);
    return ended;
  };
  const before = filesIn(folder);
  expect(await answering("", "prune", "--keep", "0")).toMatchObject({
    status: 2,
    stdout: expect.stringContaining(run),
  });
  expect(filesIn(folder)).toEqual(before);
  expect(await answering("y\n", "forget", "study")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Exports on disk/),
  });
  const ofSecond = (all) => Object.entries(all).filter(([file]) => file.startsWith("arrays/second"));
  const remaining = await exported(store, run);
  expect(ofSecond(remaining)).toEqual(ofSecond(files));
  expect(Object.entries(remaining).join()).not.toContain("study.");
  expect(await store.objects.list("matrices")).toHaveLength(1);
  expect((await matryoshka(["prune", "--keep", "0", "--yes"], { cwd })).status).toBe(0);
  expect(filesIn(folder)).toEqual(["format/1"]);
});
