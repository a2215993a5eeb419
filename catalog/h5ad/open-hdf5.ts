import { createWriteStream } from "node:fs";
import { mkdtemp, rm, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { Dataset, File, Group, ready } from "h5wasm/node";
import { isGzipped, readBytes } from "../formats/read-bytes.ts";
import { InputError } from "../input-error.ts";
import { checkExpansion } from "../limits.ts";
import { quote } from "../wording.ts";

export { Dataset, Group };

/** LZF, Zstandard and Blosc. */
const PLUGINS = join(dirname(createRequire(import.meta.url).resolve("h5wasm-plugins")), "plugins");
/** O_EXCL, with which the library makes a file for the text of an error. */
const ONLY_IF_NEW = 128;

const hdf5 = await ready;
hdf5.activate_throwing_error_handler();
hdf5.insert_plugin_search_path(PLUGINS, 0);

/** The file being read. HDF5 lets it keep its data in any other file on the machine, which must not be followed. */
let current = { path: "", size: 0, declared: new Map<string, number>(), total: 0 };
const { open } = hdf5.FS;
hdf5.FS.open = (path, flags, ...rest) => {
  const isOwn = resolve(path) === current.path || resolve(path).startsWith(PLUGINS) || Number(flags) & ONLY_IF_NEW;
  return open(isOwn ? path : "", flags, ...rest);
};

/** `read` is synchronous, so one file is open at a time. Any failure of the library means that the file is damaged. */
export async function withHdf5<Result>(path: string, read: (root: Group) => Result): Promise<Result> {
  if (await isGzipped(path)) {
    const folder = await mkdtemp(join(tmpdir(), "matryoshka-h5ad-"));
    try {
      await pipeline(readBytes(path), createWriteStream(join(folder, "unpacked")));
      return await withHdf5(join(folder, "unpacked"), read);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
  const { size } = await stat(path);
  current = { path: resolve(path), size, declared: new Map(), total: 0 };
  let file: File | undefined;
  try {
    file = new File(current.path, "r");
    return read(file);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError("it is cut off or damaged, or keeps its data in other files. Copy or download it again.", {
      cause: error,
    });
  } finally {
    file?.close();
  }
}

/** Links are not followed. An array is refused, before any of it is read, if the file is too small to hold it. */
export function member(group: Group, name: string): Group | Dataset | undefined {
  const found = group.keys().includes(name) ? group.get(name) : undefined;
  if (!(found instanceof Dataset)) return found instanceof Group ? found : undefined;
  const { shape, size, virtual_sources } = found.metadata;
  if (virtual_sources) throw new InputError(`${quote(found.path)} is kept in other files. Save it as one file.`);
  const bytes = (shape ?? []).reduce((product, length) => product * length, size);
  current.total += bytes - (current.declared.get(found.path) ?? 0);
  current.declared.set(found.path, bytes);
  checkExpansion(current.total, current.size);
  return found;
}

export const malformed = (path: string, fault: string): InputError =>
  new InputError(`it is not as anndata writes it: ${quote(path)} ${fault}.`);

/** A member with one dimension, of this length if that is known. */
export function vector(group: Group, name: string, length?: number): Dataset & { shape: number[] } {
  const found = member(group, name);
  const shape = found instanceof Dataset ? found.shape : undefined;
  if (shape?.length === 1 && (length ?? shape[0]) === shape[0]) return found as Dataset & { shape: number[] };
  throw malformed(`${group.path}/${name}`, found ? "has the wrong size" : "is missing");
}

export const attribute = (owner: Group | Dataset, name: string): unknown => owner.attrs[name]?.json_value;

/** Part of an array of any numeric type: from a start to an end in each dimension. */
export function readNumbers(array: Dataset, ...ranges: [number, number][]): Float64Array {
  if (ranges.some(([start, end]) => start >= end)) return new Float64Array(0);
  const values = array.slice(ranges);
  if (!ArrayBuffer.isView(values) || !array.metadata.littleEndian)
    throw malformed(array.path, "holds no plain numbers");
  if (!(values instanceof BigInt64Array || values instanceof BigUint64Array)) return new Float64Array(values);
  // Many times quicker than making a BigInt of each.
  const [halves, numbers] = [new Int32Array(values.buffer), new Float64Array(values.length)];
  for (let at = 0; at < numbers.length; at++) numbers[at] = (halves[2 * at] >>> 0) + halves[2 * at + 1] * 2 ** 32;
  return numbers;
}
