import type { LocalFile } from "../dataset.ts";
import { inFile } from "../in-file.ts";
import { InputError } from "../input-error.ts";
import { checkShape } from "../limits.ts";
import { transpose } from "../table/assemble-rows.ts";
import { collectGeneRows } from "../table/collect-table.ts";
import type { Hints } from "../table/hints.ts";
import type { Table } from "../table/table.ts";
import { count, list, quote } from "../wording.ts";
import { detectFormat } from "./detect-format.ts";
import { readAllBytes } from "./read-bytes.ts";
import { openSampleFile, PLAIN_KIND } from "./sample-file-layout.ts";

/** A stranded library has nearly all of its reads on one strand, and an unstranded one half. */
const STRANDED_SHARE = 0.8;
/** One sample's file is held whole. That of a quarter of a million transcripts has 15 MB. */
const MOST_BYTES = 400e6;
const PLAIN_NUMBER = /^\d{1,15}(\.\d+)?(e-\d+)?$/;
const LAST_WORD = /(?<=.)([._/-]+[^._/-]*|ReadsPerGene\.out\.tab(\.gz)?)$/;

/** A file for each sample, joined by gene id. Each file's name is its path within their folder. */
export async function readSampleFiles(files: LocalFile[], { sheetColumns }: Hints): Promise<Table> {
  const first = await readOne(files[0]);
  const { genes, symbols } = first.table;
  checkShape(files.length, genes.length);
  const columns = [first.columns];
  const notes = [...first.notes];
  const skipped = new Set<string>();
  await readPlain(files[0], first.kind, genes, (id) => Boolean(skipped.add(id)));
  for (const file of files.slice(1)) {
    const quick = await inFile(file, () => readPlain(file, first.kind, genes, (id) => skipped.has(id)));
    if (quick) {
      columns.push(quick);
      continue;
    }
    const own = await readOne(file);
    if (own.kind !== first.kind) throw new InputError(`${file.name} is not of the same kind as ${files[0].name}.`);
    const order = await inFile(file, () => matchGenes(own.table.genes, genes, files[0].name));
    columns.push(own.columns.map((column) => (order ? Float64Array.from(order, (row) => column[row]) : column)));
    notes.push(...own.notes.filter((note) => !first.table.notes.some((same) => note.endsWith(same))));
  }
  const taken = first.columns.length > 1 ? chooseStrand(columns, genes) : 0;
  const source = `${first.kind}, column ${quote(first.table.samples[taken])}`;
  return {
    genes,
    ...(symbols && { symbols }),
    samples: sampleNames(
      files.map(({ name }) => name),
      new Set(sheetColumns?.flat()),
    ),
    values: transpose(columns.map((own) => own[taken])),
    fields: [],
    ...(first.kind !== PLAIN_KIND && { stated: { by: "the tool's file", kind: "counts" } }),
    notes: [`Read ${count(files.length, "file")} of one sample each, such as ${files[0].name}: ${source}.`, ...notes],
  };
}

function readOne(file: LocalFile): Promise<{ table: Table; kind: string; columns: Float64Array[]; notes: string[] }> {
  return inFile(file, async () => {
    await detectFormat(file);
    const layout = await openSampleFile(file.path);
    if (!layout) throw new InputError("it does not hold the values of one sample.");
    const { grid, kind, valueColumns } = layout;
    const table = await collectGeneRows(grid, layout);
    const columns = valueColumns.map((_, column) =>
      table.values.filter((_, at) => at % valueColumns.length === column),
    );
    return { table, kind, columns, notes: table.notes.map((note) => `${file.name}: ${note}`) };
  });
}

/**
 * A file as its tool wrote it: tabs, plain numbers, and the expected genes in order, besides rows such as counters.
 * That is several times quicker than `readOne`, to which anything else is left.
 */
