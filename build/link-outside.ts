import { isBuiltin } from "node:module";
import type { Plugin } from "esbuild";

/**
 * Node takes longer to find and link a library's files than a small array takes to screen, and every thread does it
 * again. So only these stay outside the bundles: they have files of their own to load, or are large and seldom needed.
 */
export const OUTSIDE = [
  "@aws-sdk/client-s3",
  "@smithy/core",
  "@temporalio/testing",
  // The program and its commands are bundled apart, and must share its classes.
  "commander",
  "h5wasm",
  "highs",
  "https-proxy-agent",
  "lz4-napi",
  "pino",
  "piscina",
  "proper-lockfile",
  "read-excel-file",
  "undici",
  "yaml",
  "yauzl",
];
/** It has no CommonJS build. */
const ONLY_IMPORTED = "h5wasm/node";

/** A script has no import statements, so it gets these libraries and Node's own modules by calls. */
export const linkOutside: Plugin = {
  name: "outside",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^./]/ }, ({ path, kind }) => {
      if (!isBuiltin(path) && !OUTSIDE.some((name) => `${path}/`.startsWith(`${name}/`))) return undefined;
      return kind === "require-call" ? { path, external: true } : { path, namespace: "outside" };
    });
    onLoad({ filter: /./, namespace: "outside" }, async ({ path }) => {
      if (path !== ONLY_IMPORTED) return { contents: `module.exports = require("${path}");` };
      const names = Object.keys(await import(path)).filter((name) => name !== "default");
      return { contents: `export const { ${names} } = await importModule("${path}");` };
    });
  },
};
