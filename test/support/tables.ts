import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "../../numerics/random.ts";

/** A synthetic table in the CuMiDa layout. Every tenth gene is higher in the tumours. */
export function syntheticCsv({ samples = 12, genes = 30, seed = 1, shift = 0.4 } = {}) {
  const random = seededRandom(seed);
  const lines = [["samples", "type", ...Array.from({ length: genes }, (_, gene) => `g${gene + 1}`)]];
  for (let sample = 0; sample < samples; sample++) {
    const isTumour = sample % 2 === 0;
    const value = (_, gene) => (8 + random.uniform() + (isTumour && gene % 10 === 0 ? shift : 0)).toFixed(6);
    lines.push([`S${sample + 1}`, isTumour ? "tumour" : "normal", ...Array.from({ length: genes }, value)]);
  }
  return `${lines.map((cells) => cells.join(",")).join("\n")}\n`;
}

export function writeTable(folder, name, content = syntheticCsv()) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
