import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { range } from "d3-array";
import { expect, onTestFinished, test, vi } from "vitest";
import { createRun } from "../../activities/create-run.ts";
import { writeExport } from "../../report/export/write-export.ts";
import { runReader } from "../../report/run-reader.ts";
import { hashFile } from "../../store/files.ts";
import { keys } from "../../store/keys.ts";
import { openStore, storeOn } from "../../store/store.ts";
import { MANY_DATASETS, readSettled } from "../../store/tables/settled.ts";
import { planForgetting } from "../../store/upkeep/forget.ts";
import { takeInventory } from "../../store/upkeep/inventory.ts";
import { planPruning } from "../../store/upkeep/prune.ts";
import { startPulse } from "../../tasks/pulse.ts";
import { newRunId } from "../../workflows/run-id.ts";
import { webServer } from "../sources/web-server.ts";
import { csvFiles, filesIn, scratch } from "../support/command.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";
import { carryOn, requestFor, runToEnd } from "./runs.ts";

const OPTIONS = { steps: ["sm"] };
const table = (seed) => syntheticCsv({ samples: 8, genes: 6, seed });

async function exported(store, run) {
  const out = scratch();
  await writeExport(store, await (await runReader(store, run))(), out);
  return csvFiles(out);
}

const sweep = async (planned) => (await planned).apply(() => undefined);
const reusedIn = async (store, run) => (await readSettled(store, run, ["reused"])).map(({ index }) => index);

test.each([true, false])("unchanged datasets are reused whole, and no others (uploaded: %s)", async (upload) => {
  const [store, folder] = [await openStore(scratch()), scratch()];
  const entries = range(MANY_DATASETS).map((n) => ({
    name: `t${n}`,
    source: writeTable(folder, `t${n}.csv`, table(n)),
  }));
  async function night(own = entries, options = OPTIONS, into = store) {
    const run = newRunId();
    await createRun(into, run, requestFor(own, options), upload);
    for await (const _ of carryOn(into, run));
    return run;
  }
  await night();
  const [deleted, torn] = (await readSettled(store, (await takeInventory(store)).runs[0].id)).slice(2);
  writeTable(folder, "t0.csv", table(99));
  entries[1] = { ...entries[1], exclude: ["S1"] };
  rmSync(join(store.location, deleted.records[0].record));
  writeFileSync(join(store.location, torn.loaded.objects[0]), "torn");
  const second = await night();
  expect(await reusedIn(store, second)).toEqual(range(4, MANY_DATASETS));
  const fresh = await openStore(scratch());
  const files = await exported(fresh, await night(entries, OPTIONS, fresh));
  expect(await exported(store, second)).toEqual(files);

  await sweep(planPruning(await takeInventory(store), { keep: 1 }));
  const touched = [];
  const { get, put } = store.objects;
  const watch = (use) => (key, bytes) => touched.push(key) && use(key, bytes);
  const third = await night(
    entries,
    OPTIONS,
    storeOn(store.location, { ...store.objects, get: watch(get), put: watch(put) }),
  );
  expect(await reusedIn(store, third)).toHaveLength(MANY_DATASETS);
  // The index of genes opens one array.
  expect(touched.filter((key) => !/^(runs|format|matryoshka-claim)/.test(key)).length).toBeLessThan(4);
  expect(touched.filter((key) => /outcomes|datasets/.test(key))).toEqual([]);
  await sweep(planPruning(await takeInventory(store), { keep: 1 }));
  expect(await exported(store, third)).toEqual(files);

  await sweep(planForgetting(await takeInventory(store), "t7"));
  const remaining = await exported(store, third);
  expect(remaining["summary.csv"].split("\n")).toEqual(
    files["summary.csv"].split("\n").filter((row) => !row.includes("t7")),
  );
  expect(JSON.stringify(await readSettled(store, third))).not.toContain("t7");
  for (const file of filesIn(store.location))
    expect(readFileSync(join(store.location, file)).includes("t7.")).toBe(false);
  expect(await store.objects.has(keys.copies(third, "reused"))).toBe(false);
});

/** `own` come first, among enough other datasets for a run to reuse them whole. */
async function nightsWith(...own) {
  const [store, folder] = [await openStore(scratch()), scratch()];
  const others = range(own.length, MANY_DATASETS).map((n) => ({ source: writeTable(folder, `t${n}.csv`, table(1)) }));
  const entries = [...own, ...others].map((entry, n) => ({ name: `t${n}`, ...entry }));
  async function night({ before, meanwhile, options = { steps: ["lsd"] } } = {}) {
    const run = newRunId();
    await createRun(store, run, requestFor(entries, options), true);
    await before?.(run);
    for await (const activity of carryOn(store, run)) await meanwhile?.(activity);
    const reused = await reusedIn(store, run);
    const { inputs, arrays } = await (await runReader(store, run))();
    expect(arrays.map(({ error }) => error)).toEqual(arrays.map(() => undefined));
    return { inputs, arrays, loaded: [...entries.keys()].filter((index) => !reused.includes(index)) };
  }
  return { store, night };
}

