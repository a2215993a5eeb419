import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { describe, expect, test } from "vitest";
import { expandSources } from "../../../catalog/expand-sources.ts";
import { addSettingFlags, parseSettings } from "../../../cli/flags.ts";
import { matryoshka, readCsv } from "../../support/command.ts";
import { writeTable } from "../../support/tables.ts";
import { eventually, expectSame, factOf, open, rowsOf, save, saveSvg, saveTable, shows } from "../browser.ts";
import {
  arraysOf,
  CONFOUNDED,
  csv,
  LIVER,
  LONG_ID,
  LUNG,
  MARKUP,
  NOISE,
  night,
  OVERVIEW,
  openView,
  SOURCES,
  summaryOf,
} from "../night.ts";

describe.each(SOURCES)("from %s", (source) => {
  test("an array starts with its panel, as its files have it, at any size", async () => {
    const page = await openView(`array/${LIVER}`, /liver/, { source });
    const panels = csv(LIVER, "panels.csv");
    const genesOf = (rank) => panels.filter(({ panel }) => panel === rank);
    await page.getByText(`to follow up: ${summaryOf(LIVER).panel.replaceAll("; ", ", ")}`).waitFor();
    expect(await page.locator("section.card h2").first().textContent()).toBe("Panel");
    expect(await saveTable(page, "The panel's genes")).toMatchObject(
      genesOf("1").map(({ gene, higher_in, coefficient, folds_chosen }) => ({
        gene,
        higher_in,
        coefficient,
        folds_chosen,
      })),
    );
    const [first] = await rowsOf(page, "The panel's genes");
    expect(Number.parseFloat(first["Fold change"]) / 2 ** Math.abs(panels[0].log2_fold_change)).toBeCloseTo(1, 1);
    expectSame(await factOf(page, "AUC"), summaryOf(LIVER).holdout_auc);
    expectSame(await factOf(page, "Cohort error"), summaryOf(LIVER).cohort_error);
    const model = async () => JSON.parse((await save(page, "Download panel.json")).bytes);
    expect(await model()).toEqual(JSON.parse(readFileSync(join(night.out, "arrays", LIVER, "panel.json"))));
    for (const title of ["Each gene in each class", "Error by number of genes", "ROC curve"])
      await page.getByRole("img", { name: title }).waitFor();

    await page.getByLabel("Panel size").selectOption("12");
    await page.getByText("The best panel of 12 genes").waitFor();
    const sizes = csv(LIVER, "panel-sizes.csv").slice(0, 12);
    expect((await model()).genes.map(({ gene }) => gene)).toEqual(sizes.map(({ gene }) => gene));
    await page.getByRole("link", { name: "Panel 2" }).click();
    await page.getByRole("heading", { name: "Panel 2:" }).waitFor();
    expect((await model()).genes.map(({ coefficient }) => String(coefficient))).toEqual(
      genesOf("2").map(({ coefficient }) => coefficient),
    );
  });

  test("noise shows no ranked genes until asked, and then its sets agree with the CSV", async () => {
    const page = await openView("?search=noise", OVERVIEW, { source });
    await page.getByRole("link", { name: /^noise/ }).click();
    await shows(page, /noise: tumour/);
    await page.getByText("Take no gene from this array.").waitFor();
    expect(await page.locator("main").innerText()).not.toMatch(/\bg\d+\b(?!")/);
    await page.locator("#sets").getByRole("button", { name: "Show them anyway" }).click();
    const sets = csv(NOISE, "sets.csv");
    expect((await saveTable(page, "Gene sets")).map(({ size, m2, ratiosv }) => [size, m2, ratiosv])).toEqual(
      sets.map(({ size, m2, ratio_sv }) => [size, m2, ratio_sv]),
    );

    // Far enough along to be in a later chunk.
    const late = sets.findLast(({ type }) => type === "1");
    expect(sets.indexOf(late)).toBeGreaterThan(250);
    const genes = csv(NOISE, "genes.csv").filter(({ kind, set }) => kind === late.kind && set === late.set);
    await page.getByRole("searchbox").fill(genes[0].gene);
    await page
      .getByRole("table", { name: "Gene sets" })
      .getByRole("link", { name: `BGS ${late.set}` })
      .click();
    await shows(page, `BGS ${late.set} of noise: tumour vs normal`);
    expect(await saveTable(page, "The set's genes")).toMatchObject(
      genes.map(({ gene, position, coefficient }) => ({ gene, position, coefficient })),
    );
    expectSame((await rowsOf(page, "Method1's errors"))[1]["Mean ER %"], late.m2);

    await page.getByText("Take no gene from this array.").waitFor();
    const svg = await save(page, /Save SVG: Ward/);
    expect(svg.name).toBe(`${NOISE}-bgs${late.set}-ward-pca.svg`);
    for (const text of ["tumour", "PCA loadings", genes[0].gene, "S12"])
      expect(svg.bytes.toString()).toContain(`>${text}<`);
    const png = await save(page, /Save PNG: Ward/);
    expect(png.bytes.subarray(1, 4).toString()).toBe("PNG");
    expect(png.bytes.readUInt32BE(16)).toBe(3 * Number(svg.bytes.toString().match(/<svg[^>]* width="(\d+)"/)[1]));

    await page.goBack();
    await shows(page, /noise: tumour/);
    expect(await page.getByRole("searchbox").inputValue()).toBe(genes[0].gene);
    await page.goBack();
    await eventually(() => arraysOf(page)).toEqual(["noise"]);
  });
});

test.each(["one file", "the server"])(
  "a confounded array has no panel, and shows its batches, from %s",
  async (source) => {
    const page = await openView(`array/${CONFOUNDED}`, /confounded/, { source });
    await page.getByText("Take no gene from this array.").waitFor();
    await page.getByText("There is no panel").waitFor();
    expect(await page.locator("main a[href*=gene]").count()).toBe(0);
    expect((await rowsOf(page, "Batches")).map(({ tumour, normal }) => [tumour, normal].sort())).toEqual([
      ["0", "16"],
      ["0", "16"],
    ]);
    expect((await saveSvg(page, "The whole table, by batch")).text).toMatch(/run\d.*run\d.*PC1/);
  },
);

test("an array shows what could mislead, and that samples set aside still count", async () => {
  const page = await openView(`array/${LUNG}`, /lung: metastatic\s\(15\) vs normal\s\(16\), and 1 set aside/);
  await page.getByText("still counts here: the verdict and the held-out error rest on all 32 samples").waitFor();
  expect(await rowsOf(page, "Atypical samples")).toMatchObject([
    { Sample: `${LONG_ID}2`, "Set aside": "yes, and voted metastatic" },
  ]);
  expect((await rowsOf(page, "Copies"))[0].Samples).toMatch(/_5 \(metastatic\), .*_7 \(metastatic\)/);
  expect(await rowsOf(page, "Other columns")).toMatchObject([
    { Column: "smoker", "Goes with the class": expect.stringMatching(/^yes/) },
  ]);
});

test("a set's scores are signal.csv's, and its PCA is that of the exact values", async () => {
  const page = await open(`${night.urls["one file"]}#/array/${LIVER}/sm/1`);
  await shows(page, "SM 1 of liver");
  expect((await rowsOf(page, "The set's genes"))[0]["Higher in"]).toBe("tumour");
  await page.getByText("The scores as a table").click();
  const scores = await saveTable(page, "The samples' scores");
  const onCohort = csv(LIVER, "cohort-scores.csv").filter(({ kind, set }) => kind === "sm" && set === "1");
  const expected = [...csv(LIVER, "signal.csv").map(({ SM1 }) => SM1), ...onCohort.map(({ score }) => score)];
  expect(scores.map(({ score }) => Number(score))).toEqual(expected.map((score) => expect.closeTo(Number(score), 4)));

  // Iris's leftover set is all four variables. Their first two components hold 73.9% and 13.9%, as NumPy gives them.
  await page.goto(`${night.urls["one file"]}#/array/iris.versicolor_vs_virginica/bgs/1`);
  await shows(page, "BGS leftover of iris");
  for (const axis of ["PC1 (73.9%)", "PC2 (13.9%)"]) await page.getByText(axis).waitFor();
});

test("a figure saves whole from a phone: every name in full, with its title and key", async () => {
  const page = await openView(`array/${NOISE}?signal-open=yes`, /noise/, { viewport: { width: 375, height: 700 } });
  const { svg, text } = await saveSvg(page, "Ward");
  const sms = Math.min(500, Number(summaryOf(NOISE).sms));
  const cells = Buffer.from(svg.match(/href="data:image\/png;base64,([^"]+)"/)[1], "base64");
  expect([cells.readUInt32BE(16), cells.readUInt32BE(20)]).toEqual([sms, 12]);
  expect(text).toMatch(/^Ward clustering and PCA of the signal data · noise.* tumour normal .*dashed outlines/);
  expect(new Set(text.match(/SM \d+/g)).size).toBe(sms);

  const single = csv(LUNG, "sets.csv").find(({ size }) => size === "1");
  await page.goto(`${night.urls["one file"]}#/array/${LUNG}/${single.kind}/${single.set}`);
  await shows(page, /of lung/);
  const shown = await page.locator("#clusters svg text").allTextContents();
  expect(new Set(shown.filter((name) => name.includes("…"))).size).toBe(31);
  const saved = await saveSvg(page, "Ward");
  expect(saved.text).toContain(`${LONG_ID}32`);
  expect(saved.text).not.toMatch(/PC2 \(|0\.0000/);
});

test("the copied lines, pasted under an entry of any form, set samples aside in that dataset alone", async () => {
  const page = await openView("", OVERVIEW, {
    permissions: ["clipboard-read", "clipboard-write"],
    source: "the server",
  });
  await page.getByRole("link", { name: MARKUP.dataset }).click();
  async function copy(button) {
    await page.getByRole("button", { name: button }).click();
    await page.locator(".copyable", { hasText: button }).getByText("Copied.").waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  }
  const [lines, flag] = [await copy("Copy the lines"), await copy("Copy the flag")];
  const name = JSON.stringify(MARKUP.dataset);
  const forms = [
    `  - source: markup.csv\n    name: ${name}\n    setAside: [S9]\n${lines}  - liver.csv\n`,
    `  - { source: markup.csv, name: ${name} }\n${lines}  - liver.csv\n`,
    `  - { source: markup.csv, name: ${name} }\n  - liver.csv${lines}`,
  ];
  const catalogs = forms.map((form, index) => writeTable(night.cwd, `pasted${index}.yaml`, `datasets:\n${form}`));
  const setAside = async (...given) => (await expandSources(...given)).map((entry) => entry.setAside);
  expect(await setAside([catalogs[0]], {})).toEqual([["S9", MARKUP.sample], undefined]);
  expect(await setAside([catalogs[1]], {})).toEqual([[MARKUP.sample], undefined]);
  for (const indent of ["", "    ", " "]) {
    const text = `datasets:\n${indent}- source: markup.csv\n${indent}  name: ${name}\n${lines}${indent}- liver.csv\n`;
    expect(await setAside([writeTable(night.cwd, "indented.yaml", text)], {})).toEqual([[MARKUP.sample], undefined]);
  }
  const stray = writeTable(night.cwd, "stray.yaml", `datasets:\n  - liver.csv\n${lines}`);
  await expect(setAside([stray], {})).rejects.toThrow(/no such dataset\. It has "liver"/);
  const typed = execFileSync("sh", ["-c", `set -- ${flag}; printf %s "$2"`], { encoding: "utf8" });
  expect(
    await setAside(
      [catalogs[0]],
      parseSettings(addSettingFlags(new Command()).parse(["--set-aside", typed], { from: "user" }).opts()),
    ),
  ).toEqual([[MARKUP.sample], undefined]);

  const { status, stderr, cwd } = await matryoshka(["run", catalogs[2], "--steps", "sm", "--max-sets", "1"]);
  expect(status, stderr).toBe(0);
  expect(readCsv(cwd, "out/summary.csv").map(({ set_aside }) => set_aside)).toEqual(["1", ""]);
});
