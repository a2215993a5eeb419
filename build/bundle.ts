import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { BUNDLE_PARAMETERS, type BundleName } from "../infra/load-bundle.ts";
import { readLicences } from "./licences.ts";
import { linkOutside, OUTSIDE } from "./link-outside.ts";
import { keepInstalledPaths, linkTemporal, TEMPORAL_PACKAGES } from "./temporal-sdk.ts";

const FOR_NODE = { bundle: true, platform: "node", target: "node20", metafile: true } as const;

/** zod's messages in some sixty other languages would be a tenth of each bundle. */
const englishOnly: Plugin = {
  name: "English only",
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

/** Its module is meant for browsers, and takes several times as long to decode its WebAssembly. */
const cephesForNode = { cephes: createRequire(import.meta.url).resolve("cephes") };

/** The command, its pool thread and the library. */
export async function buildBundle(): Promise<void> {
  const loaders = TEMPORAL_PACKAGES.map((name) => `"${name}": () => require("${name}")`);
  const inputs = await Promise.all([
    buildModules(["cli/main.ts", "worker/launch-thread.ts"]),
    buildModules(["index.ts"]),
    buildScript("commands", 'import * as all from "./cli/commands/index.ts"; result = all;'),
    buildScript("thread", 'import * as all from "./worker/thread.ts"; result = all;'),
    buildScript("temporal", `result = { ${loaders} };`, {
      format: "iife",
      banner: { js: `(function (${BUNDLE_PARAMETERS}) { let result;` },
      plugins: [keepInstalledPaths],
      // Only the build bundles workflows.
      external: ["./bundler.js", "./workflow/bundler.js"],
    }),
  ]);
  await writeFile("dist/LICENCES.txt", await readLicences(inputs.flat()));
}

/** A lazy import stays lazy, as a chunk of its own. */
async function buildModules(entryPoints: string[]): Promise<string[]> {
  const { metafile } = await build({
    entryPoints,
    outbase: ".",
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    splitting: true,
    format: "esm",
    external: OUTSIDE,
    // The inlined CommonJS libraries call `require` for Node's own modules.
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
    ...FOR_NODE,
  });
  return Object.keys(metafile.inputs);
}

/** One function for `loadBundle`, which returns `result`. A file that is imported lazily still runs only then. */
async function buildScript(name: BundleName, contents: string, options: BuildOptions = {}): Promise<string[]> {
  const { metafile } = await build({
    stdin: { contents, resolveDir: "." },
    outfile: `dist/bundles/${name}.js`,
    // With no import or export left, a module is the body of an async function.
    format: "esm",
    banner: { js: `"use strict"; (async function (${BUNDLE_PARAMETERS}) { let result;` },
    footer: { js: "return result; })" },
    define: { "import.meta": "importMeta" },
    legalComments: "none",
    alias: cephesForNode,
    plugins: [linkTemporal, linkOutside, englishOnly],
    ...options,
    ...FOR_NODE,
  });
  return Object.keys(metafile.inputs);
}
