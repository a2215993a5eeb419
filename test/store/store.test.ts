import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tableFromIPC } from "apache-arrow";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { rowsOf } from "../../store/codec.ts";
import { anyNumber } from "../../store/columns.ts";
import { storeError } from "../../store/errors.ts";
import { fetchFile, keepFile } from "../../store/files.ts";
import { contentId, keys } from "../../store/keys.ts";
import { withScratchLayer } from "../../store/memory-objects.ts";
import { checkFormat, openStore, prepareForWriting } from "../../store/store.ts";
import { namesCodec } from "../../store/tables/array.ts";
import { matrixCodec } from "../../store/tables/matrix.ts";
import { scratch } from "../support/command.ts";
import { s3Server } from "../support/servers.ts";

let s3 = null;
beforeAll(async () => {
  s3 = await s3Server();
  for (const [name, value] of Object.entries(s3.env)) vi.stubEnv(name, value);
});
afterAll(() => s3.stop());

let buckets = 0;
describe.each([
  ["a folder", () => openStore(join(scratch(), "store"))],
  ["S3", () => openStore(`s3://bucket-${buckets++}/some/prefix/`)],
])("a store in %s", (_, newStore) => {
  test("lists, replaces and deletes objects", async () => {
    const { objects } = await newStore();
    expect([await objects.get("a/1"), await objects.has("a/1"), await objects.list("a")]).toEqual([
      undefined,
      false,
      [],
    ]);
    for (const key of ["a/2", "a/1", "a/deeper/3", "ab/4"]) await objects.put(key, Uint8Array.of(1));
    const before = await objects.list("a");
    expect(before.map(({ key }) => key)).toEqual(["a/1", "a/2"]);
    await objects.put("a/1", Uint8Array.of(7, 8));
    await objects.delete("a/2");
    const after = await objects.list("a");
    expect(after).toHaveLength(1);
    expect(after[0].version).not.toBe(before[0].version);
    expect([...(await objects.get("a/1"))]).toEqual([7, 8]);
  });

  test("walks a tree with sizes and times, and deletes more keys than one request takes", async () => {
    const { objects } = await newStore();
    const began = Date.now() - 2000;
    for (const key of ["top", "a/b/c", "a/d & <e>", "ab/f"]) await objects.put(key, Buffer.from(key));
    const tree = await objects.walk("a");
    expect(tree.map(({ key, size }) => [key, size])).toEqual([
      ["a/b/c", 5],
      ["a/d & <e>", 9],
    ]);
    for (const { modified } of tree) expect(modified).toBeGreaterThan(began);
    await objects.deleteAll([
      ...Array.from({ length: 1100 }, (_, index) => `absent/${index}`),
      ...tree.map(({ key }) => key),
    ]);
    await objects.dropUnfinished();
    expect((await objects.walk("")).map(({ key }) => key)).toEqual(["ab/f", "top"]);
    expect((await objects.list("")).map(({ key }) => key)).toEqual(["top"]);
  });

  test("under a scratch layer is read and never written", async () => {
    const store = await newStore();
    await store.write("old.arrow", namesCodec, ["old"]);
    const layered = withScratchLayer(store);
    await layered.write("new.arrow", namesCodec, ["new"]);
    await layered.objects.delete("old.arrow");
    expect([await layered.find("old.arrow", namesCodec), await layered.find("new.arrow", namesCodec)]).toEqual([
      ["old"],
      ["new"],
    ]);
    expect((await store.objects.walk("")).map(({ key }) => key)).toEqual(["old.arrow"]);
  });

  test("keeps a matrix as an Arrow file with its format", async () => {
    const store = await newStore();
    const values = Float64Array.of(1, 2, Number.NaN, 4, -5, 6e-300);
    await store.write("m.arrow", matrixCodec, { samples: 3, values, geneIds: () => ["NA", "sha256:é"] });
    const matrix = await store.read("m.arrow", matrixCodec);
    expect([matrix.samples, matrix.values, matrix.geneIds()]).toEqual([3, values, ["NA", "sha256:é"]]);
    const table = tableFromIPC(await store.objects.get("m.arrow"));
    expect(table.schema.metadata.get("matryoshka.format")).toBe("3");
    expect([...table.get(1).values]).toEqual([4, -5, 6e-300]);
  });

  test("replaces a damaged copy of a file, and never hands one out", async () => {
    const store = await newStore();
    const [path, copy] = [join(scratch(), "table.csv"), join(scratch(), "copy")];
    writeFileSync(path, "a,b\n");
    const sha256 = await keepFile(store, path);
    await store.objects.put(keys.file(sha256), Buffer.from("a,c\n"));
    expect(await fetchFile(store, sha256, copy)).toBe(false);
    await keepFile(store, path);
    expect(await fetchFile(store, sha256, copy)).toBe(true);
    expect(readFileSync(copy, "utf8")).toBe("a,b\n");
  });

  test("is refused by name if its format is newer", async () => {
    const store = await newStore();
    await prepareForWriting(store);
    expect(await checkFormat(store)).toBe(3);
    await store.objects.put("format/4", new Uint8Array());
    await expect(prepareForWriting(store)).rejects.toThrow(/has format 4.*reads format 3/);
  });
});

