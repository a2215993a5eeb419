import { expect, test } from "vitest";
import { lines, read, refusal } from "./reading.ts";

const samples = Array.from({ length: 12 }, (_, sample) => `S${sample}`);
const table = lines([
  ["gene", ...samples],
  ["TP53", ...samples.keys()],
]);
const sheet = (columns) =>
  lines([
    ["sample", "class", ...Object.keys(columns)],
    ...samples.map((id, i) => [id, "xy"[i % 2], ...Object.values(columns).map((cell) => cell(i))]),
  ]);
const half = (i) => (i < 6 ? "a" : "b");

test.each(["batch", "Plate_ID", "Scan Date", "centre", "sequencing_batch"])("%s is a batch unasked", async (name) => {
  const dataset = await read(table, { samples: sheet({ [name]: half, age: (i) => (i === 0 ? "NA" : 40 + i) }) });
  expect(dataset.batches).toEqual(samples.map((_, i) => half(i)));
  expect(dataset.traits).toEqual([{ name: "age", values: samples.map((_, i) => (i === 0 ? "" : `${40 + i}`)) }]);
  expect(dataset.reading).toContainEqual(expect.objectContaining({ role: "batch", names: [name] }));
});

test("--batch names any column, or none", async () => {
  const content = sheet({ batch: (i) => i % 3, site: half });
  expect((await read(table, { samples: content, batch: "site" })).batches.join("")).toBe("aaaaaabbbbbb");
  expect((await read(table, { samples: content, batch: "none" })).batches).toBeUndefined();
  expect(await refusal(table, { samples: content, batch: "day" })).toMatch(/nothing is named "day" \(--batch\)/);
});

test("batches are crossed while they stay large enough, and a day is one batch", async () => {
  const date = (i) => `2020-01-0${1 + (i % 2)} 10:${10 + i}:00`;
  const { batches, traits } = await read(table, {
    samples: sheet({ batch: half, scan_date: date, plate: (i) => i % 3 }),
  });
  expect([...new Set(batches)]).toEqual(["a / 2020-01-01", "a / 2020-01-02", "b / 2020-01-01", "b / 2020-01-02"]);
  expect(traits.map(({ name }) => name)).toEqual(["plate"]);
});

test("a column with one value, or with one for each sample, is no batch", async () => {
  expect((await read(table, { samples: sheet({ batch: () => 1, plate: (i) => i }) })).batches).toBeUndefined();
});
