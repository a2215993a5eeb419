import { writeFileSync } from "node:fs";
import { File, ready } from "h5wasm";
import { seededRandom } from "../../numerics/random.ts";

// This build of the library keeps its files in memory, and shares nothing with the reader's.
const { FS } = await ready;

/** Cells of donors who differ in every gene. `effect` raises the first ten genes of the first type in the cases. */
export function cellsOf({ donors = 8, types = 2, cells = 12, genes = 6, effect = 0, seed = 1 } = {}) {
  const random = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(2 * Math.PI * random.uniform());
  const wait = () => -Math.log(1 - random.uniform());
  function poisson(mean) {
    let count = 0;
    for (let time = wait(); time < mean; time += wait()) count++;
    return count;
  }
  const levels = Array.from({ length: genes }, normal);
  const [obs, counts] = [{ donor: [], cell_type: [], condition: [] }, []];
  for (let donor = 0; donor < donors; donor++) {
    const own = levels.map((level) => level + 0.4 * normal());
    for (let cell = 0; cell < types * cells; cell++) {
      const [type, isCase] = [Math.floor(cell / cells), donor % 2 === 0];
      obs.donor.push(`D${donor}`);
      obs.cell_type.push(`type ${type}`);
      obs.condition.push(isCase ? "lupus" : "normal");
      counts.push(
        own.map((level, gene) => poisson(Math.exp(level + (isCase && type === 0 && gene < 10 ? effect : 0)))),
      );
    }
  }
  return { obs, counts };
}

export function withH5ad(path, obs, genes, addMatrix) {
  const root = new File("written", "w");
  const frames = { obs, var: {} };
  for (const [name, columns] of Object.entries(frames)) {
    const frame = root.create_group(name);
    const length = name === "var" ? genes : Object.values(obs)[0].length;
    frame.create_attribute("_index", "_index");
    frame.create_dataset({ name: "_index", data: Array.from({ length }, (_, row) => `${name[0]}${row}`) });
    if (name === "obs") frame.create_attribute("column-order", Object.keys(columns));
    for (const [name, data] of Object.entries(columns)) frame.create_dataset({ name, data });
  }
  addMatrix(root);
  root.close();
  writeFileSync(path, FS.readFile("written"));
}

export function writeH5ad(path, obs, counts) {
  const shape = [counts.length, counts[0].length];
  withH5ad(path, obs, shape[1], (root) =>
    root.create_dataset({ name: "X", data: Float32Array.from(counts.flat()), shape }),
  );
}
