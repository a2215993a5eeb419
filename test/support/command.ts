import { spawn } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import Papa from "papaparse";
import { afterAll } from "vitest";

const MAIN = resolve("dist/cli/main.js");
const OUTSIDE_SETTINGS = /^(TEMPORAL_|AWS_|NCBI_|MATRYOSHKA_(STORE|\w+_URLS?)$|(HTTPS?|ALL|NO)_PROXY$)/i;

const NO_OUTSIDE_HOSTS = { AWS_EC2_METADATA_DISABLED: "true", MATRYOSHKA_CUMIDA_URL: "off", MATRYOSHKA_GEO_URL: "off" };

export const example = (name) => resolve("examples", name);

const folders = [];
const children = new Set();
afterAll(() => {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

/** An empty folder, removed after the file's tests. */
export function scratch() {
  folders.push(mkdtempSync(join(tmpdir(), "matryoshka-test-")));
  return folders.at(-1);
}

/** Starts the built command. `output` grows as it runs, and `ended` gives its status too. */
export function start(args, { cwd = scratch(), env = {}, stderr = "pipe" } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !OUTSIDE_SETTINGS.test(name));
  const child = spawn(process.execPath, [MAIN, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...NO_OUTSIDE_HOSTS, ...env },
    stdio: ["pipe", "pipe", stderr],
  });
  children.add(child);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name]?.setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const ended = new Promise((done) => child.on("close", (status) => done({ status, ...output, cwd })));
  return { child, output, ended, cwd };
}

/** Runs the built command to its end. The store and the export default to `cwd/.matryoshka` and `cwd/out`. */
export const matryoshka = (args, settings) => start(args, settings).ended;

export const readCsv = (...path) =>
  Papa.parse(readFileSync(join(...path), "utf8"), { header: true, skipEmptyLines: true }).data;

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map((file) => join(file.parentPath, file.name).slice(folder.length + 1))
    .sort();

/** Every CSV file of an export, by its path. */
export const csvFiles = (folder) =>
  Object.fromEntries(
    filesIn(folder)
      .filter((file) => file.endsWith(".csv"))
      .map((file) => [file, readFileSync(join(folder, file), "utf8")]),
  );
