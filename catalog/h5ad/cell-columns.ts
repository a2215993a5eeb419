import { least, sum } from "d3-array";
import { InputError } from "../input-error.ts";
import { controlRank, isControlClass } from "../labeller/controls.ts";
import { kindOfKey } from "../labeller/keys.ts";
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
/** A column with more values that mentions controls lists samples or clusters. */
const MOST_ARMS = 6;

/** The columns of obs by which cells are summed. */
export interface CellColumns {
  donor?: Factor;
  /** The ids that the sample sheet lists. */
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
  const donor = known(findDonor(others, hints));
  const type = findType(others, hints);
  const sample = findSample(others, donor, hints);
  // An atlas' "class" or "subtype" is a coarser or finer cell type.
  const sortsCells = (one: Factor): boolean =>
    one === type || (type !== undefined && varies(type) && (liesWithin(one, type) || liesWithin(type, one)));
  const dividesDonors = (one: Factor): boolean => donor !== undefined && hasControlArm(one) && !liesWithin(donor, one);
  const classes = others.filter(
    (one) => varies(one) && (means(one.name, "class", "outcome") || dividesDonors(one)) && !sortsCells(one),
  );
  const tissues = classes.filter(({ name }) => nameKey(name) === "tissue");
  const isOpen = hints.label === undefined && !hints.sheetColumns;
  const rivals = classes.length > tissues.length ? classes.filter((one) => !tissues.includes(one)) : tissues;
  const label = named ?? (isOpen && rivals.length === 1 ? rivals[0] : undefined);
  const apart = [label, ...(isOpen ? rivals : []), ...tissues, columnNamed(columns, hints.batch)];
  return {
    donor,
    sample,
    type: known(type),
    label,
    apart: [...new Set(apart)].filter((column) => column !== undefined),
  };
}

/** Such as tumour and normal, or stimulated and untreated, under whatever name. */
function hasControlArm({ name, levels }: Factor): boolean {
  if (levels.length > MOST_ARMS || namesSamples(name)) return false;
  const controls = levels.filter((level) => !isNone(level) && controlRank(level) > 0);
  return controls.length > 0 && controls.length < levels.filter(Boolean).length;
}

const namesSamples = (name: string): boolean =>
  means(name, "sample", "id", "technical") || nameKey(name) === "orig ident";

/** Whether a column tells apart what was taken from a donor, rather than its cells. */
export const describesSamples = ({ name }: Factor): boolean =>
  means(name, "sample") || nameKey(name) === "orig ident" || ["time", "treatment"].includes(kindOfKey(name));

function findDonor(columns: Factor[], { patient, sheetColumns }: Hints): Factor | undefined {
  if (patient !== undefined) {
    const named = columnNamed(columns, patient);
    if (named || sheetColumns || isNone(patient)) return named;
    throw new InputError(`obs has no column ${quote(patient)} (--patient). ${describeColumns(columns)}`);
  }
  const people = columns.filter((one) => varies(one) && isNamedPatient({ name: one.name, values: one.levels }));
  // A "case" column may hold classes, and a "patient" column may have no id for the healthy.
  const named = people.filter(({ name }) => people.length === 1 || nameKey(name) !== "case");
  const lacking = named.map(cellsWithoutId);
  const found = named.filter((_, place) => lacking[place] === least(lacking));
  // A donor may have a second id for each visit.
  const widest = found.find((outer) => found.every((inner) => liesWithin(inner, outer)));
  if (widest || found.length === 0) return widest;
  throw new InputError(`the donors could be ${list(found.map(({ name }) => name))}. Choose with --patient.`);
}

function cellsWithoutId(column: Factor): number {
  const lacksId = (known(column) ?? column).levels.map((id) => id === "" || (!/\d/.test(id) && isControlClass(id)));
  return sum(column.codes, (code) => Number(lacksId[code]));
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

/** Of the columns of ids that the sheet has a row for, the donors', or else the finest. */
function findSample(columns: Factor[], donor: Factor | undefined, { sheetColumns = [] }: Hints): Factor | undefined {
  const lists = sheetColumns.filter((ids) => new Set(ids).size === ids.length);
  const isListed = ({ levels }: Factor): boolean =>
    lists.some((ids) => matchPlainly(levels, ids.slice(1)).idOf.size > levels.length / 2);
  if (donor && isListed(donor)) return donor;
  const ids = columns.filter(({ name }) => namesSamples(name));
  return ids.filter(isListed).sort((first, second) => second.levels.length - first.levels.length)[0];
}

export function describeColumns(columns: Factor[]): string {
  const described = columns.filter(varies).map(({ name, levels }) => `${quote(name)} (${levels.length} values)`);
  return described.length > 0 ? `Its columns are ${list(described, String)}.` : "It has no column that varies.";
}
