import { mkdirSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const SOURCE = "numerics/assembly/loops.ts";
const FLAGS = ["-O3", "--enable", "simd", "--runtime", "stub", "--importMemory"];

/** Compiles the SIMD loops into a TypeScript module, so that they travel with any bundle. */
export async function buildSimd(): Promise<void> {
  let binary: Uint8Array | string = "";
  const { error, stderr } = await asc.main([SOURCE, "--outFile", "loops.wasm", ...FLAGS], {
    writeFile(_name, contents) {
      binary = contents;
    },
  });
  if (error) throw new Error(stderr.toString(), { cause: error });
  mkdirSync("numerics/generated", { recursive: true });
  writeFileSync(
    "numerics/generated/loops.ts",
    `export const LOOPS_BASE64: string = "${Buffer.from(binary).toString("base64")}";\n`,
  );
}
