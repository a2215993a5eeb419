import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";

/**
 * Node takes longer to find and link these libraries' hundreds of files than a small array takes to screen, and every
 * thread does it again. The other dependencies stay outside the bundle.
 */
const INLINED = [
  "apache-arrow",
  "cli-table3",
  "commander",
  "d3-array",
  "d3-dsv",
  "log-update",
  "lru-cache",
  "ml-matrix",
  "p-map",
  "p-retry",
  "papaparse",
  "pure-rand",
  "zod",
];

/** To import a CommonJS library, Node first scans it and all that it re-exports for names. `require` needs no scan. */
const requireCommonJs: Plugin = {
  name: "required",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(@temporalio\/|piscina$)/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "required" } : undefined,
    );
    onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
      contents: `module.exports = require("${path}");`,
    }));
  },
};

/** The command, its pool thread and the library. A lazy import stays lazy, as a chunk of its own. */
export async function buildBundle(): Promise<void> {
  const { dependencies } = JSON.parse(await readFile("package.json", "utf8"));
  const { metafile } = await build({
    entryPoints: ["cli/main.ts", "worker/thread.ts", "index.ts"],
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: Object.keys(dependencies).filter((name) => !INLINED.includes(name)),
    // The inlined CommonJS libraries call `require` for Node's own modules.
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
    plugins: [requireCommonJs],
    metafile: true,
  });
  await writeFile("dist/LICENCES.txt", await readLicences(Object.keys(metafile.inputs)));
}

/** The licences and notices of the packages that a bundle's input files belong to. */
export async function readLicences(inputs: string[]): Promise<string> {
  const folders = new Set(inputs.flatMap((input) => input.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const texts: string[] = [];
  for (const folder of folders) {
    for (const name of (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file))) {
      texts.push(
        `==== ${folder.replace(/.*node_modules\//, "")}: ${name}\n\n${await readFile(join(folder, name), "utf8")}`,
      );
    }
  }
  return texts.join("\n\n");
}
