import { describe, expect, test } from "vitest";
import { circlesIn, importsIn, importsOf, upwardImports } from "./folder-imports.ts";

/** A folder imports only those before it, so no two can import each other. */
const LAYERS = `numerics methods discriminant infra catalog store tasks page steps upgrade report activities workflows
  worker library cli`.split(/\s+/);

describe("the source", () => {
  const imports = importsIn(LAYERS);

  test("imports only from lower folders", () => {
    expect(imports.length).toBeGreaterThan(1000);
    expect(upwardImports(imports, LAYERS)).toEqual([]);
  });

  test.each(["methods/", "steps/"])("has no circle of folders in %s", (parent) => {
    expect(circlesIn(imports, parent)).toEqual([]);
  });

  test("keeps the views out of the workers", () => {
    const isOfPage = (file) => /\.tsx$|^steps\/views\.ts$|^page\/|^report\/dashboard\/app\//.test(file);
    expect(imports.filter(({ from, to }) => to.endsWith(".tsx") && !isOfPage(from))).toEqual([]);
  });
});

describe("the check", () => {
  const chain = [
    ...importsOf("steps/a/one.ts", 'import type { B } from "../b/one.ts";\nimport { a } from "./two.ts";'),
    ...importsOf("steps/b/two.ts", 'export {\n  c,\n} from "../c/deep/one.ts";'),
  ];

  test("finds a circle of three folders, though no file is in one", () => {
    expect(circlesIn(chain, "steps/")).toEqual([]);
    const closing = importsOf("steps/c/two.ts", 'const a = await import("../a/two.ts");');
    expect(circlesIn([...chain, ...closing], "steps/")).toEqual([
      ["steps/a/one.ts -> steps/b/one.ts", "steps/b/two.ts -> steps/c/deep/one.ts", "steps/c/two.ts -> steps/a/two.ts"],
    ]);
  });

  test("finds an import from a higher folder, or from an unlisted one", () => {
    const stray = importsOf("store/a.ts", 'import "../steps/index.ts";\nimport { b } from "../bench/b.ts";');
    expect(upwardImports([...chain, ...stray], LAYERS)).toEqual(stray);
  });
});
