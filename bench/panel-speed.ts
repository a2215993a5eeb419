// A panel with its held-out figure, against cv.glmnet over the same outer folds: npx tsx bench/panel-speed.ts TABLE...
// With --survival, tables have the columns `time` and `event`. Needs a build, and R with glmnet and jsonlite.
// Times are CPU seconds of a first call, without reading the table.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { readDataset } from "../catalog/read-dataset.ts";
import type * as Library from "../index.ts";
import { SURVIVAL } from "../methods/outcomes/survival/survival.ts";
import { twoClasses } from "../methods/outcomes/two-classes.ts";
import { panelFolds } from "../methods/panels/folds.ts";
import { prepareWhole } from "../methods/preparation/preparer.ts";
import { asInput } from "./synthetic-array.ts";

const { findPanel, judgeOutcome }: typeof Library = await import(new URL("../dist/index.js", import.meta.url).href);

const { values: flags, positionals } = parseArgs({
  options: { survival: { type: "boolean" } },
  allowPositionals: true,
});
const isSurvival = flags.survival;

for (const path of positionals) {
  const { samples, genes, values, labels, traits } = await readDataset(
    { table: { path, name: basename(path) } },
    isSurvival ? { label: "event", time: "time" } : {},
  );
  const times = isSurvival ? traits.find(({ name }) => name === "time")?.values.map(Number) : undefined;
  const y = Int8Array.from(labels, (label) => (label === (isSurvival ? "1" : labels[0]) ? 1 : -1));
  const array = { samples: samples.length, genes: genes.length, values, y };
  const input = asInput(array);
  const before = process.cpuUsage();
  const figure = times
    ? (await judgeOutcome({ rows: input.rows, times, events: labels })).panel?.heldOut?.concordance
    : (await findPanel(input)).panel?.heldOut?.balancedError;
  const { user, system } = process.cpuUsage(before);
  const seconds = (user + system) / 1e6;

  const folder = mkdtempSync(join(tmpdir(), "panel-speed-"));
  const outcome = times
    ? SURVIVAL.of({ labels: Array.from(y, (sign) => Number(sign < 0)), values: times })
    : twoClasses(y);
  const folds = panelFolds(outcome, {}, 1).flat();
  writeFileSync(join(folder, "job.json"), JSON.stringify({ y: [...y], times, folds }));
  writeFileSync(join(folder, "values"), prepareWhole(array, { isLevelled: false }).values);
  const output = execFileSync("Rscript", [join(import.meta.dirname, "panel-speed.R"), folder], { encoding: "utf8" });
  rmSync(folder, { recursive: true });
  const [lassoSeconds, lassoFigure] = output.split(" ").map(Number);
  console.log(
    JSON.stringify({
      table: basename(path),
      folds: folds.length,
      seconds,
      lassoSeconds,
      ratio: lassoSeconds / seconds,
      figure: figure?.value,
      lassoFigure,
    }),
  );
}
