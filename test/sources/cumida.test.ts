import { join } from "node:path";
import { expect, test } from "vitest";
import { CUMIDA_DATASETS } from "../../catalog/sources/cumida-datasets.ts";
import { csvFiles, matryoshka, readCsv } from "../support/command.ts";
import { cumidaPath, cumidaTable, curatedAnnotation, submittedAnnotation } from "./public-files.ts";
import { drop, errorPage, reset, status, webServer } from "./web-server.ts";

/** WHOLE_CUMIDA=1 runs all 73 datasets, with their real numbers of samples and the default steps. */
const isWhole = Boolean(process.env.WHOLE_CUMIDA);
const datasets = CUMIDA_DATASETS.filter(({ tissue }) => isWhole || ["Bladder", "Renal"].includes(tissue));
const call = ["run", "cumida", ...(isWhole ? [] : ["--tissue", "bladder,Renal", "--steps", "lsd,sm"])];

test("CuMiDa runs to its end on a server that keeps failing, and a second run asks for nothing", async () => {
  const troubles = [[drop, drop], [status(429, { "retry-after": "2" })], [status(503)], [errorPage], [reset]];
  const trouble = (index) => (index < troubles.length ? troubles[index] : [...troubles[index % 3]]);
  const tables = datasets.map((dataset) => [
    cumidaPath(dataset),
    cumidaTable(dataset, isWhole ? dataset.samples : undefined),
  ]);
  const server = await webServer(
    { ...Object.fromEntries(tables), ...curatedAnnotation("GPL570", "A"), ...submittedAnnotation("GPL13497", "B") },
    Object.fromEntries(datasets.map((dataset, index) => [cumidaPath(dataset), trouble(index)])),
  );

  const first = await matryoshka([...call, "--threads", "3"], { env: server.env });
  expect(first.status, first.stdout + first.stderr).toBe(0);
  const out = join(first.cwd, "out");
  const summary = readCsv(out, "summary.csv");
  expect(summary.map((row) => row.status)).toEqual(Array(isWhole ? 171 : 8).fill("done"));
  expect(Object.values(server.faults).flat()).toEqual([]);
  expect(server.mostAtOnce).toBeLessThanOrEqual(2);
  const [refused, retried] = server.to(cumidaPath(datasets[1]));
  expect(retried.time - refused.time).toBeGreaterThanOrEqual(2000);

  const rowOf = (name) => summary.find(({ dataset }) => dataset === name);
  const symbolOf = (name) => readCsv(out, "arrays", rowOf(name).array, "genes.csv")[0].symbol;
  expect(symbolOf("Bladder_GSE31189")).toMatch(/^A\d+$/);
  expect(symbolOf("Bladder_GSE40355")).toMatch(/^B\d+$/);
  expect(rowOf("Renal_GSE6344_U133B").notes).toContain("no annotation of GPL97 was found");

  const exported = csvFiles(out);
  server.requests.length = 0;
  const second = await matryoshka(call, { env: server.env, cwd: first.cwd });
  expect(second.status).toBe(0);
  // Only the platforms that gave no symbols are asked for again.
  expect(server.requests.filter(({ path }) => !/GPL(?!(570|13497)\b)\d/.test(path))).toEqual([]);
  expect(csvFiles(out)).toEqual(exported);
}, 1_800_000);
