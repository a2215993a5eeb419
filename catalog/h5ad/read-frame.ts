import type { Field } from "../dataset.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import { cellText } from "../table/table.ts";
import { attribute, type Dataset, Group, malformed, member, readNumbers, vector } from "./open-hdf5.ts";

/** A column of a million cells has few values, so each row holds only its value's place in `levels`. "" is missing. */
export interface Factor {
  name: string;
  levels: string[];
  codes: Uint32Array;
}

/** anndata's `obs` or `var`. */
export interface Frame {
  length: number;
  names: string[];
  index(): string[];
  /** Undefined if it has more than `most` different values. */
  column(name: string, most?: number): Factor | undefined;
}

export const asField = ({ name, levels, codes }: Factor): Field => ({
  name,
  values: Array.from(codes, (code) => levels[code]),
});

export function openFrame(parent: Group, name: string, length: number): Frame {
  const frame = member(parent, name);
  if (!(frame instanceof Group)) throw malformed(name, "is missing, or from before anndata 0.7. Save the file again");
  const order = attribute(frame, "column-order");
  const names = Array.isArray(order) ? order.map(String) : [];
  checkLimit(names.length, LIMITS.fields, `columns in ${name}`);
  const index = String(attribute(frame, "_index") ?? "_index");
  return {
    length,
    names: names.filter((column) => column !== index),
    index: () => Array.from(readColumn(frame, index, length), cellText),
    column: (column, most = length) => asFactor(column, readColumn(frame, column, length), most),
  };
}

type Cells = ArrayLike<string | number> & Iterable<string | number>;

/** As anndata's "On-disk format" describes columns. A missing value is NaN or "". */
function readColumn(frame: Group, name: string, length?: number): Cells {
  // pandas allows a slash in a name, and HDF5 makes a group of it.
  const [outer, ...inner] = name.split("/");
  const column = member(frame, outer);
  if (column instanceof Group && inner.length > 0) return readColumn(column, inner.join("/"), length);
  if (column instanceof Group) {
    if (column.keys().includes("codes"))
      return decode(vector(column, "codes", length), readColumn(column, "categories"));
    const values = readPlain(vector(column, "values", length));
    const mask = readNumbers(vector(column, "mask", values.length), [0, values.length]);
    return Array.from(values, (value, row) => (mask[row] ? "" : value));
  }
  const [values, categories] = [vector(frame, name, length), member(frame, "__categories")];
  const isCoded = categories instanceof Group && categories.keys().includes(name);
  return isCoded ? decode(values, readColumn(categories, name)) : readPlain(values);
}

function decode(codes: Dataset, categories: Cells): Cells {
  return Array.from(readPlain(codes), (code) => categories[Number(code)] ?? "");
}

function readPlain(array: Dataset): Cells {
  const [length = 0] = array.shape ?? [];
  checkLimit(length, LIMITS.cells, "rows");
  if (array.dtype.toString().match(/^[SA]/)) return length > 0 ? (array.value as string[]) : [];
  const numbers = readNumbers(array, [0, length]);
  if (array.metadata.enum_type) return Array.from(numbers, (is) => (is ? "True" : "False"));
  return numbers;
}

function asFactor(name: string, cells: Cells, most: number): Factor | undefined {
  const [codeOf, byText] = [new Map<string | number, number>(), new Map<string, number>()];
  const codes = new Uint32Array(cells.length);
  for (let row = 0; row < codes.length; row++) {
    let code = codeOf.get(cells[row]);
    if (code === undefined) {
      const text = cellText(cells[row]);
      code = byText.get(text) ?? byText.size;
      if (byText.set(text, code).size > most) return undefined;
      codeOf.set(cells[row], code);
    }
    codes[row] = code;
  }
  return { name: cellText(name), levels: [...byText.keys()], codes };
}
