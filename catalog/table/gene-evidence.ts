import { isFactKey, keyMeans, nameKey } from "./column-names.ts";
import { isAccession, middleOf, NamingStyle } from "./gene-names.ts";
import { compareWithGenes } from "./gene-values.ts";
import type { Hints } from "./hints.ts";
import { isMeasured, isText } from "./number-reader.ts";
import { type Table, valuesOf } from "./table.ts";

/** A table with more columns holds expression. A narrower one may be a clinical table, in which age is a variable. */
export const MOST_VARIABLES = 100;
export const FEWEST_GENES = 3;
/** Fewer genes do not show what kind of values a gene has. */
const FEWEST_COMPARED = 5;
export const GENES_PROFILED = 300;
export const UNLIKE_THE_OTHERS = "not named like the others";

/** The three kinds of evidence on each column: its name, its place and its values. Each is worked out when asked for. */
export class Evidence {
  readonly table: Table;
  readonly hints: Hints;
  /** The positions of the columns, without the counters. */
  readonly columns: number[];
  readonly isWide: boolean;
  readonly names: NamingStyle;
  /** In a narrow table, the columns that are named as genes are. */
  readonly named: number[];
  /** Genes are named in one way, so that a name of another kind stands out. */
  readonly hasNaming: boolean;
  readonly isExpression: boolean;
  #compare?: ReturnType<typeof compareWithGenes>;

  constructor(table: Table, hints: Hints, counters: ReadonlyMap<number, unknown>) {
    [this.table, this.hints] = [table, hints];
    this.columns = [...table.genes.keys()].filter((column) => !counters.has(column));
    this.isWide = this.columns.length > MOST_VARIABLES;
    this.names = new NamingStyle(table.genes, this.isWide);
    this.named = this.isWide ? [] : this.columns.filter((column) => this.hasGeneName(column));
    const others = this.isWide ? [] : this.columns.filter((one) => !this.named.includes(one) && !this.hasFactName(one));
    this.hasNaming = this.isWide || this.named.length >= Math.max(FEWEST_GENES, others.length);
    this.isExpression = this.isWide || table.layout === "genes-in-rows" || (this.hasNaming && !hints.variables);
  }

  hasGeneName(column: number): boolean {
    const name = this.table.genes[column];
    if (isAccession(name) || this.names.isNumbered(name)) return true;
    return (this.isWide && !this.hasFactName(column) && this.names.isInPlace(column)) || this.names.isSymbol(name);
  }

  /** What speaks against a column at the edge, where its name could be a gene's. */
  doubt(column: number): string | undefined {
    if (!this.isWide) return undefined;
    if (this.names.breaksOrder(column)) return "out of the genes' alphabetical order";
    if (this.names.areAccessions()) return UNLIKE_THE_OTHERS;
    return this.hasNamesake(column) && !this.names.areRepeated() ? "named twice" : undefined;
  }

  hasNamesake(column: number): boolean {
    const { genes } = this.table;
    return genes.indexOf(genes[column]) !== genes.lastIndexOf(genes[column]);
  }

  hasFactName(column: number): boolean {
    return isFactKey(this.key(column));
  }

  key(column: number): string {
    return nameKey(this.table.genes[column]);
  }

  /** How its values differ from the genes', if they do. */
  oddity(column: number): string | undefined {
    if (this.table.written?.get(column)?.cells.some(isText)) return "text among the numbers";
    const { columns, named } = this;
    const plain = (): number[] => (this.hasNaming ? named : columns.filter((one) => !this.hasFactName(one)));
    this.#compare ??= compareWithGenes(
      (this.isWide ? middleOf(this.table.genes.length, GENES_PROFILED) : plain()).map((one) =>
        valuesOf(this.table, one),
      ),
    );
    return this.#compare(valuesOf(this.table, column));
  }

  /** The same of a column with a gene's name, which in a narrow table must not vouch for itself. */
  oddityAmongOthers(column: number): string | undefined {
    const others = this.named.filter((one) => one !== column);
    if (others.length < FEWEST_COMPARED) return this.oddity(column);
    return compareWithGenes(others.map((one) => valuesOf(this.table, one)))(valuesOf(this.table, column));
  }

  /** A class or an id has few values, or whole ones. A gene can be called "type" or "NO". */
  isMeasuredNamesake(column: number): boolean {
    return keyMeans(this.key(column), "class", "id") && isMeasured([...valuesOf(this.table, column)]);
  }
}
