import { existsSync, readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import * as FOR_TESTS from "../../bench/programs.ts";
import { findProgram, installersOf, locateProgram, missingPrograms, TEMPORAL } from "../../infra/programs.ts";

/** Installs what the chosen test files need before any of them runs, so that no test's clock includes a download. */
export default async function setup({ vitest }) {
  await installAll(programsOf(vitest.state.getPaths()));
}

export async function installAll(programs) {
  const paths = await Promise.all(programs.map(locateProgram));
  const missing = programs.filter((_, index) => !paths[index]);
  const beyondReach = missing.filter((program) => installersOf(program).size === 0);
  if (beyondReach.length > 0) throw missingPrograms(beyondReach);
  for (const program of missing) await findProgram(program, console.log);
}

/** The programs that the files name, or the helpers that they import. Whatever runs the command needs Temporal. */
export function programsOf(testFiles) {
  const files = new Set(testFiles);
  let text = "";
  for (const file of files) {
    const source = readFileSync(file, "utf8");
    text += source;
    for (const [, imported] of source.matchAll(/(?:from|import)\s*\(?"(\.[^"]+)"/g)) {
      const path = resolve(dirname(file), imported);
      if (/^(test|bench)\/(?!programs|support\/setup)/.test(relative(".", path)) && existsSync(path)) files.add(path);
    }
  }
  const named = Object.entries(FOR_TESTS).filter(([name]) => new RegExp(`\\b${name}\\b`).test(text));
  return [...(/\bTEMPORAL\b|dist\/cli\/main/.test(text) ? [TEMPORAL] : []), ...named.map(([, program]) => program)];
}
