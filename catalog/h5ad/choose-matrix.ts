import { InputError } from "../input-error.ts";
import { nameKey } from "../table/column-names.ts";
import { list, quote } from "../wording.ts";
import { Group, member } from "./open-hdf5.ts";
import { openMatrix, type StoredMatrix } from "./open-matrix.ts";

const COUNTS_LAYER = /^((raw|umi|read|rna) ?)*(counts?|umis?|raw)( (raw|rna))?$/;
/** The logarithm of a million reads. Among many counts, some are larger. */
const LARGEST_LOG = 20;

export interface ChosenMatrix extends StoredMatrix {
  name: string;
  /** The group whose `var` names its genes. */
  owner: Group;
  /** As far as its first values show. */
  isWhole: boolean;
  /** Also true of estimated counts, which have fractions, if their layer's name or the user says what they are. */
  isCounts: boolean;
  /** The names of all of the file's matrices. */
  choices: string[];
}

/** The one that the user names; else raw counts, wherever the file keeps them; else X. */
export function chooseMatrix(root: Group, named?: string): ChosenMatrix {
  const [layers, raw] = ["layers", "raw"].map((name) => member(root, name));
  const places = new Map<string, [group: Group, member: string, owner: Group]>();
  if (root.keys().includes("X")) places.set("X", [root, "X", root]);
  if (raw instanceof Group && raw.keys().includes("X")) places.set("raw.X", [raw, "X", raw]);
  if (layers instanceof Group) for (const name of layers.keys()) places.set(name, [layers, name, root]);
  const choices = [...places.keys()];
  if (choices.length === 0 || !root.keys().includes("obs")) {
    throw new InputError(
      "it is an HDF5 file, but not an h5ad file with values. A file from 10x or in loom names no donors: read it " +
        "with scanpy, add each cell's donor to obs, and save it with write_h5ad.",
    );
  }

  function open(name: string): ChosenMatrix {
    const place = places.get(name);
    const stored = place && member(place[0], place[1]);
    if (!stored) throw new InputError(`it has no matrix ${quote(name)} (--layer). It has ${list(choices)}.`);
    const matrix = openMatrix(stored);
    const isPositive = !matrix.probe.some((value) => value < 0);
    const isWhole = isPositive && matrix.probe.every(Number.isInteger);
    // scanpy takes logarithms in place, so a layer that was not copied holds them under the name "counts".
    const mayBeEstimates = isPositive && matrix.probe.some((value) => value > LARGEST_LOG);
    const isCounts = isWhole || (mayBeEstimates && (name === named || COUNTS_LAYER.test(nameKey(name))));
    return { ...matrix, name, owner: place[2], isWhole, isCounts, choices };
  }
  if (named !== undefined) return open(named);
  const layered = choices.filter((name) => COUNTS_LAYER.test(nameKey(name)));
  const likely = [...layered, "X", "raw.X"].filter((name) => places.has(name)).map(open);
  const found = likely.find(({ isWhole }) => isWhole) ?? likely.find(({ isCounts }) => isCounts);
  return found ?? open(choices[0]);
}
