import { readdirSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { filesIn, readCsv } from "../../support/command.ts";
import { fromDisk, open } from "../browser.ts";
import { array, run } from "../studies.ts";

/** What the page works out from the export's figures, by the label of its table and the column's heading or key. */
const DERIVED = {
  "The panel's genes": /^(Fold change|AUC alone|auc_alone)$/,
  "The gene in each array": /^Fold change$/,
  // In single precision, and checked against signal.csv elsewhere.
  "The samples' scores": /^score$/i,
};
/** But not a bound, such as "< 1e-6". */
const DECIMAL = /(?<![\w.]|< )-?\d+(\.\d+(e[+-]?\d+)?|e-\d+)(?![\w.])/g;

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

/** In the page: unfolds everything, and gives the headline numbers, the tables and their downloads. */
async function readView() {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  for (const button of all("button")) if (/^(Show them anyway|More columns)$/.test(button.textContent)) button.click();
  do await new Promise((drawn) => setTimeout(drawn, 50));
  while (document.querySelector(".pending"));
  for (const details of all("details")) details.open = true;

  const blobs = [];
  URL.createObjectURL = (blob) => blobs.push(blob) && "blob:";
  HTMLAnchorElement.prototype.click = () => {};
  const buttons = all("button[aria-label^='Download CSV']");
  for (const button of buttons) button.click();
  const texts = await Promise.all(blobs.map((blob) => blob.text()));
  // biome-ignore lint/performance/useDomNodeTextContent: only innerText keeps a cell's lines apart
  const cells = (row) => all("th, td", row).map((cell) => cell.innerText.trim());
  return {
    shown: [
      ["Headline", [["fact"], ...all(".facts dd").map(({ textContent }) => [textContent])]],
      ...all("table").map((table) => [table.ariaLabel, all("tr", table).map(cells)]),
    ],
    saved: buttons.map(({ ariaLabel }, index) => [ariaLabel.replace("Download CSV: ", ""), texts[index]]),
  };
}

/** The decimal figures of a view that `numbers` lacks. */
async function strayFigures(page, numbers) {
  await page.locator("main h1").waitFor();
  const { shown, saved } = await page.evaluate(readView);
  // A download's cell that is one number has all of its digits. A contrast's files end at the eighth decimal.
  const isExact = (figure) => numbers.includes(+figure) || (figure > 0.01 && numbers.includes(+(+figure).toFixed(8)));
  const tables = [...shown, ...saved.map(([label, text]) => [label, Papa.parse(text).data, true])];
  const figures = tables.flatMap(([label, [headings, ...rows], isSaved]) =>
    rows.flatMap((row) =>
      row.flatMap((cell, column) =>
        (DERIVED[label]?.test(headings[column]) ? [] : (cell.match(DECIMAL) ?? [])).map((figure) => ({
          place: `${label}, ${headings[column]}: ${figure}`,
          isExported: isSaved && cell === figure ? isExact(figure) : roundsFrom(figure, numbers),
        })),
      ),
    ),
  );
  expect(saved.length).toBeGreaterThan(0);
  expect(figures.length).toBeGreaterThan(5);
  return figures.flatMap(({ place, isExported }) => (isExported ? [] : place));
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
