import { isFactKey, means, nameKey } from "./column-names.ts";
import { isMissing, isNumberLike } from "./number-reader.ts";
import { type Cell, cellText, type Field, type Header, type Row } from "./table.ts";

const PORTAL_TYPE = /^#?(string|number|boolean)$/i;
const ORANGE_TYPE = /^(continuous|discrete|string|time|[cdst])$/;
const ORANGE_FLAG = /^(|class|meta|ignore|weight|[cmiw]|\S+=.*)$/;
/** Orange's header of one row puts the role and the type before the name: cD#kind. */
const ORANGE_PREFIX = /^(?=[cmiCDST])([cmi]?)[CDST]?#(.+)$/;
const ORANGE_ROLES = { c: "class", m: "meta", i: "meta", w: "meta" } as const;
const PERSEUS_ROW = /^#!\{([^}]+)\}(.*)$/;
const PERSEUS_NAME = /^([CMNT]): /;

const MOST_ROWS = 10;
/** So many cells show what kind of row a wide table has. */
const NAMES_SEEN = 2000;

type HeaderAt = (row: number) => Header;

const texts = (row: Row | undefined): string[] => row?.cells.map(cellText) ?? [];
const isComment = (row: Row): boolean =>
  row.cells.slice(0, NAMES_SEEN).some((cell) => typeof cell === "string" && cell[0] === "#" && !isMissing(cell));

/** The header that starts at `first`, with the further rows that some tools and most people give it. */
export function readHeaderRows(head: Row[], first: number, at: HeaderAt): Header {
  return (
    portalHeader(head, first, at) ??
    perseusHeader(at(first)) ??
    orangeHeader(at(first)) ??
    twiceNamed(at(first)) ??
    stackedHeader(head, first, at)
  );
}