test("any changed byte, any cut and any other key fail an object's hash", async () => {
  const store = await openStore(scratch());
  await store.write("names.arrow", namesCodec, ["TP53", `sha256:${"0".repeat(64)}`]);
  const bytes = await store.objects.get("names.arrow");
  const isAccepted = async (key, content) => {
    await store.objects.put(key, content);
    return store.holdsIntact(key);
  };
  expect(await isAccepted("names.arrow", bytes)).toBe(true);
  expect(await isAccepted("other.arrow", bytes)).toBe(false);
  for (let place = 0; place < bytes.length; place++) {
    expect(await isAccepted("names.arrow", bytes.with(place, bytes[place] ^ 1))).toBe(false);
    expect(await isAccepted("names.arrow", bytes.subarray(0, place))).toBe(false);
  }
  await expect(store.read("names.arrow", namesCodec)).rejects.toMatchObject({ name: "DamageError" });
});

test("nested and optional rows come back as they were written", async () => {
  const store = await openStore(scratch());
  const inner = z.object({ text: z.string(), flag: z.boolean().optional(), counts: z.array(z.int()).optional() });
  const codec = rowsOf(z.object({ value: anyNumber.optional(), one: inner.optional(), many: z.array(inner) }));
  const record = (fields, requiredKeys) => fc.record(fields, { requiredKeys, noNullPrototype: true });
  const anyInner = record(
    { text: fc.string({ unit: "grapheme" }), flag: fc.boolean(), counts: fc.array(fc.integer()) },
    ["text"],
  );
  const anyRow = record({ value: fc.double(), one: anyInner, many: fc.array(anyInner) }, ["many"]);
  const roundTrip = fc.asyncProperty(fc.array(anyRow), async (rows) => {
    await store.write("rows.arrow", codec, rows);
    expect(await store.read("rows.arrow", codec)).toEqual(rows);
  });
  await fc.assert(roundTrip, { seed: 1, numRuns: 200 });
});

test.each(["", "s3://", "S3://bucket", "http://host/bucket", "s3://key:secret@bucket"])(
  "%j is no store",
  async (location) => {
    await expect(openStore(location)).rejects.toThrow(/^--store must be a folder or s3:\/\/BUCKET\/PREFIX(?!.*secret)/);
  },
);

test("an id ignores the order of fields and those that are absent, and nothing else", () => {
  expect(contentId({ a: 1, b: { c: 2, d: 3 } })).toBe(contentId({ b: { d: 3, c: 2 }, e: undefined, a: 1 }));
  expect(contentId([1, 2])).not.toBe(contentId([2, 1]));
  expect(contentId([], Float64Array.of(1))).not.toBe(contentId([], Float64Array.of(2)));
});

test("a full disk and a wrong key are named, and the key is not", async () => {
  expect(storeError("/data", { code: "ENOSPC" }).message).toMatch(/disk of the store \/data is full/);
  vi.stubEnv("AWS_SECRET_ACCESS_KEY", "not-the-secret");
  const error = await prepareForWriting(await openStore("s3://bucket-0")).catch((thrown) => thrown);
  vi.stubEnv("AWS_SECRET_ACCESS_KEY", s3.env.AWS_SECRET_ACCESS_KEY);
  expect(error.message).toMatch(/Can't use the store s3:\/\/bucket-0: .*signature/);
  expect(`${error.stack}${error.cause}`).not.toContain("not-the-secret");
});
