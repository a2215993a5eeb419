import { InputError } from "../input-error.ts";
import { fold } from "../labels.ts";
import { means, nameKey } from "../table/column-names.ts";
import { isNamedPatient } from "../table/find-patients.ts";
import type { Hints } from "../table/hints.ts";
import { matchPlainly } from "../table/match-ids.ts";
import { fieldLabels } from "../table/missing-labels.ts";
import { list, quote } from "../wording.ts";
import type { Factor } from "./read-frame.ts";

const CELL_TYPE = /\bcell ?(types?|class|labels?|identity)\b|^(annotations?|majority voting)$/;
/** What demultiplexing writes where a droplet is nobody's. */
const NOBODY = /^(doublets?|multiplets?|unassigned|ambiguous|negative)$/i;

/** The columns of obs by which cells are summed. */
export interface CellColumns {
  donor?: Factor;
  /** The ids of the sample sheet, if they are not the donors'. */
  sample?: Factor;
  type?: Factor;
  label?: Factor;
  /** A donor's cells that differ in one of these are different samples. */
  apart: Factor[];
}

export const isNone = (name?: string): boolean => name !== undefined && fold(name) === "none";

export const columnNamed = (columns: Factor[], name?: string): Factor | undefined =>
  columns.find((column) => column.name === name) ??
  columns.find((column) => name !== undefined && nameKey(column.name) === nameKey(name));

const varies = ({ levels }: Factor): boolean => levels.filter(Boolean).length > 1;

/** Each value of `inner` stands with one value of `outer`. */
function liesWithin(inner: Factor, outer: Factor): boolean {
  const seen: number[] = [];
  return inner.codes.every((code, row) => {
    seen[code] ??= outer.codes[row];
    return seen[code] === outer.codes[row];
  });
}

/** Where nothing is known, the value becomes "". */
function known(column: Factor | undefined): Factor | undefined {
  const levels = column && fieldLabels({ name: column.name, values: column.levels });
  return levels && { ...column, levels: levels.map((level) => (NOBODY.test(level) ? "" : level)) };
}

export function findCellColumns(columns: Factor[], hints: Hints): CellColumns {
  const named = columnNamed(columns, hints.label);
  const others = columns.filter((column) => column !== named);
  const donor = findDonor(others, hints);
  const type = findType(others, hints);
  const sample = findSample(others, donor, hints);
  const classes = others.filter((one) => one !== type && varies(one) && means(one.name, "class", "outcome"));
  const tissues = classes.filter(({ name }) => nameKey(name) === "tissue");
  const isOpen = hints.label === undefined && !hints.sheetColumns;
  const rivals = classes.length > tissues.length ? classes.filter((one) => !tissues.includes(one)) : tissues;
  const label = named ?? (isOpen && rivals.length === 1 ? rivals[0] : undefined);
  const apart = [label, ...(isOpen ? rivals : []), ...tissues, columnNamed(columns, hints.batch)];
  return {
    donor: known(donor),
    sample,
    type: known(type),
    label,
    apart: [...new Set(apart)].filter((column) => column !== undefined),
  };
}

function findDonor(columns: Factor[], { patient, sheetColumns }: Hints): Factor | undefined {
  if (patient !== undefined) {
    const named = columnNamed(columns, patient);
    if (named || sheetColumns || isNone(patient)) return named;
    throw new InputError(`obs has no column ${quote(patient)} (--patient). ${describeColumns(columns)}`);
  }
  const found = columns.filter(({ name, levels }) => isNamedPatient({ name, values: levels }));
  // A donor may have a second id for each visit.
  const widest = found.find((outer) => found.every((inner) => liesWithin(inner, outer)));
  if (widest || found.length === 0) return widest;
  throw new InputError(`the donors could be ${list(found.map(({ name }) => name))}. Choose with --patient.`);
}

function findType(columns: Factor[], { cellType }: Hints): Factor | undefined {
  if (cellType !== undefined) {
    const named = columnNamed(columns, cellType);
    if (named || isNone(cellType)) return named;
    throw new InputError(`obs has no column ${quote(cellType)} (--cell-type). ${describeColumns(columns)}`);
  }
  const found = columns.filter(({ name }) => CELL_TYPE.test(nameKey(name)) && !/score|conf|prob/.test(nameKey(name)));
  const plain = found.find(({ name }) => /^cell ?types?$/.test(nameKey(name)));
  if (plain || found.every((one) => liesWithin(one, found[0]) && liesWithin(found[0], one))) return plain ?? found[0];
  throw new InputError(`the cell types could be ${list(found.map(({ name }) => name))}. Choose with --cell-type.`);
}

/** Of the columns of ids that the sheet has a row for, the finest. */
function findSample(columns: Factor[], donor: Factor | undefined, { sheetColumns = [] }: Hints): Factor | undefined {
  const lists = sheetColumns.filter((ids) => new Set(ids).size === ids.length);
  const isListed = ({ levels }: Factor): boolean =>
    lists.some((ids) => matchPlainly(levels, ids.slice(1)).idOf.size > levels.length / 2);
  if (donor && isListed(donor)) return undefined;
  const ids = columns.filter(({ name }) => means(name, "sample", "id", "technical") || nameKey(name) === "orig ident");
  return ids.filter(isListed).sort((first, second) => second.levels.length - first.levels.length)[0];
}

export function describeColumns(columns: Factor[]): string {
  const described = columns.filter(varies).map(({ name, levels }) => `${quote(name)} (${levels.length} values)`);
  return described.length > 0 ? `Its columns are ${list(described, String)}.` : "It has no column that varies.";
}