/** cBioPortal puts names for display, descriptions, types and priorities above the header, each after a #. */
function portalHeader(head: Row[], first: number, at: HeaderAt): Header | undefined {
  const isTypes = (row: Row): boolean =>
    isComment(row) && texts(row).filter((cell) => PORTAL_TYPE.test(cell)).length > row.cells.length / 2;
  const types = head.slice(0, first + MOST_ROWS).findIndex(isTypes);
  const end = head.findIndex((row, index) => index > types && !isComment(row));
  if (types >= 0 && end > 0) {
    const displayed = head.find((row) => isComment(row) && row.cells.length > 1);
    return { ...at(end), aliases: texts(displayed).map((name) => name.replace(/^#\s*/, "")) };
  }
  // TCGA's own clinical files have older names and ids of data elements below it.
  if (!cellText(head[first + 2]?.cells[0]).startsWith("CDE_ID:")) return undefined;
  return { ...below(at(first), 2), aliases: texts(head[first + 1]) };
}

/** Perseus gives each column's type in a row that starts with "#!{Type}", or before its name. Groups follow likewise. */
function perseusHeader(header: Header): Header | undefined {
  const { names, body } = header;
  const length = body.findIndex(({ cells }) => !PERSEUS_ROW.test(cellText(cells[0])));
  const rows = body.slice(0, Math.max(0, length)).map((row): Field => {
    const [, name, first] = PERSEUS_ROW.exec(cellText(row.cells[0])) ?? [];
    return { name, values: names.map((_, column) => (column === 0 ? first : cellText(row.cells[column]))) };
  });
  if (rows.length === 0 && !names.some((name) => name.startsWith("T: "))) return undefined;
  const types =
    rows.find(({ name }) => name === "Type")?.values ?? names.map((name) => PERSEUS_NAME.exec(name)?.[1] ?? "E");
  const fieldRows = rows.flatMap(({ name, values }) => (/^[CN]:/.test(name) ? { name: name.slice(2), values } : []));
  return {
    ...(rows.length > 0 ? below(header, rows.length) : header),
    names: names.map((name) => name.replace(PERSEUS_NAME, "")),
    ...(fieldRows.length > 0 && { fieldRows }),
    types: types.map((type) => (type === "E" ? "sample" : type === "T" ? "text" : "other")),
  };
}

/** Orange gives each column's type in a second row and its role in a third, which may be empty. */
function orangeHeader(header: Header): Header | undefined {
  const roleOf = (flag = ""): "class" | "meta" | undefined => ORANGE_ROLES[flag[0] as keyof typeof ORANGE_ROLES];
  const { names, body } = header;
  const mostly = (row: Row | undefined, pattern: RegExp): boolean =>
    (row?.cells.filter((cell) => typeof cell === "string" && pattern.test(cell)).length ?? 0) >= names.length / 2;
  if (!body[0]?.cells.some(isNumberLike) && mostly(body[0], ORANGE_TYPE) && !means(texts(body[0])[0], "class")) {
    const flags = texts(body[1]);
    const hasFlags = flags.length > 0 && flags.every((flag) => ORANGE_FLAG.test(flag));
    const marks = flags.map((flag) => (hasFlags && !flag.includes("=") ? roleOf(flag) : undefined));
    return { ...below(header, hasFlags ? 2 : 1), marks };
  }
  if (!names.some((name) => /^c[CD]?#/.test(name))) return undefined;
  const parts = names.map((name) => ORANGE_PREFIX.exec(name));
  const marks = parts.map((part) => roleOf(part?.[1]));
  return { ...header, names: names.map((name, column) => parts[column]?.[2] ?? name), marks };
}

/** With a row for each sample, genes may have two names, an id and a symbol, while the other columns have one. */
function twiceNamed(header: Header): Header | undefined {
  const [row, next] = header.body;
  if (!next || row.cells.some(isNumberLike) || !next.cells.some(isNumberLike)) return undefined;
  const aliases = texts(row);
  const namedOnce = header.names.map((name, column) => (name && aliases[column] ? "" : name || aliases[column] || ""));
  if (mostlyRepeat(aliases) || mostlyRepeat(header.names) || !means(namedOnce[0], "sample", "id")) return undefined;
  if (!namedOnce.slice(1).some((name) => name !== "" && means(name, "class", "outcome"))) return undefined;
  return { ...below(header, 1), names: header.names.map((name, column) => name || aliases[column]), aliases };
}

/** Groups stand above their samples, repeated or in merged cells. Where no row tells the columns apart, two do. */
function stackedHeader(head: Row[], first: number, at: HeaderAt): Header {
  let last = first;
  for (let row = first; row + 2 < head.length && row < first + MOST_ROWS && mostlyRepeat(head[row].cells); row++) {
    if (namesColumns(head[row + 1])) last = row + 1;
    else if (!isFactKey(nameKey(cellText(head[row + 1].cells[0])))) break;
  }
  let start = first;
  while (start > 0 && isMergedGroups(head[start - 1], head[start])) start--;
  const header = at(last);
  if (start === last) return header;
  const fieldRows = head.slice(start, last).map((row): Field => {
    const values = header.names.map((_, column) => cellText(row.cells[column]));
    const name = values[0] === "" || means(values[0], "gene", "id") ? "group" : values[0];
    return { name, values };
  });
  const outer = fieldRows[fieldRows.length - 1].values;
  const names = header.names.map((name, column) => (name === "" && column > 0 ? outer[column] : name));
  if (names[0] === "" && means(outer[0], "gene")) names[0] = outer[0];
  if (!mostlyRepeat(names)) return { ...header, names, fieldRows };
  let group = "";
  const joined = names.map((name, column) => {
    group = column === 0 ? "" : outer[column] || group;
    return `${group} ${name}`.trim();
  });
  return { ...header, names: joined, fieldRows, isJoined: true };
}

/** Below a row whose names repeat or have gaps: it has words, or says that its numbers name the samples. */
function namesColumns(row: Row): boolean {
  const [corner, ...cells] = row.cells;
  if (cells.length < 2 || !means(cellText(corner), "gene", "sample", "id", "rowName")) return false;
  return !cells.some(isNumberLike) || (cellText(corner) !== "" && !mostlyRepeat(row.cells));
}

/** Too empty for a header, but with several entries that each stand above some columns. A title has one, or no gaps. */
function isMergedGroups(row: Row, next: Row): boolean {
  const [corner, ...cells] = texts(row);
  const hasGaps = cells.every((cell, column) => cell === "" || !cells[column + 1]);
  const namesGroups = hasGaps || corner === "" || means(corner, "class", "outcome", "batch", "patient");
  return namesGroups && row.cells.length <= next.cells.length && cells.filter(Boolean).length >= 2;
}

function mostlyRepeat(names: Cell[]): boolean {
  const seen = names.slice(1, NAMES_SEEN).map(cellText);
  return new Set(seen.filter(Boolean)).size <= (2 / 3) * seen.length;
}

/** The header with so many further rows. */
function below(header: Header, rows: number): Header {
  return { ...header, number: header.body[rows - 1].number, body: header.body.slice(rows) };
}
