import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expandSources } from "../../catalog/expand-sources.ts";
import { scratch } from "../support/command.ts";

function catalog(datasets) {
  const path = join(scratch(), "catalog.json");
  writeFileSync(path, JSON.stringify({ datasets }));
  return [path];
}
const three = () => catalog(["colon.csv", { source: "liver.csv", setAside: ["9"] }, "lung.csv"]);

test("samples that a flag names leave only the dataset that is meant", async () => {
  const entries = await expandSources(three(), { setAside: ["colon:4", "18", "lung:a:b"], exclude: ["liver:4"] });
  expect(entries.map(({ setAside, exclude }) => ({ setAside, exclude }))).toEqual([
    { setAside: ["4", "18"] },
    { setAside: ["9"], exclude: ["4"] },
    { setAside: ["a:b"] },
  ]);
});

test.each(["setAside", "exclude"])("%s without a dataset is refused where there are several", async (flag) => {
  await expect(expandSources(three(), { [flag]: ["4", "18"] })).rejects.toThrow(/DATASET:4.*"colon", "liver", "lung"/);
});

test("entries of one table share the ids", async () => {
  const twice = catalog(["stage", "grade"].map((label) => ({ source: "colon.csv", name: label, label })));
  expect((await expandSources(twice, { exclude: ["4"] })).map(({ exclude }) => exclude)).toEqual([["4"], ["4"]]);
});
