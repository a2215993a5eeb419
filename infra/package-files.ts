import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);
/** By the package's own name, which resolves alike from the source, the build and an installed copy. */
const manifestPath = require.resolve("matryoshka/package.json");

export const VERSION: string = require(manifestPath).version;

/** A file that package.json lists under `files`. */
export function packageFile(path: string): string {
  return join(dirname(manifestPath), path);
}

/** A file that `npm run build` makes. */
export function builtFile(path: string): string {
  return packageFile(join("dist", path));
}

let build: string | undefined;

/** A hash of the source that this copy was built from. */
export function buildId(): string {
  build ??= readFileSync(builtFile("build-id"), "utf8");
  return build;
}
