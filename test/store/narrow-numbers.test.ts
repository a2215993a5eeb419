import { tableFromIPC as readIndependently } from "@uwdata/flechette";
import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryStore } from "../../store/memory-objects.ts";
import { matrixCodec } from "../../store/tables/matrix.ts";

async function stored(numbers) {
  const [store, values] = [memoryStore(), Float64Array.from(numbers)];
  await store.write("m.arrow", matrixCodec, { samples: values.length, values, geneIds: () => ["gene"] });
  return { read: [...(await store.read("m.arrow", matrixCodec)).values], bytes: await store.objects.get("m.arrow") };
}

test.each([
  ["small counts", [0, 7, -32_767, Number.NaN], 2],
  ["large counts", [0, 32_768, 2 ** 31 - 1, Number.NaN], 4],
  ["decimals", [8.4274, -11.608, 3, Number.NaN], 4],
  ["single precision", [Math.fround(0.1), -0, Number.POSITIVE_INFINITY, Number.NaN], 4],
  ["decimals beside a large number", [0.00592257, 2403.16, 1, 2], 8],
  ["a count past 32 bits", [2 ** 32 + 1, 0, 1, 2], 8],
  ["full precision", [6.06730844957004, 0.1, 1, Number.NaN], 8],
])("%s take no more room than they need, in a file that any reader understands", async (_, four, width) => {
  const numbers = Array(2500).fill(four).flat();
  const { read, bytes } = await stored(numbers);
  expect(read).toEqual(numbers);
  expect(Math.floor(bytes.length / numbers.length)).toBe(width);
  const theirs = readIndependently(bytes).getChild("values").at(0);
  expect(Array.from(theirs, (value) => value ?? Number.NaN)).toEqual(numbers);
});

test("any numbers come back bit for bit", async () => {
  const written = fc
    .tuple(fc.oneof(fc.integer(), fc.integer({ min: -40_000, max: 40_000 })), fc.integer({ min: 0, max: 10 }))
    .map(([digits, decimals]) => Number(`${digits}e-${decimals}`));
  const odd = fc.constantFrom(-0, Number.NaN, 2 ** 31, -(2 ** 31), 32_768, -32_768);
  const lists = [written, fc.integer(), fc.float(), fc.double()].map((number) =>
    fc.array(fc.oneof({ arbitrary: number, weight: 9 }, odd), { minLength: 1, maxLength: 12 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.oneof(...lists), async (numbers) => {
      expect((await stored(numbers)).read).toEqual(numbers);
    }),
    { seed: 1, numRuns: 400 },
  );
});
