import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cellTypeNames } from "../../catalog/unique-names.ts";
import { filesIn, matryoshka, readCsv, scratch } from "../support/command.ts";
import { cellsOf, writeH5ad } from "./simulate.ts";

test("each cell type is an array of donors, predicts new donors' cells of its type, and can be forgotten", async () => {
  const cwd = scratch();
  // One seed keeps the genes' levels, so the later donors are new samples of the same study.
  const { obs, counts } = cellsOf({ donors: 28, genes: 80, effect: 1.5 });
  const write = (name, isWanted) => {
    const own = (values) => values.filter((_, cell) => isWanted(Number(obs.donor[cell].slice(1)), cell));
    const columns = Object.entries(obs).map(([key, values]) => [key, own(values)]);
    writeH5ad(join(cwd, name), Object.fromEntries(columns), own(counts));
  };
  // The first donor keeps 7 cells of the first type.
  write("blood.h5ad", (donor, cell) => donor < 20 && cell >= 5);
  write("later.h5ad", (donor) => donor >= 20);

  await matryoshka(["run", "blood.h5ad", "--steps", "chance,panels"], { cwd });
  const [raised, unchanged] = readCsv(cwd, "out/summary.csv");
  expect(raised).toMatchObject({ array: "blood-type-0.lupus_vs_normal", n1: "9", n2: "10", verdict: "signal" });
  expect(raised.notes).toContain('fewer than 10 cells of this type: "D0"');
  expect(unchanged).toMatchObject({ array: "blood-type-1.lupus_vs_normal", n1: "10", patients: "20", verdict: "none" });

  await matryoshka(["predict", "later.h5ad", "--arrays", "blood-type-0"], { cwd });
  const calls = readCsv(cwd, "predictions/predictions.csv").map(({ predicted }) => predicted);
  expect(calls).toEqual(Array.from({ length: 8 }, (_, donor) => (donor % 2 ? "normal" : "lupus")));

  expect((await matryoshka(["forget", "blood", "--yes"], { cwd })).status).toBe(0);
  const store = join(cwd, ".matryoshka");
  expect(
    filesIn(store).filter((file) => /^matrices/.test(file) || readFileSync(join(store, file)).includes("D19")),
  ).toEqual([]);
});

test("types that differ only in their signs, or past a name's length, get names of their own", () => {
  expect(cellTypeNames("pbmc", ["CD4+ T", "CD4- T"])).toEqual(["pbmc-CD4pos-T", "pbmc-CD4-T"]);
  const long = cellTypeNames(
    "pbmc",
    ["1", "2"].map((end) => `${"memory ".repeat(12)}${end}`),
  );
  expect(new Set(long.map((name) => name.slice(0, 60))).size).toBe(2);
});
