import { byEntrez } from "./genes/human-genes.ts";
import { nameKey } from "./table/column-names.ts";
import { isMissing } from "./table/number-reader.ts";
import { type Cell, cellText } from "./table/table.ts";
import { list } from "./wording.ts";

/** Gives a row's symbols. A probe of several genes gets them all, as GEO writes it: `A /// B`. */
export type SymbolColumn = (row: Cell[]) => string;

/** Reads one of the genes in a cell. */
type SymbolOf = (part: string, row: Cell[]) => string;

const ENTREZ = /^(entrez( ?gene)?( ?id)?|locuslink( id)?)$/;
const ACCESSION = /^(gb (acc|list)|(genbank|refseq)( accession| id)?)$/;
const SEPARATOR = " /// ";

/** Affymetrix assigns genes as `accession // symbol // title // ...`. */
const assigned = (part: string): string => part.split("//")[1] ?? "";
/** Clariom arrays quote RefSeq's titles, where the symbol is in the last brackets before a comma. */
const inTitle = (part: string): string => {
  const [, database, title = ""] = part.split(" // ");
  return (database === "RefSeq" && [...title.matchAll(/\(([\w.@-]+)\),/g)].at(-1)?.[1]) || "";
};
const ofEntrezId = (part: string): string => byEntrez().get(Number(part))?.symbol ?? "";

/** Best first. */
const KINDS: [name: RegExp, symbolOf?: SymbolOf][] = [
  [/^(((gene|hgnc|hugo|mgi) ?)?symbols?|gene ?sym)$/],
  [/^gene assignment$/, assigned],
  [/^(ilmn gene|mirna id|external gene name)$/],
  [/^(gene ?names?|genes?)$/],
  [ENTREZ, ofEntrezId],
  [/^spot id( 1)?$/, inTitle],
  // Brainarray names each probe set after its gene: 7157_at.
  [/^(orf|spot id|gene ?id)$/, (part, [id]) => (id === `${part}_at` ? ofEntrezId(part) : "")],
];

/** The columns of an annotation that may give gene symbols, best first. Only their cells can tell. */
export function symbolColumns(names: string[]): SymbolColumn[] {
  const keys = names.map(nameKey);
  // Entrez ids in the first column are what is to be named.
  const isOwn = (kind: RegExp, index: number): boolean => kind !== ENTREZ || index > 0;
  return KINDS.flatMap(([kind, symbolOf]) =>
    keys.flatMap((key, index) => (kind.test(key) && isOwn(kind, index) ? symbolsIn(index, symbolOf) : [])).reverse(),
  );
}

export function symbolsIn(index: number, symbolOf: SymbolOf = (part) => part): SymbolColumn {
  return (row) => {
    const symbols = String(row[index] ?? "")
      .split("///")
      .map((part) => symbolOf(part, row).trim());
    return cellText([...new Set(symbols.filter((symbol) => !isMissing(symbol) && symbol !== "---"))].join(SEPARATOR));
  };
}

/**
 * `rows` has, for each gene, what each of `symbolColumns` gave. The first column that is mostly single words wins: on
 * some platforms "gene name" is a description, and on others the symbol.
 */
export function chooseSymbols(rows: (string[] | undefined)[]): string[] | undefined {
  const columns = (rows.find(Boolean) ?? []).map((_, column) => rows.map((row) => row?.[column] ?? ""));
  return columns.find((cells) => {
    const filled = cells.filter(Boolean);
    return 2 * filled.filter((cell) => !cell.split(SEPARATOR)[0].includes(" ")).length > filled.length;
  });
}

export function whyNoSymbols(names: string[]): string {
  const has = (kind: RegExp): boolean => names.some((name) => kind.test(nameKey(name)));
  const advice = "Give a table from these ids to symbols with --annotation.";
  if (has(ENTREZ)) return `it names genes only by Entrez ids, and none is that of a human gene. ${advice}`;
  if (has(ACCESSION)) return `it has no symbols, only the accessions of sequences. ${advice}`;
  return `it has no column of symbols for these ids. Its columns are ${list(names)}.`;
}
