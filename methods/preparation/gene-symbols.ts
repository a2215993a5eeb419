/** A probe may measure several genes, which annotations write as "A /// B". */
export function splitSymbols(cell: string): string[] {
  const symbols = cell.split(/\/{2,}|[;,|]/).map((symbol) => symbol.trim());
  return [...new Set(symbols.filter((symbol) => /[\p{L}\p{N}]/u.test(symbol)))];
}