const annotation = (prefix) =>
  ["ID,Gene Symbol", ...range(6).map((gene) => `g${gene + 1},${prefix}${gene}`)].join("\n");

test("a change to any file that an entry names, or to an option, is a change", async () => {
  const folder = scratch();
  const sheet = (tumours) => ["sample,group", ...range(8).map((n) => `S${n + 1},${n < tumours ? "tumour" : "normal"}`)];
  const versions = {
    samples: [3, 4].map((tumours) => sheet(tumours).join("\n")),
    annotation: ["A", "B"].map(annotation),
    knownGenes: ["g1\n", "g2\n"],
    cohort: [table(2), table(3)],
  };
  const write = (version) =>
    Object.entries(versions).map(([field, texts]) => ({ [field]: writeTable(folder, `${field}.csv`, texts[version]) }));
  const source = writeTable(folder, "table.csv", table(1));
  const { night } = await nightsWith(...write(0).map((file) => ({ source, ...file, label: file.samples && "group" })));
  await night();
  expect((await night()).loaded).toEqual([]);
  write(1);
  expect((await night()).loaded).toEqual([0, 1, 2, 3]);
  expect((await night({ options: { steps: ["lsd"], genes: 5 } })).loaded).toEqual(range(MANY_DATASETS));
});

test("a dataset that went without its damaged annotation is loaded again", async () => {
  const folder = scratch();
  const files = {
    source: writeTable(folder, "t.csv", table(2)),
    annotation: writeTable(folder, "a.csv", annotation("A")),
  };
  const { store, night } = await nightsWith(files);
  const damage = async () => writeFileSync(join(store.location, keys.file(await hashFile(files.annotation))), "torn");
  expect((await night({ before: damage })).arrays[0].array.symbols).toBeUndefined();
  expect((await night()).arrays[0].array.symbols).toBeDefined();
});

test("a dataset that was loaded with GEO off gets its symbols once GEO is on", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const server = await webServer({ "/geo/platforms/GPLnnn/GPL1/annot/GPL1.annot.gz": gzipSync(annotation("A")) });
  const { night } = await nightsWith({ source: writeTable(scratch(), "t.csv", table(2)), platform: "GPL1" });
  vi.stubEnv("MATRYOSHKA_GEO_URL", "off");
  expect((await night()).arrays[0].array.symbols).toBeUndefined();
  vi.stubEnv("MATRYOSHKA_GEO_URL", server.env.MATRYOSHKA_GEO_URL);
  expect((await night()).arrays[0].array.symbols).toBeDefined();
});

test("a download is reused until a run refreshes it, even while the last night was still computing", async () => {
  const server = await webServer({ "/t.csv": table(2) });
  const source = `${server.url}/t.csv`;
  const { store, night } = await nightsWith({ source });
  async function refresh(activity) {
    if (activity !== "finishSubject" || server.files["/t.csv"] === table(3)) return;
    server.files["/t.csv"] = table(3);
    await runToEnd(store, [{ name: "other", source, refresh: true }], OPTIONS);
  }
  const [first, second] = [await night({ meanwhile: refresh }), await night()];
  expect(second.loaded).toEqual([0]);
  expect(second.inputs[0].sha256).not.toBe(first.inputs[0].sha256);
  expect((await night()).loaded).toEqual([]);
  expect(server.requests).toHaveLength(2);
});

test("following a run lists the store at its start, its plan and its end, and not at each poll", async () => {
  const [store, folder] = [await openStore(scratch()), scratch()];
  const run = await runToEnd(store, [{ name: "t", source: writeTable(folder, "t.csv", table(1)) }], OPTIONS);
  const [ending, outcome] = [keys.ending(run), keys.outcome(run, "t.tumour_vs_normal")];
  const held = await Promise.all([ending, outcome].map(store.objects.get));
  await store.objects.deleteAll([ending, outcome]);
  const pulse = startPulse(store);
  const activity = { subject: "t.tumour_vs_normal", step: "plan", activity: "1", attempt: 1 };
  const end = pulse.track(run, activity, () => ({ fraction: 0, step: "sm" }), vi.fn());
  await pulse.flush();
  const read = await runReader(store, run);
  expect((await read(true)).arrays[0].status).toBe("running");
  const list = vi.spyOn(store.objects, "list");
  await store.objects.put(outcome, held[1]);
  end();
  await pulse.flush();
  expect((await read(true)).arrays[0].status).toBe("done");
  expect(list).not.toHaveBeenCalled();
  await store.objects.put(ending, held[0]);
  expect((await read(true)).stage).toBe("finished");
});
