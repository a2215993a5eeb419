import { describe, expect, test } from "vitest";
import { eventually, rowsOf, saveSvg, saveTable } from "../browser.ts";
import { arraysOf, CONFOUNDED, csv, LIVER, LUNG, OVERVIEW, openView, SOURCES } from "../night.ts";

describe.each(["one file", "the server"])("search, from %s", (source) => {
  async function searcher() {
    const page = await openView("", OVERVIEW, { source });
    async function search(query, says) {
      await page.getByRole("searchbox").fill(query);
      await page.getByText(says).waitFor();
      return arraysOf(page);
    }
    return { page, search };
  }

  test("an absent gene is not found, and then similar names are offered", async () => {
    const { page, search } = await searcher();
    for (const [absent, similar] of Object.entries({ CDK1: "CDK10", KRT1: "KRT19", TP53: "TP53BP1" })) {
      expect(await search(absent, `no gene of this run is called "${absent}"`)).toEqual([]);
      expect(await page.locator("p", { hasText: "Not found" }).textContent()).toMatch(
        new RegExp(`noise.* have no gene symbols.*similar names: ${similar}`),
      );
    }
    expect(await search("BRCA1", "not analysed, since --genes kept only the first 1,800 genes")).toEqual([]);
  });

  test("genes come first, under any of their names, with several terms", async () => {
    const { page, search } = await searcher();
    const measuring = ["confounded", "hepatoma", "liver", "lung"];
    expect((await search("MET", "See MET in every array")).sort()).toEqual(measuring);
    for (const [name, symbol] of Object.entries({
      erbb1: "EGFR",
      213: "ALB",
      "ENSG00000134982.17": "APC",
      p1_at: "EGR1",
      "KRT19#2": "KRT19",
    }))
      expect((await search(name, `See ${symbol} in every array`)).sort()).toEqual(measuring);
    await search("EGR1, APC", "See APC in every array");
    expect((await rowsOf(page, "Arrays"))[0]["Gene found in"]).toMatch(/^EGR1: .*APC: /s);

    const [{ gene, first_sm, first_bgs }] = csv(LIVER, "panels.csv");
    await page.getByRole("searchbox").fill(`gse1 ${gene}`);
    await eventually(() => arraysOf(page)).toEqual(["liver"]);
    const early = (set) => (Number(set) <= 10 ? set : "");
    expect(await saveTable(page, "Arrays")).toMatchObject([
      { array: LIVER, gene, gene_panel: "1", gene_sm: early(first_sm), gene_bgs: early(first_bgs) },
    ]);
    await page.getByRole("searchbox").fill("liver EGR1");
    await eventually(async () => (await arraysOf(page)).sort()).toEqual(["hepatoma", "liver"]);
  });
});

test.each(SOURCES)("a gene's view has its effect in each array, from %s", async (source) => {
  const page = await openView("gene?name=egr1", "EGR1", { source });
  await page.getByText("early growth response 1").waitFor();
  const rows = await saveTable(page, "The gene in each array");
  expect(rows.at(-1)).toMatchObject({ array: CONFOUNDED, log2_fold_change: "", panel: "" });
  for (const array of [LIVER, LUNG]) {
    const row = rows.find((row) => row.array === array);
    const expected = csv(array, "gene-evidence.csv").find(({ gene }) => gene === row.probe);
    expect([expected.symbol, row.higher_in]).toEqual(["EGR1", expected.higher_in]);
    expect(Number(row.log2_fold_change)).toBeCloseTo(Number(expected.log2_fold_change), 2);
    expect(row.panel).toBe(csv(array, "panels.csv").find(({ symbol }) => symbol === "EGR1")?.panel ?? "");
  }
  expect((await saveSvg(page, "Its effect in each array")).text).toContain("lung: metastatic vs normal");
});

test("an array's own search takes whole names, and tells a gene's probes apart", async () => {
  const page = await openView(`array/${LUNG}?gene=CDK1`, /lung/);
  await page.getByText("Not found: this array has no such gene").waitFor();
  expect(await rowsOf(page, "Gene sets")).toEqual([]);
  await page.getByRole("searchbox").fill("egr1");
  const marked = async () => [...new Set(await page.locator("#sets mark").allTextContents())].sort();
  await eventually(marked).toEqual(["EGR1 (p1_at)", "EGR1 (p2_at)"]);
});
