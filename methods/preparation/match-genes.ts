import { group, range } from "d3-array";
import { splitSymbols } from "./gene-symbols.ts";

export interface GeneIds {
  genes: readonly string[];
  /** One name for each gene, whatever its id. "" matches nothing; without a name, the id may be one. */
  symbols?: readonly (string | undefined)[];
}

export interface GeneMatch {
  /** `ambiguous`: the training table has several genes of this id, and the cohort does not show which is which. */
  by: "id" | "symbol" | "missing" | "ambiguous";
  /** The cohort's genes whose mean stands for it. More than one are probes of one symbol. */
  columns: number[];
}

/** A repeated id gets its number, "x#1" and "x#2", so that a model can name each of its genes. */
export function distinctIds(ids: readonly string[]): string[] {
  const distinct = ids.map((id) => id.trim());
  if (new Set(distinct).size === distinct.length) return distinct;
  for (const [id, positions] of positionsOf(distinct)) {
    if (positions.length > 1)
      for (const [index, position] of positions.entries()) distinct[position] = `${id}#${index + 1}`;
  }
  return distinct;
}

/** Annotations of one platform disagree on a few renamed genes. Unrelated ids that coincide, like 1, 2, 3, on most. */
const LEAST_AGREEMENT = 0.5;

/** For each training gene, its place in the cohort: by id, or failing that by symbol. Padding is ignored, and so is case unless it alone tells ids apart. */
export function matchGenes(training: GeneIds, cohort: GeneIds): GeneMatch[] {
  const [trainingIds, cohortIds] = [training.genes.map(key), cohort.genes.map(key)];
  const trainingById = positionsOf(trainingIds);
  const cohortById = idsMeanTheSame(training, cohort) ? positionsOf(cohortIds) : new Map<string, number[]>();
  // A table without an annotation may have symbols for ids.
  const cohortBySymbol = positionsOf(cohortIds.map((id, gene) => symbolKey(cohort.symbols?.[gene] ?? id)));
  const sameOrder = inSameOrder(
    trainingIds,
    cohortIds,
    (id) => cohortById.get(id)?.length === trainingById.get(id)?.length,
  );

  return trainingIds.map((id, gene): GeneMatch => {
    const namesakes = trainingById.get(id) ?? [gene];
    const columns = cohortById.get(id);
    const speltAlike = ({ genes }: GeneIds, among: number[] = []): number[] =>
      among.filter((other) => genes[other].trim() === training.genes[gene].trim());
    const exact = speltAlike(cohort, columns);
    if (exact.length > 0 && speltAlike(training, namesakes).length === 1) return { by: "id", columns: exact };
    if (columns && namesakes.length === 1) return { by: "id", columns };
    if (columns && sameOrder && columns.length === namesakes.length) {
      return { by: "id", columns: [columns[namesakes.indexOf(gene)]] };
    }
    if (columns && !training.symbols?.[gene]) return { by: "ambiguous", columns: [] };
    const probes = cohortBySymbol.get(symbolKey(training.symbols?.[gene] ?? id));
    return probes ? { by: "symbol", columns: probes } : { by: "missing", columns: [] };
  });
}

/**
 * For several tables in turn: a name for each gene that is the same in all of them, where "" matches nothing. As in
 * `matchGenes`, a gene without a symbol goes by its id, and so takes the symbol that an earlier table gave that probe.
 */
export function commonNames(): (table: GeneIds) => string[] {
  const nameOfProbe = new Map<string, string>();
  return ({ genes, symbols }) =>
    distinctIds(genes.map(key)).map((id, gene) => {
      const symbol = symbols?.[gene];
      // A bare number may be any platform's row.
      if (!/\D/.test(id)) return symbolKey(symbol ?? id);
      if (symbol) nameOfProbe.set(id, symbolKey(symbol));
      return nameOfProbe.get(id) ?? id;
    });
}

function key(name: string): string {
  return name.normalize("NFC").trim().toUpperCase();
}

/** A probe of several genes, "A /// B", stands only for a probe of the same genes. */
function symbolKey(cell: string): string {
  return splitSymbols(key(cell)).sort().join(" ");
}

function positionsOf(names: readonly string[]): Map<string, number[]> {
  const positions = group(range(names.length), (position) => names[position]);
  positions.delete("");
  return positions;
}

function inSameOrder(first: string[], second: string[], shared: (id: string) => boolean): boolean {
  const [left, right] = [first.filter(shared), second.filter(shared)];
  return left.length === right.length && left.every((id, position) => id === right[position]);
}

function idsMeanTheSame(training: GeneIds, cohort: GeneIds): boolean {
  if (!training.symbols || !cohort.symbols) return true;
  const cohortSymbols = new Map(
    cohort.symbols.map((symbol, gene) => [key(cohort.genes[gene]), symbolKey(symbol ?? "")]),
  );
  const pairs = training.symbols
    .map((symbol, gene) => [symbolKey(symbol ?? ""), cohortSymbols.get(key(training.genes[gene]))])
    .filter(([ours, theirs]) => ours && theirs);
  return pairs.filter(([ours, theirs]) => ours === theirs).length >= LEAST_AGREEMENT * pairs.length;
}
