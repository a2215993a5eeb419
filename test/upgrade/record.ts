// Records a small store, its exports and predictions, which every later version must repeat:
// npm run record [-- MAIN.js VERSION]. Run it before each release, and leave earlier versions' folders alone.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { builtFile, VERSION } from "../../infra/package-files.ts";
import { predictionsFrom, writeNight } from "./night.ts";

const [main = builtFile("cli/main.js"), version = VERSION] = process.argv.slice(2);
const target = resolve("test/upgrade/fixtures", version);
/** The store names its sources, so they lie at a path that says nothing of this machine. */
const cwd = "/tmp/matryoshka-example";

function record(name, command) {
  spawnSync(process.execPath, [main, ...command, "--out", name], { cwd, stdio: "inherit" });
  const filter = (path) => /(\.csv|\.gmt|\/panel\.json)$/.test(path) || statSync(path).isDirectory();
  cpSync(join(cwd, name), join(target, name), { recursive: true, filter });
}

for (const folder of [target, cwd]) rmSync(folder, { recursive: true, force: true });
mkdirSync(cwd);
for (const [name, command] of Object.entries(writeNight(cwd))) record(name, command);
for (const [name, args] of Object.entries(predictionsFrom("studies")))
  record(`predictions/${name}`, ["predict", ...args]);
cpSync(join(cwd, ".matryoshka"), join(target, "store"), {
  recursive: true,
  // Rendered files belong to one build, and no later version reads them.
  filter: (path) => !/\/(workers|results\/export)$/.test(path),
});
rmSync(cwd, { recursive: true });
