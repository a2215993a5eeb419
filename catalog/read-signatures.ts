import { groups } from "d3-array";
import type { Signature } from "../methods/yardsticks/signature.ts";
import type { LocalFile } from "./dataset.ts";
import { datasetName } from "./file-names.ts";
import { detectFormat } from "./formats/detect-format.ts";
import { openGrid } from "./formats/open-grid.ts";
import { splitRows } from "./formats/split-rows.ts";
import { lineGrid } from "./formats/text-grid.ts";
import { inFile } from "./in-file.ts";
import { InputError } from "./input-error.ts";
import { checkLimit, LIMITS } from "./limits.ts";
import { means, nameKey } from "./table/column-names.ts";
import { cellText, type Grid } from "./table/table.ts";
import { quote } from "./wording.ts";

/** One gene of one signature, as written. */
interface Listed {
  signature: string;
  gene: string;
  direction?: number;
}

const NAME_COLUMN = /^((signature|gene ?set|set|list|module|term)s?( ?(name|id))?|gs name)$/;
/** In order of preference. */
const DIRECTION_COLUMNS = [
  /\b(direction|dir|sign|regulation|up ?(or|\/)? ?down)\b/,
  /\b(log ?2? ?(fc|fold ?change)|weights?|coef\w*|beta|effect( size)?)\b/,
];
const UP = /^(up|up[ -]?regulated|high(er)?|increased?|over[ -]?expressed|pos(itive)?|[+↑])$/i;
const DOWN = /^(down|dn|down[ -]?regulated|low(er)?|decreased?|under[ -]?expressed|neg(ative)?|[-−–↓])$/i;
/** MSigDB lists a signature's two directions as two sets. */
const HALF = /^(.+)[_. -](up|dn|down)$/i;
const ROWS_ABOVE_HEADER = 10;

/** Published signatures: a GMT file, or a table with a column of genes, and perhaps of signatures and directions. */
export function readSignatures(file: LocalFile): Promise<Signature[]> {
  return inFile(file, async () => {
    const format = await detectFormat(file);
    const asGmt = async (): Promise<Listed[]> =>
      gmtGenes(await rowsOf(lineGrid(file.path, (lines) => splitRows(lines, "\t"))));
    const isGmt = format === "text" && /\.gmt(\.txt)?(\.gz)?$/i.test(file.name);
    const listed = isGmt
      ? await asGmt()
      : tableGenes(await rowsOf(await openGrid(file.path, format)), datasetName(file.name));
    const signatures = groups(listed, ({ signature }) => signature).map(([name, own]) => signatureOf(name, own));
    if (signatures.length === 0) throw new InputError("it lists no gene.");
    checkLimit(signatures.length, LIMITS.signatures, "signatures");
    return signatures;
  });
}

async function rowsOf(grid: Grid): Promise<string[][]> {
  const rows: string[][] = [];
  let size = 0;
  for await (const { cells } of grid.rows()) {
    const texts = cells.map((cell) => cellText(cell).trim());
    size += texts.filter(Boolean).length;
    checkLimit(size, LIMITS.signatureCells, "cells");
    if (texts.some(Boolean) && !texts[0].startsWith("#")) rows.push(texts);
  }
  return rows;
}

function gmtGenes(rows: string[][]): Listed[] {
  const listed = rows.flatMap(([name, , ...cells]) => {
    const genes = cells.filter(Boolean);
    if (genes.length === 0) {
      throw new InputError(
        `the set ${quote(name)} has no gene. A GMT line is a name, a description and the genes, with tabs between them.`,
      );
    }
    const [, signature = name, half] = name.match(HALF) ?? [];
    return genes.map((gene) => ({ signature, gene, direction: half === undefined ? undefined : directionOf(half) }));
  });
  // Where a gene's probes disagreed, MSigDB has it in both halves, and the two cancel.
  return groups(listed, ({ signature, gene }) => `${signature}\t${gene.toUpperCase()}`).flatMap(([, own]) =>
    [1, -1].every((sign) => own.some(({ direction }) => direction === sign)) ? [] : own,
  );
}

