import { expect, test } from "vitest";
import { deriveClasses } from "../../catalog/pairings.ts";
import { sampleFlow } from "../../catalog/sample-flow.ts";
import { lines, read } from "./reading.ts";

test("every sample of a file is used, or left out for one reason", async () => {
  const ids = Array.from({ length: 14 }, (_, sample) => `S${sample}`);
  const table = lines([
    ["gene", ...ids],
    ...["TP53", "MYC"].map((gene) => [gene, ...ids.map((_, sample) => sample + 0.5)]),
  ]);
  const labels = ["a", "a", "a", "a", "b", "b", "b", "c", "", "a", "b", "b", "a"];
  const samples = lines([
    ["sample", "class", "site"],
    ...labels.map((label, sample) => [ids[sample], label, sample < 11 ? "liver" : "lung"]),
  ]);
  for (const where of [undefined, { site: "liver" }]) {
    const { classes, reading } = deriveClasses(await read(table, { samples, label: "class", where }), {
      exclude: ["S0"],
    });
    const { found, leftOut } = sampleFlow(reading);
    const counts = [...classes.map((own) => own.samples.length), ...leftOut.map(({ count }) => count)];
    expect([found, counts.reduce((sum, count) => sum + count)]).toEqual([14, 14]);
    expect(leftOut.length).toBeGreaterThan(3);
  }
});
