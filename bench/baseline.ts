import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { cpus } from "node:os";
import { dirname, join } from "node:path";
import { CACHE } from "../infra/cache-folder.ts";
import { installFromCondaForge } from "../infra/programs.ts";
import { hashFile } from "../store/files.ts";
import { contentId } from "../store/keys.ts";
import { type Measurement, measure } from "./measure.ts";

const SCRIPT = "bench/baseline/peer.py";
const SOLVERS = "bench/baseline/arrays.py";
const ONE_THREAD = { OPENBLAS_NUM_THREADS: "1", OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };

/** Times the same method on native HiGHS and BLAS. With `reuse`, an earlier time from this processor will do. */
export async function measureBaseline(table: string, reuse: boolean): Promise<Measurement> {
  const folder = join(CACHE, "baseline");
  const python = join(folder, "bin/python");
  if (!existsSync(python) && !(await installFromCondaForge(folder, ["python=3.12", "highspy", "scipy"]))) {
    throw new Error("The baseline's Python is installed with micromamba or conda, and neither is on PATH.");
  }
  const id = contentId([cpus()[0].model, ...(await Promise.all([SCRIPT, SOLVERS, table].map(hashFile)))]);
  const saved = join(CACHE, "baseline-times", `${id}.json`);
  if (reuse && existsSync(saved)) return JSON.parse(await readFile(saved, "utf8"));
  const measurement = await measure([python, "-B", SCRIPT, table], ONE_THREAD);
  await mkdir(dirname(saved), { recursive: true });
  await writeFile(saved, JSON.stringify(measurement));
  return measurement;
}
