import { sum } from "d3-array";
import { InputError } from "../input-error.ts";
import { fold } from "../labels.ts";
import { checkLimit, checkShape, FEWEST_CELLS, LIMITS } from "../limits.ts";
import { transpose } from "../table/assemble-rows.ts";
import { means, nameKey } from "../table/column-names.ts";
import type { Hints } from "../table/hints.ts";
import { areCellBarcodes } from "../table/refuse-cells.ts";
import type { Table } from "../table/table.ts";
import { list, quote } from "../wording.ts";
import { type CellColumns, columnNamed, describeColumns, findCellColumns, isNone } from "./cell-columns.ts";
import { type ChosenMatrix, chooseMatrix } from "./choose-matrix.ts";
import { groupCells } from "./group-cells.ts";
import { withHdf5 } from "./open-hdf5.ts";
import { asField, type Factor, type Frame, openFrame } from "./read-frame.ts";
import { sumCells } from "./sum-cells.ts";

/** What scanpy and Seurat record of each cell. */
const OF_A_CELL = /^(leiden|louvain|seurat clusters|n ?(genes|count|feature|umi)|pct counts|percent mi?t|doublet)/;
const CELL_ID = /^cell(?![-_ .]?line)/i;
/** Few studies have so many samples, and few samples so many zeros. */
const LIKE_CELLS = { rows: 1000, zeroShare: 2 / 3 };

/** anndata's format. Its rows are samples, or else cells, which are summed. */
export function readH5ad(path: string, hints: Hints): Promise<Table> {
  return withHdf5(path, (root) => {
    const matrix = chooseMatrix(root, hints.layer);
    checkLimit(matrix.rows, LIMITS.cells, "rows");
    checkShape(0, matrix.genes);
    const obs = openFrame(root, "obs", matrix.rows);
    const genes = readGenes(openFrame(matrix.owner, "var", matrix.genes));
    const columns = obs.names.flatMap((name) => obs.column(name, LIMITS.samples) ?? []);
    const table = readCells(matrix, obs, columns, hints) ?? readSamples(matrix, obs, columns);
    const isOnly = matrix.choices.length === 1;
    const notes = isOnly ? [] : [`Of the matrices ${list(matrix.choices)}, ${quote(matrix.name)} is read (--layer).`];
    return { ...table, ...genes, notes: [...notes, ...table.notes] };
  });
}

function readGenes(frame: Frame): Pick<Table, "genes" | "symbols" | "marked"> {
  const text = (name?: string): string[] | undefined => {
    const column = name === undefined ? undefined : frame.column(name);
    return column && asField(column).values;
  };
  // CELLxGENE has its symbols under "feature_name".
  const symbols = text(frame.names.find((name) => means(name, "symbol") || name === "feature_name"));
  const kinds = text(frame.names.find((name) => name === "feature_types")) ?? [];
  const others = kinds.includes("Gene Expression")
    ? [...kinds.entries()].filter(([, kind]) => kind !== "Gene Expression")
    : [];
  const marked = new Map(others.map(([gene, kind]) => [gene, `marked as ${quote(kind)}`]));
  return { genes: frame.index(), symbols, marked };
}

function readSamples(matrix: ChosenMatrix, obs: Frame, columns: Factor[]): Omit<Table, "genes"> {
  checkShape(matrix.rows, matrix.genes);
  const rows = Array.from({ length: matrix.rows }, () => new Float64Array(matrix.genes));
  matrix.addTo(rows, (values) => {
    const huge = values.find((value) => Math.abs(value) > LIMITS.magnitude);
    if (huge) throw new InputError(`its matrix ${matrix.name} holds ${huge}, and the limit is ±${LIMITS.magnitude}.`);
  });
  return { samples: obs.index(), values: transpose(rows), fields: columns.map(asField), notes: [] };
}

/** Undefined if the rows are samples. */
function readCells(
  matrix: ChosenMatrix,
  obs: Frame,
  columns: Factor[],
  hints: Hints,
): Omit<Table, "genes"> | undefined {
  const found = findCellColumns(columns, hints);
  const rowIds = obs.index();
  const hasBarcodes = areCellBarcodes(rowIds);
  const mayBeCells =
    hasBarcodes ||
    CELL_ID.test(rowIds[0]) ||
    columns.some(({ levels }) => areCellBarcodes(levels)) ||
    looksLikeCells(matrix, obs, found);
  const ids = found.sample ?? found.donor;
  if (!ids) {
    if (!mayBeCells || (isNone(hints.patient) && !hasBarcodes)) return undefined;
    throw new InputError(
      "its rows seem to be single cells, which are not independent samples, and no column of obs is named for their " +
        `donors. Name that column with --patient${hasBarcodes ? "" : ", or give --patient none if each row is a sample"}. ` +
        describeColumns(columns),
    );
  }
  const filters = Object.entries(hints.where ?? {}).flatMap(([key, wanted]) => {
    const column = columnNamed(columns, key);
    const passes = column?.levels.map((level) => [wanted].flat().map(fold).includes(fold(level)));
    if (column && !passes?.includes(true))
      throw new InputError(`no cell has that ${quote(key)} (--where). It is one of ${list(column.levels)}.`);
    return column && passes ? { key, codes: column.codes, passes } : [];
  });
  const grouped = groupCells(ids, found, (cell) => filters.every(({ codes, passes }) => passes[codes[cell]]));
  // With about one row for each donor and type, the rows are samples or are summed already.
  const meanSize = sum(grouped.groups, ({ cells }) => cells) / grouped.groups.length;
  if (meanSize < (mayBeCells ? 2 : FEWEST_CELLS) && !hasBarcodes) return undefined;
  if (found.sample && grouped.splitBy.length > 0) {
    throw new InputError(
      `the sheet has one row for each ${quote(ids.name)}, but the cells of one differ in ` +
        `${list(grouped.splitBy.map(({ name }) => name))}. Choose with --where, or give a sheet with a row for each sample.`,
    );
  }
  if (!matrix.isCounts) {
    const lack = hints.layer === undefined ? "no matrix holds" : `${quote(matrix.name)} holds no`;
    throw new InputError(
      `its rows are single cells, which are summed by donor, but ${lack} raw counts: it has ${list(matrix.choices)}. ` +
        'Save the counts as the layer "counts", or name a matrix of counts with --layer.',
    );
  }
  const stated = { by: "the file", kind: "counts" } as const;
  return { ...sumCells(matrix, grouped, found, columns), stated, met: filters.map(({ key }) => key) };
}

function looksLikeCells({ rows, zeroShare }: ChosenMatrix, obs: Frame, { type }: CellColumns): boolean {
  if (rows >= LIKE_CELLS.rows || zeroShare > LIKE_CELLS.zeroShare) return true;
  const hasManyOfEachType = type !== undefined && rows >= FEWEST_CELLS * Math.max(FEWEST_CELLS, type.levels.length);
  return hasManyOfEachType || obs.names.some((name) => OF_A_CELL.test(nameKey(name)));
}
