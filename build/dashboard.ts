import { appendFile } from "node:fs/promises";
import { build } from "esbuild";
import { readLicences } from "./licences.ts";

/** Bundles the page's script and style, which every export and the server then put into index.html. */
export async function buildDashboard(): Promise<void> {
  const { metafile } = await build({
    entryPoints: { app: "report/dashboard/app/main.tsx" },
    outdir: "dist/dashboard",
    tsconfig: "report/dashboard/app/tsconfig.json",
    bundle: true,
    minify: true,
    target: "es2023",
    supported: { nesting: false },
    legalComments: "none",
    metafile: true,
  });
  // The page is passed on by itself, so it carries the licences of the libraries inside it.
  const inputs = Object.entries(metafile.outputs["dist/dashboard/app.js"].inputs);
  const licences = await readLicences(inputs.filter(([, input]) => input.bytesInOutput > 0).map(([path]) => path));
  // A browser drops carriage returns before it checks the script's hash.
  await appendFile("dist/dashboard/app.js", `/*\n${licences.replace(/\r|\*\//g, "")}*/\n`);
}
