import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { compileCached } from "./compile-cached.ts";
import { builtFile } from "./package-files.ts";

export type BundleName = "commands" | "thread" | "temporal";

/** A bundle is one function, which takes these in place of a module's own variables. */
export const BUNDLE_PARAMETERS = "{ require, importMeta, importModule, loadBundle }";

const loaded = new Map<BundleName, { result: unknown; keep(): void }>();

/** Runs one of the build's bundles, once. They are scripts, because Node 20 can't keep the compiled code of modules. */
export function loadBundle<Result>(name: BundleName): Result {
  if (!loaded.has(name)) {
    const path = builtFile(`bundles/${name}.js`);
    const { script, keep } = compileCached(path);
    const [require, importMeta] = [createRequire(path), { url: pathToFileURL(path).href }];
    const importModule = (id: string): Promise<unknown> => import(id);
    loaded.set(name, { result: script.runInThisContext()({ require, importMeta, importModule, loadBundle }), keep });
  }
  return loaded.get(name)?.result as Result;
}

/** For the next process. Call it once the usual work has been done. */
export function keepCompiledCode(): void {
  for (const { keep } of loaded.values()) keep();
}
