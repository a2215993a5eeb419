import { readdirSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { filesIn, readCsv } from "../../support/command.ts";
import { fromDisk, open, rowsOf, save } from "../browser.ts";
import { array, run } from "../studies.ts";

/** What the page works out from the export's figures, by the label of its table and the column's heading or key. */
const DERIVED = {
  "The panel's genes": /^(Fold change|AUC alone|auc_alone)$/,
  "The gene in each array": /^Fold change$/,
  // In single precision, and checked against signal.csv elsewhere.
  "The samples' scores": /^score$/i,
};
const DECIMAL = /(?<![\w.])-?\d+(\.\d+(e[+-]?\d+)?|e-\d+)(?![\w.])/g;

/** Every number in the files at the top of the export, and in `folders`. */
function exported(folders) {
  const top = readdirSync(run.out);
  const inside = folders.flatMap((folder) => filesIn(join(run.out, folder)).map((file) => join(folder, file)));
  const rows = [...top, ...inside].filter((file) => file.endsWith(".csv")).flatMap((file) => readCsv(run.out, file));
  const isOwn = (row) =>
    !row.array || folders.some((own) => !own.startsWith("arrays/") || own === `arrays/${row.array}`);
  const cells = rows.filter(isOwn).flatMap(Object.values);
  return [...new Set(cells.flatMap((cell) => [Number(cell), ...(cell.match(DECIMAL) ?? []).map(Number)]))];
}

function roundsFrom(shown, numbers) {
  const [digits, exponent = 0] = shown.split("e");
  const lastDigit = 10 ** (exponent - (digits.split(".")[1]?.length ?? 0));
  return numbers.some((number) => Math.abs(Number(shown) - number) <= 0.500001 * lastDigit);
}

/** The decimal figures of a view's tables, headline numbers and downloads that `numbers` lacks. */
async function strayFigures(page, numbers) {
  await page.locator("main h1").waitFor();
  await page.locator(".pending").first().waitFor({ state: "detached" });
  const closed = page.getByRole("button", { name: /^(Show them anyway|More columns|Show all)$/ });
  while ((await closed.count()) > 0) await closed.first().dispatchEvent("click");
  await page.locator("details").evaluateAll((all) => all.map((own) => own.toggleAttribute("open", true)));

  const [strays, seen] = [new Set(), new Set()];
  function check(where, rows, isExported) {
    for (const [column, cell] of rows.flatMap(Object.entries)) {
      for (const figure of DERIVED[where]?.test(column) ? [] : (cell.match(DECIMAL) ?? [])) {
        seen.add(figure);
        if (!isExported(figure)) strays.add(`${where}, ${column}: ${figure}`);
      }
    }
  }
  const shown = (figure) => roundsFrom(figure, numbers);
  const facts = await page.locator(".facts dd").allTextContents();
  check(
    "Headline",
    facts.map((fact) => ({ fact })),
    shown,
  );
  for (const label of await page.locator("table").evaluateAll((all) => all.map((own) => own.ariaLabel))) {
    check(label, await rowsOf(page, label), shown);
    const button = `Download CSV: ${label}`;
    if ((await page.getByRole("button", { name: button, exact: true }).count()) === 0) continue;
    const { bytes } = await save(page, new RegExp(`^${button}$`));
    const { data } = Papa.parse(bytes.toString(), { header: true, skipEmptyLines: true });
    // A cell that holds one number holds all of its digits. A contrast's files end at the eighth decimal.
    const isExact = (figure) => numbers.includes(+figure) || (figure > 0.01 && numbers.includes(+(+figure).toFixed(8)));
    const parts = (isNumber) =>
      data.map((row) =>
        Object.fromEntries(Object.entries(row).filter(([, cell]) => Number.isNaN(Number(cell)) !== isNumber)),
      );
    check(label, parts(true), isExact);
    check(label, parts(false), shown);
  }
  expect(seen.size).toBeGreaterThan(1);
  return [...strays];
}

test("every figure in every table and download of every view is one of the export's", async () => {
  const arrays = readCsv(run.out, "summary.csv").map((row) => row.array);
  const all = arrays.map((name) => `arrays/${name}`);
  const views = {
    "": ["contrasts"],
    "gene?name=AMACR": all,
    "group/replication~Prostate": ["contrasts"],
    [`array/${array("north")}/sm/1`]: [`arrays/${array("north")}`],
    ...Object.fromEntries(
      arrays.filter((name) => !/^(south|chosen|noise)/.test(name)).map((name) => [`array/${name}`, [`arrays/${name}`]]),
    ),
  };
  const strays = [];
  for (const [path, folders] of Object.entries(views)) {
    const page = await open(`${fromDisk(run.out)}#/${path}`);
    strays.push(...(await strayFigures(page, exported(folders))).map((stray) => `#/${path}: ${stray}`));
  }
  expect(strays).toEqual([]);
});