async function readPlain(
  file: LocalFile,
  kind: string,
  genes: string[],
  maySkip: (id: string) => boolean,
): Promise<Float64Array[] | undefined> {
  const layout = await openSampleFile(file.path).catch(() => undefined);
  if (layout?.kind !== kind) return undefined;
  const { header, valueColumns } = layout;
  const lines = (await readAllBytes(file.path, MOST_BYTES)).toString().split("\n");
  if (lines.pop() !== "") return undefined;
  const columns = valueColumns.map(() => new Float64Array(genes.length));
  let gene = 0;
  for (let line = header.number; line < lines.length; line++) {
    const cells = lines[line].split("\t");
    if (cells[0] !== genes[gene]) {
      if (maySkip(cells[0])) continue;
      return undefined;
    }
    if (cells.length !== header.names.length) return undefined;
    for (let column = 0; column < columns.length; column++) {
      const cell = cells[valueColumns[column]];
      if (!PLAIN_NUMBER.test(cell)) return undefined;
      columns[column][gene] = Number(cell);
    }
    gene++;
  }
  // Without a fraction such as 0.5 beside it, 1.562 may be a spreadsheet's way to write 1562.
  const isUnambiguous = (column: Float64Array): boolean =>
    column.every(Number.isInteger) || column.some((value) => value > 0 && value < 1);
  return gene === genes.length && columns.every(isUnambiguous) ? columns : undefined;
}

/** The row of each wanted gene. Nothing, if they are in that order already. */
export function matchGenes(own: string[], wanted: string[], otherFile: string): number[] | undefined {
  if (own.length === wanted.length && own.every((gene, row) => gene === wanted[row])) return undefined;
  const rows = new Map(own.map((gene, row) => [gene, row]));
  const known = new Set(wanted);
  const [lacking, extra] = [wanted.filter((gene) => !rows.has(gene)), own.filter((gene) => !known.has(gene))];
  if (lacking.length + extra.length > 0) {
    const difference = lacking.length > 0 ? `it lacks ${list(lacking)}` : `it also has ${list(extra)}`;
    throw new InputError(
      `its genes are not those of ${otherFile}: ${difference}. Is one of them cut off, or made with another annotation?`,
    );
  }
  if (rows.size < own.length || known.size < wanted.length) {
    throw new InputError(`its genes can't be matched to those of ${otherFile}: ids repeat, and their order differs.`);
  }
  return wanted.map((gene) => rows.get(gene) ?? 0);
}

/** Of STAR's three columns: a strand's, if every sample has its reads there, and else the one that suits any library. */
function chooseStrand(samples: Float64Array[][], genes: string[]): number {
  const reads = (column: Float64Array): number =>
    column.reduce((total, value, row) => (genes[row].startsWith("N_") ? total : total + (value || 0)), 0);
  const forwardShares = samples
    .map(([, forward, reverse]) => reads(forward) / (reads(forward) + reads(reverse)))
    .filter(Number.isFinite);
  if (forwardShares.every((share) => share >= STRANDED_SHARE)) return 1;
  return forwardShares.every((share) => 1 - share >= STRANDED_SHARE) ? 2 : 0;
}

/** The paths without the ending that they share, or whichever other part of them the sample sheet knows better. */
function sampleNames(paths: string[], inSheet: Set<string>): string[] {
  const spellings = [paths];
  for (;;) {
    const endings = spellings[0].map((name) => LAST_WORD.exec(name)?.[0]);
    if (!endings[0] || endings.some((ending) => ending !== endings[0])) break;
    spellings.unshift(spellings[0].map((name) => name.replace(LAST_WORD, "")));
    // One sample shares every ending with itself.
    if (paths.length === 1 && !/[./]/.test(spellings[0][0])) break;
  }
  const parts = [/^[^/]+/, /[^/]+$/, /[^/.]+(?=[^/]*$)/, /^[^._/]+/];
  const distinct = [...spellings, ...parts.map((part) => paths.map((path) => part.exec(path)?.[0] ?? path))].filter(
    (names) => new Set(names).size === names.length,
  );
  const known = distinct.map((names) => names.filter((name) => inSheet.has(name)).length);
  return distinct[known.indexOf(Math.max(...known))];
}
