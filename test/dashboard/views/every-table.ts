import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import readWorkbook from "read-excel-file/node";
import { expect, test } from "vitest";
import { fromDisk, open, save } from "../browser.ts";
import { differences, readerOf } from "../compare-cells.ts";
import { FACTS, TABLES } from "../export-cells.ts";
import { array, run } from "../studies.ts";

/** In the page: unfolds everything, and gives the headline numbers, the tables and their downloads. */
async function readView() {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const folded = () => all("button").find((own) => /^(Show them anyway|More columns|Show all)$/.test(own.textContent));
  for (let button = true; button || document.querySelector(".pending"); button = folded()) {
    button?.click?.();
    await new Promise((drawn) => setTimeout(drawn, 20));
  }
  for (const details of all("details")) details.open = true;

  let blob = null;
  URL.createObjectURL = (own) => {
    blob = own;
    return "blob:";
  };
  HTMLAnchorElement.prototype.click = () => {};
  const saved = {};
  for (const button of all("button").filter(({ textContent }) => /^Download (CSV|panel.json)$/.test(textContent))) {
    button.click();
    saved[button.ariaLabel?.replace("Download CSV: ", "") ?? "panel.json"] = await blob.text();
  }
  // biome-ignore lint/performance/useDomNodeTextContent: only innerText keeps a cell's lines apart
  const text = (element) => element.innerText.replaceAll("\u00a0", " ").trim();
  const heading = (cell) => text(cell.querySelector("button") ?? cell);
  function rowsOf({ tHead, tBodies }) {
    const names = [...tHead.rows[0].cells].map(heading);
    const keys = names.map((name, index) => (names.indexOf(name) < index ? `${name} 2` : name));
    return [...tBodies[0].rows].map(({ cells }) => Object.fromEntries(keys.map((key, at) => [key, text(cells[at])])));
  }
  return {
    facts: all(".facts > div").map((fact) => ({ [heading(fact.firstChild)]: all("dd", fact).map(text).join("\n") })),
    tables: all("table").map((table) => [table.ariaLabel, rowsOf(table)]),
    saved,
  };
}

/** Each view of an export: its address, its kind, and where its files are. */
function viewsOf(out) {
  const top = readerOf(out);
  const view = (path, kind, folder = "", more = {}) => {
    const own = (file, cells) => top(join(folder, file), cells);
    return { path, kind, top, own, model: join(out, folder, "panel.json"), ...more };
  };
  const ofGroup = (step) => (row) => {
    const name = row.contrast.replace(/\W+/g, "-");
    return view(`group/${step}~${name}`, "group", `contrasts/${name}`, row);
  };
  const ofSet = (dataset, kind, set) =>
    view(`array/${array(dataset)}/${kind}/${set}`, "set", `arrays/${array(dataset)}`, {
      set: { kind, set },
      input: `../${dataset}.csv`,
    });
  return [
    view(""),
    ...top("contrasts.csv").map(ofGroup("replication")),
    ...top("pooled.csv").map(ofGroup("pooled")),
    ...top("summary.csv").map((summary) =>
      view(`array/${summary.array}`, "array", `arrays/${summary.array}`, { array: summary.array, summary }),
    ),
    ...(out === run.out ? [ofSet("north", "sm", "1"), ofSet("untidy", "bgs", "2")] : []),
    ...(out === run.others ? [ofSet("east", "sm", "2"), ofSet("cycles", "bgs", "1")] : []),
    ...(out === run.analyses ? [] : [view("gene?name=g12", undefined, "", { gene: "g12" }), view("methods")]),
  ];
}

async function sheetsOf(page) {
  const sheets = await readWorkbook((await save(page, "Download the supplementary tables")).bytes);
  return sheets.map(({ sheet, data: [headings, ...rows] }) => ({
    label: sheet.replace(/^S\d+/, "Sheet"),
    saved: rows.map((row) => Object.fromEntries(headings.map((name, at) => [name, String(row[at] ?? "")]))),
  }));
}

test("every cell of every table and download of every view is the export's cell", async () => {
  const [found, seen] = [[], new Set()];
  for (const out of [run.out, run.analyses, run.others]) {
    const page = await open(fromDisk(out));
    for (const view of viewsOf(out)) {
      await page.goto(`${fromDisk(out)}#/${view.path}`);
      await page.reload();
      await page.locator("main h1").waitFor();
      const sheets = view.path === "methods" ? await sheetsOf(page) : [];
      const { facts, tables, saved } = await page.evaluate(readView);
      const csvOf = (label) => saved[label] && Papa.parse(saved[label], { header: true, skipEmptyLines: true }).data;
      const compare = (label, table, source) =>
        found.push(...differences(table, source).map((own) => `#/${view.path}, ${label}: ${own}`));

      expect(tables.length, view.path).toBeGreaterThan(0);
      for (const fact of facts) compare("headline", { shown: [fact] }, FACTS[view.kind](view));
      for (const table of [...tables.map(([label, shown]) => ({ label, shown, saved: csvOf(label) })), ...sheets]) {
        seen.add(table.label);
        const source = table.label in TABLES ? TABLES[table.label](view) : { rows: [] };
        if (source) compare(table.label, table, source);
      }
      if (saved["panel.json"])
        expect(JSON.parse(saved["panel.json"]), view.path).toEqual(JSON.parse(readFileSync(view.model, "utf8")));
    }
  }
  expect(found).toEqual([]);
  expect([...seen].sort()).toEqual(Object.keys(TABLES).sort());
});

test.each([
  ["two rows' figures swapped", { q: ["0.2", "0.01"] }],
  ["a figure of the next column", { q: ["0.5", "0.2"] }],
  ["a figure with fewer digits", { auc: ["0.5", "0.75"] }],
  ["a figure that the export lacks", { p: ["0.01", "0.2"] }],
  ["a row twice", { gene: ["A", "A"] }],
])("the comparison finds %s", (_, changed) => {
  const rows = [
    { gene: "A", q: "0.01", auc: "0.5" },
    { gene: "B", q: "0.2", auc: "0.7549" },
  ];
  const [[column, cells]] = Object.entries(changed);
  const saved = rows.map((row, place) => ({ ...row, [column]: cells[place] }));
  expect(differences({ shown: rows, saved: rows }, { rows, key: "gene" })).toEqual([]);
  expect(differences({ saved }, { rows, key: "gene" })).not.toEqual([]);
});
