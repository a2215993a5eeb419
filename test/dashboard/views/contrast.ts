import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readCsv } from "../../support/command.ts";
import { expectSame, rowsOf, save, saveSvg, saveTable } from "../browser.ts";
import { night, OVERVIEW, openView, SOURCES } from "../night.ts";

test.each(SOURCES)("a contrast leads the overview, and its view agrees with its files, from %s", async (source) => {
  const page = await openView("", OVERVIEW, { source });
  const [expected] = readCsv(night.out, "contrasts.csv");
  const genes = expected.panel.replaceAll("; ", ", ");
  expect(await page.locator("h2").first().textContent()).toBe("Across studies");
  const [row] = await rowsOf(page, "Contrasts");
  expect([row.Verdict, row["Joint panel"], row.Studies]).toEqual(["Replicates", genes, "2"]);
  expectSame(row["Error in a new study %"], expected.balanced_error);

  await page.getByRole("table", { name: "Contrasts" }).getByRole("link").first().click();
  await page.getByText(`Genes to follow up: ${genes}`).waitFor();
  expect(await saveTable(page, "Left-out studies")).toMatchObject(
    readCsv(night.out, "replication.csv").map(({ array, balanced_error, auc }) => ({
      study: array,
      balanced_error,
      auc,
    })),
  );
  const folder = join(night.out, "contrasts", "Liver");
  expect(JSON.parse((await save(page, "Download panel.json")).bytes)).toEqual(
    JSON.parse(readFileSync(join(folder, "panel.json"))),
  );
  const forest = (await saveSvg(page, "Each gene in each study")).text;
  for (const gene of expected.panel.split("; ")) expect(forest).toContain(gene);
  expect((await saveSvg(page, "ROC curve in each")).text).toMatch(/hepatoma.*liver/);
  expect((await saveSvg(page, "Each study's own panel")).text).toMatch(/Panel chosen in.*Tested in/);

  await page
    .getByRole("table", { name: "Left-out studies" })
    .getByRole("link", { name: /^liver/ })
    .click();
  await page.getByText("Across 2 studies").waitFor();
});
