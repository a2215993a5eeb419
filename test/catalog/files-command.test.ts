import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { csvFiles, matryoshka, readCsv, scratch } from "../support/command.ts";
import { fixture } from "./reading.ts";

test("forms, missing values and awkward names reach the export", async () => {
  const cwd = scratch();
  const clean = readFileSync(fixture("clean.csv").path, "utf8");
  writeFileSync(join(cwd, "gap.csv"), clean.replace("5.125", "NA"));
  writeFileSync(join(cwd, "gaps.csv"), clean.replace("5.125,-3,0.00001", ",,"));
  writeFileSync(join(cwd, "names.csv"), clean.replaceAll("tumor", "=../../x").replace("TP53", "@SUM(A1)"));
  const forms = ["gct.gct", "pandas.xlsx", "r-lz4-factor.feather"].map((name) => fixture(`forms/${name}`).path);
  const imputed = { source: "gaps.csv", name: "imputed", impute: "median" };
  const datasets = [fixture("clean.csv").path, ...forms, "gap.csv", "gaps.csv", imputed, "names.csv"];
  writeFileSync(join(cwd, "catalog.json"), JSON.stringify({ datasets }));

  const { status } = await matryoshka(["run", "catalog.json", "--steps", "lsd,sm", "--threads", "1"], { cwd });
  expect(status).toBe(0);
  const summary = Object.fromEntries(readCsv(cwd, "out", "summary.csv").map((row) => [row.dataset, row]));
  const files = (dataset) => csvFiles(join(cwd, "out", "arrays", summary[dataset].array));
  for (const form of ["gct", "pandas", "r-lz4-factor"]) expect(files(form)).toEqual(files("clean"));
  expect(readCsv(cwd, "out", "reading.csv").filter(({ dataset }) => dataset === "clean")).toMatchObject([
    { role: "sample ids", names: "samples" },
    { role: "class", names: "type" },
    { role: "genes", count: "4", names: "NA; TP53", why: "in columns" },
    { role: "samples", count: "7" },
    { role: "values", names: "other" },
    { role: "levelled on", names: "none" },
  ]);
  expect(summary.gap).toMatchObject({ status: "done", genes: "4", genes_missing: "1" });
  expect(summary.gaps.notes).toMatch(/3 of 4 genes.*median.*"NA" \(3\).*--exclude/);
  expect(files("gaps")["genes.csv"]).toBe(files("imputed")["genes.csv"]);
  expect(summary.imputed).toMatchObject({ status: "done", genes_missing: "0" });
  expect(summary.names).toMatchObject({ array: "names.x_vs_normal", class1: "'=../../x" });
  expect(files("names")["genes.csv"]).toContain("'@SUM(A1)");
});
