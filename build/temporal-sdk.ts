import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

/** The SDK is a bundle of its own, so that a command which needs no server does not even read it. */
export const TEMPORAL_PACKAGES = ["activity", "client", "common", "worker"].map((name) => `@temporalio/${name}`);

export const linkTemporal: Plugin = {
  name: "temporal",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^@temporalio\// }, ({ path }) =>
      TEMPORAL_PACKAGES.includes(path) ? { path, namespace: "temporal" } : undefined,
    );
    onLoad({ filter: /./, namespace: "temporal" }, ({ path }) => ({
      contents: `module.exports = loadBundle("temporal")["${path}"]();`,
    }));
  },
};

/** How some of the SDK's files find others beside them: its native module, its threads' code and some WebAssembly. */
const LOOKS_BESIDE = /\b__dirname\b|\brequire(?=\.resolve\(|\('[^']*\.node'\))/g;

/** Such a file looks from where it is installed. The worker's own dependencies may be visible only from the worker. */
export const keepInstalledPaths: Plugin = {
  name: "installed paths",
  setup({ onLoad }) {
    onLoad({ filter: /node_modules\/(@temporalio|source-map)\/.*\.js$/ }, async ({ path }) => {
      const [, name, file] = /.*node_modules\/((?:@[^/]+\/)?[^/]+)\/(.*)/.exec(path) ?? [];
      const requireAt = (place: string): string => `require("node:module").createRequire(${place})`;
      const own = requireAt("importMeta.url");
      const finder = TEMPORAL_PACKAGES.includes(name) ? own : requireAt(`${own}.resolve("@temporalio/worker")`);
      const installed = `require("node:path").join(${finder}.resolve("${name}/package.json"), "../${file}")`;
      const contents = (await readFile(path, "utf8")).replace(LOOKS_BESIDE, (found) =>
        found === "require" ? requireAt(installed) : `require("node:path").dirname(${installed})`,
      );
      return { contents };
    });
  },
};
