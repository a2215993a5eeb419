import { gzipSync } from "node:zlib";
import { tableFromArrays, tableToIPC } from "apache-arrow";
import { compressFrameSync, decompressFrameSync } from "lz4-napi";
import { expect, test, vi } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { unpackLz4, unpackZstd } from "../../catalog/formats/unpack-buffer.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { refusal } from "./reading.ts";

vi.mock("lz4-napi", async (original) => {
  const library = await original();
  return { ...library, decompressFrameSync: vi.fn(library.decompressFrameSync) };
});

test("an LZ4 buffer that holds more than it states is refused unread", () => {
  const content = Buffer.alloc(20e6, "abc");
  for (const options of [{}, { contentChecksum: true, blockChecksums: true }]) {
    const packed = compressFrameSync(content, options);
    expect(content.equals(unpackLz4(packed, content.length))).toBe(true);
    decompressFrameSync.mockClear();
    expect(() => unpackLz4(packed, 800)).toThrow(/wrong size/);
    expect(decompressFrameSync).not.toHaveBeenCalled();
  }
});

test("a Zstandard buffer is given up at the size that it states", () => {
  // A frame of blocks that each repeat the byte 7 for 128 KiB.
  const frame = (blocks) => Buffer.from(`28b52ffd0038${"02001007".repeat(blocks - 1)}03001007`, "hex");
  expect(Buffer.alloc(2 ** 18, 7).equals(unpackZstd(frame(2), 2 ** 18))).toBe(true);
  expect(() => unpackZstd(frame(2), 2 ** 18 + 1)).toThrow(/wrong size/);
  expect(() => unpackZstd(frame(100_000), 800)).toThrow(/wrong size/);
});

/** Gzip members can be joined, so a large content takes no time to make. */
const repeat = (text, times) => Buffer.concat(Array(times).fill(gzipSync(text)));

test("past the limit on a sample sheet comes a refusal", async () => {
  const samples = repeat(`${",".repeat(999)}\n`.repeat(100), 51);
  const sheet = Buffer.concat([gzipSync("sample,class\n"), samples]);
  expect(await refusal("gene,A\ng,1\n", { samples: sheet })).toMatch(/more than 5,000,000 cells/);
});

test.each([
  ["samples", () => `samples,type,g\n${"s,x,1\n".repeat(LIMITS.samples + 1)}`, /more than 20,000 samples/],
  ["columns", () => `samples,type${",g".repeat(2 * LIMITS.genes)}\n`, /more than .* columns/],
  ["genes that a GCT promises", () => "#1.2\n1000001\t3\nName\tDescription\ta\tb\tc\n", /more than 1,000,000 genes/],
  ["values that a GCT promises", () => "#1.2\n60000\t7000\nName\tDescription\ta\n", /more than 260,000,000 values/],
  ["line length", () => repeat("x".repeat(1e6), 33), /line 1 is longer than/],
  ["lines", () => repeat("\n".repeat(1e6), 3), /more than 2,500,000 lines/],
  ["expansion", () => repeat(`${" ".repeat(1e6)}\n`, 300), /unpacks to more than 200 times/],
  ["name length", () => `samples,type,${"g".repeat(5000)}\ns,x,1\n`, /longer than 1,000 characters/],
  ["Arrow rows", () => tableToIPC(tableFromArrays({ g: new Int8Array(LIMITS.genes + 1) })), /more than 1,000,000 rows/],
  [
    "xlsx cells",
    () => writeWorkbook([Array(5000).fill(1), ...Array(2500).fill([1])]).toBuffer(),
    /more than 10,000,000 xlsx cells/,
  ],
])("past the limit on %s comes a refusal", async (_, make, message) => {
  expect(await refusal(await make())).toMatch(message);
});