function tableGenes(rows: string[][], fileName: string): Listed[] {
  const header = rows
    .slice(0, ROWS_ABOVE_HEADER)
    .findIndex((names) => names.some((name) => means(name, "symbol", "gene")));
  if (header < 0) return withoutHeader(rows, fileName);
  const names = rows[header];
  const columnOf = (pattern: RegExp): number => names.findIndex((name) => pattern.test(nameKey(name)));
  const first = (columns: number[]): number => columns.find((column) => column >= 0) ?? -1;
  const ofGenes = first(
    (["symbol", "gene"] as const).map((meaning) => names.findIndex((name) => means(name, meaning))),
  );
  const [ofNames, ofDirections] = [columnOf(NAME_COLUMN), first(DIRECTION_COLUMNS.map(columnOf))];
  const isKnown = (name: string, column: number): boolean =>
    [ofGenes, ofNames].includes(column) || means(name, "gene", "symbol", "annotation", "rowName");
  const other = names.find((name, column) => !isKnown(name, column));
  if (ofDirections < 0 && other !== undefined) {
    throw new InputError(
      `it has a column ${quote(other)}, but none called "direction". Name the columns signature, gene and direction, and remove any other.`,
    );
  }
  const hasWeights = ofDirections !== columnOf(DIRECTION_COLUMNS[0]);
  let signature = fileName;
  return rows.slice(header + 1).flatMap((row) => {
    // R's write.table gives the row names no heading.
    const cells = row.length === names.length + 1 ? row.slice(1) : row;
    // A spreadsheet's merged cell holds the name only in its first row.
    signature = cells[ofNames] || signature;
    const [gene, text] = [cells[ofGenes], cells[ofDirections]];
    if (!gene) return [];
    const direction = text ? directionOf(text) : undefined;
    // A weight of 0 leaves its gene out, but a direction of 0 may as well mean down.
    if (text && (direction === undefined || (direction === 0 && !hasWeights))) {
      throw new InputError(
        `the direction of ${quote(gene)} is ${quote(text)}. Write up or down, or a number with its sign.`,
      );
    }
    return direction === 0 ? [] : { signature, gene, direction };
  });
}

/** One gene a line, perhaps with its direction. */
function withoutHeader(rows: string[][], signature: string): Listed[] {
  return rows.map(([gene, ...rest]) => {
    const direction = directionOf(rest[0] ?? "") || undefined;
    if (rest.filter(Boolean).length > (direction ? 1 : 0)) {
      throw new InputError(
        'it has several columns, but none called "gene". Name them signature, gene and direction; or if it is a GMT file, end its name in .gmt.',
      );
    }
    return { signature, gene, direction };
  });
}

function directionOf(text: string): number | undefined {
  if (UP.test(text) || DOWN.test(text)) return UP.test(text) ? 1 : -1;
  const number = Number(text.replace(/^[−–]/, "-").replace(",", "."));
  return text === "" || Number.isNaN(number) ? undefined : Math.sign(number);
}

function signatureOf(name: string, listed: Listed[]): Signature {
  const genes = groups(listed, ({ gene }) => gene.toUpperCase()).map(([, [first, ...others]]) => {
    if (others.every(({ direction }) => direction === first.direction)) return first;
    throw new InputError(`${quote(name)} lists ${quote(first.gene)} with two directions.`);
  });
  const directions = genes.flatMap(({ direction }) => direction ?? []);
  const lacking = genes.find(({ direction }) => direction === undefined);
  if (lacking && directions.length > 0) {
    throw new InputError(`${quote(name)} gives directions, but none for ${quote(lacking.gene)}.`);
  }
  return { name, genes: genes.map(({ gene }) => gene), directions: lacking ? undefined : directions };
}
