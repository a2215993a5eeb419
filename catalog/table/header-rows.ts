import { means } from "./column-names.ts";
import { isNumberLike } from "./number-reader.ts";
import { cellText, type Field, type Header, type Row } from "./table.ts";

const PORTAL_TYPE = /^#?(string|number|boolean)$/i;
const ORANGE_TYPE = /^(continuous|discrete|string|time|[cdst])$/;
const ORANGE_FLAG = /^(|class|meta|ignore|weight|[cmiw]|\S+=.*)$/;
/** Orange's header of one row puts the role and the type before the name: cD#kind. */
const ORANGE_PREFIX = /^(?=[cmiCDST])([cmi]?)[CDST]?#(.+)$/;
const ORANGE_ROLES = { c: "class", m: "meta", i: "meta", w: "meta" } as const;

type HeaderAt = (row: number) => Header;

const texts = (row: Row | undefined): string[] => row?.cells.map(cellText) ?? [];
const isComment = (row: Row): boolean => String(row.cells[0]).startsWith("#");

/** The header that starts at `first`, with the further rows that some tools and most people give it. */
export function readHeaderRows(head: Row[], first: number, at: HeaderAt): Header {
  return portalHeader(head, first, at) ?? orangeHeader(at(first)) ?? stackedHeader(head, first, at);
}

/** cBioPortal puts names for display, descriptions, types and priorities above the header, each after a #. */
function portalHeader(head: Row[], first: number, at: HeaderAt): Header | undefined {
  const isTypes = (row: Row): boolean =>
    isComment(row) && texts(row).every((cell) => cell === "" || PORTAL_TYPE.test(cell));
  const end = head.findIndex((row) => !isComment(row));
  if (end > 0 && head.slice(0, end).some(isTypes)) {
    const displayed = head.find(({ cells }) => cells.length > 1);
    return { ...at(end), aliases: texts(displayed).map((name) => name.replace(/^#\s*/, "")) };
  }
  // TCGA's own clinical files have older names and ids of data elements below it.
  if (!texts(head[first + 2])[0]?.startsWith("CDE_ID:")) return undefined;
  return { ...below(at(first), 2), aliases: texts(head[first + 1]) };
}

/** Orange gives each column's type in a second row and its role in a third, which may be empty. */
function orangeHeader(header: Header): Header | undefined {
  const roleOf = (flag = ""): "class" | "meta" | undefined => ORANGE_ROLES[flag[0] as keyof typeof ORANGE_ROLES];
  const { names, body } = header;
  const mostly = (row: Row | undefined, pattern: RegExp): boolean =>
    (row?.cells.filter((cell) => typeof cell === "string" && pattern.test(cell)).length ?? 0) >= names.length / 2;
  if (mostly(body[0], ORANGE_TYPE) && !body[0].cells.some(isNumberLike) && !means(texts(body[0])[0], "class")) {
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

/** Groups stand above their samples, repeated or in merged cells. Where no row tells the columns apart, two do. */
function stackedHeader(head: Row[], first: number, at: HeaderAt): Header {
  let last = first;
  while (last + 2 < head.length && givesWayTo(head[last], head[last + 1])) last++;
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
  return { ...header, names: joined, fieldRows };
}

/** A row whose names repeat or have gaps is no header if the next row has words or says that it names the samples. */
function givesWayTo(row: Row, next: Row): boolean {
  if (next.cells.length < 3) return false;
  const [corner, ...cells] = next.cells;
  const namesColumns = means(cellText(corner), "gene", "sample", "id", "rowName");
  if (!namesColumns || !mostlyRepeat(texts(row))) return false;
  return !cells.some(isNumberLike) || (cellText(corner) !== "" && !mostlyRepeat(texts(next)));
}

/** Too empty for a header, but with several entries that stand above the next row's columns. A title has one. */
function isMergedGroups(row: Row, next: Row): boolean {
  const [corner, ...cells] = texts(row);
  const namesGroups = corner === "" || means(corner, "class", "outcome", "batch", "patient", "gene", "id");
  return namesGroups && row.cells.length <= next.cells.length && cells.filter(Boolean).length >= 2;
}

function mostlyRepeat([, ...names]: string[]): boolean {
  return new Set(names.filter(Boolean)).size <= (2 / 3) * names.length;
}

/** The header with so many further rows. */
function below(header: Header, rows: number): Header {
  return { ...header, number: header.body[rows - 1].number, body: header.body.slice(rows) };
}
