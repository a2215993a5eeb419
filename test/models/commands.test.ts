import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scores } from "../../numerics/matrix.ts";
import { exampleArray } from "../compare/example-array.ts";
import { example, matryoshka, readCsv, scratch } from "../support/command.ts";
import { countErrors } from "../support/count-errors.ts";
import { BANKNOTE_MNM, IRIS_MNM } from "./reference-mnm.ts";
import { asCsv, syntheticCars, syntheticExam } from "./synthetic-tables.ts";

function tables(...examples) {
  const folder = scratch();
  for (const name of examples) copyFileSync(example(name), join(folder, name));
  writeFileSync(join(folder, "synthetic-cars.csv"), asCsv(syntheticCars()));
  writeFileSync(join(folder, "synthetic-exam.csv"), asCsv(syntheticExam()));
  return folder;
}

const rowsOf = (rows, array) => rows.filter((row) => row.array.startsWith(array));
const flagged = (rows, column) => rows.filter((row) => row[column] === "true");

test("models proves every MNM of the small tables, and tells a wide one the limit", async () => {
  const { status, stdout, cwd } = await matryoshka(["models", tables("swiss_banknote.csv", "iris.csv", "alon.csv.gz")]);
  expect(stdout).toMatch(/Failed: alon.*2,000 variables.*10,000 models.*--max-size 1/);
  expect(status).toBe(1);
  const all = readCsv(cwd, "out/models.csv");
  expect(all.filter((row) => row.mnm !== row.mnm_lower || row.folds_proven !== "10")).toEqual([]);
  expect(rowsOf(all, "iris.versicolor").map(({ mnm }) => Number(mnm))).toEqual(IRIS_MNM);

  const banknotes = rowsOf(all, "swiss_banknote");
  expect(banknotes.map(({ mnm }) => Number(mnm))).toEqual(BANKNOTE_MNM);
  expect(flagged(banknotes, "lsd")).toHaveLength(16);
  expect(flagged(banknotes, "bgs")).toMatchObject([{ variables: "4 6", names: "Bottom; Diagonal" }]);
  expect(flagged(banknotes, "best").map(({ m2 }) => Number(m2))).toEqual([Math.min(...banknotes.map(({ m2 }) => m2))]);

  const input = exampleArray("swiss_banknote.csv", ["counterfeit", "genuine"]);
  const terms = readCsv(cwd, "out/arrays", banknotes[0].array, "model-coefficients.csv");
  for (const { variables, intercept, mnm } of banknotes) {
    const own = terms.filter((term) => term.variables === variables && term.position);
    const plane = { coefficients: own.map(({ coefficient }) => Number(coefficient)), intercept: Number(intercept) };
    const genes = own.map(({ position }) => position - 1);
    expect(countErrors(input.y, scores(input, genes, plane))).toBe(Number(mnm));
  }

  const cars = rowsOf(all, "synthetic-cars");
  expect([cars.length, flagged(cars, "lsd").length]).toEqual([63, 48]);
  expect(flagged(cars, "bgs").map(({ names }) => names)).toEqual(["Emission", "Capacity"]);
});

test("--max-size bounds the models of a table whose folds run side by side", async () => {
  const flags = "--genes 16 --max-size 2 --folds 3 --json".split(" ");
  const { status, stdout } = await matryoshka(["models", example("alon.csv.gz"), ...flags]);
  expect(status).toBe(0);
  const [{ models }] = JSON.parse(stdout).arrays;
  expect(models).toHaveLength(16 + 120);
  expect(models.at(-1)).toMatchObject({ variables: "15 16", folds_proven: 3 });
});

test("compare finds that RIP separates the synthetic exam and Fisher's LDF does not", async () => {
  const { status, stdout, cwd } = await matryoshka(["compare", tables("iris.csv")]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Hard-margin SVM +does not apply/);
  const all = readCsv(cwd, "out/compare.csv");
  const errors = (array) => Object.fromEntries(rowsOf(all, array).map(({ method, nm }) => [method, nm]));
  expect(errors("synthetic-exam").rip).toBe("0");
  expect(Number(errors("synthetic-exam").ldf)).toBeGreaterThan(0);
  expect(errors("synthetic-cars").qdf).toBe("0");
  expect(errors("iris.versicolor")).toMatchObject({ rip: "1", "hard-svm": "", logistic: "2", ldf: "3", qdf: "3" });
});

test("compare takes the sets of a split, and names one that does not exist", async () => {
  const folder = tables("alon.csv.gz");
  const { status, stdout, cwd } = await matryoshka(["compare", folder, "--sets", "SM5,bgs", "--max-sets", "6"]);
  expect(stdout).toMatch(/Failed: synthetic-exam.*There is no sm5/);
  expect(status).toBe(1);
  const rip = rowsOf(readCsv(cwd, "out/compare.csv"), "alon").filter(({ method }) => method === "rip");
  const sets = readCsv(cwd, "out/arrays", rip[0].array, "sets.csv").filter(
    (row) => row.kind === "bgs" || row.set === "5",
  );
  expect(rip).toMatchObject(sets.map(({ kind, set, size }) => ({ kind, set, size, nm: "0" })));
  // No gene can be dropped from a BGS.
  for (const { size, non_zero } of rip.slice(1)) expect(non_zero).toBe(size);
});
