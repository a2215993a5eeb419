// A panel with its held-out error, against cv.glmnet over the same outer folds: npx tsx bench/panel-speed.ts TABLE...
// Needs a build, and R with glmnet and jsonlite. Times are CPU seconds of a first call, without reading the table.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { readDataset } from "../catalog/read-dataset.ts";
import type * as Library from "../index.ts";
import { twoClasses } from "../methods/outcomes/two-classes.ts";
import { panelFolds } from "../methods/panels/folds.ts";
import { prepareWhole } from "../methods/preparation/preparer.ts";
import { asInput } from "./synthetic-array.ts";

const { findPanel }: typeof Library = await import(new URL("../dist/index.js", import.meta.url).href);

for (const path of process.argv.slice(2)) {
  const { samples, genes, values, labels } = await readDataset({ table: { path, name: basename(path) } });
  const y = Int8Array.from(labels, (label) => (label === labels[0] ? 1 : -1));
  const array = { samples: samples.length, genes: genes.length, values, y };
  const input = asInput(array);
  const before = process.cpuUsage();
  const { panel } = await findPanel(input);
  const { user, system } = process.cpuUsage(before);
  const seconds = (user + system) / 1e6;

  const folder = mkdtempSync(join(tmpdir(), "panel-speed-"));
  const folds = panelFolds(twoClasses(y), {}, 1).flat();
  writeFileSync(join(folder, "job.json"), JSON.stringify({ y: [...y], folds }));
  writeFileSync(join(folder, "values"), prepareWhole(array, { isLevelled: false }).values);
  const output = execFileSync("Rscript", [join(import.meta.dirname, "panel-speed.R"), folder], { encoding: "utf8" });
  rmSync(folder, { recursive: true });
  const [lassoSeconds, lassoError] = output.split(" ").map(Number);
  const error = panel?.heldOut?.balancedError.value;
  console.log(
    JSON.stringify({
      table: basename(path),
      folds: folds.length,
      seconds,
      lassoSeconds,
      ratio: lassoSeconds / seconds,
      error,
      lassoError,
    }),
  );
}
