import { isFactKey, keyMeans, nameKey, SAMPLE_KEYS } from "./column-names.ts";
import { GeneNames, isAccession, middleOf } from "./gene-names.ts";
import { compareWithGenes, isSlight } from "./gene-values.ts";
import type { Hints } from "./hints.ts";
import { isMeasured, isText } from "./number-reader.ts";
import { type Table, valuesOf } from "./table.ts";

/** What the evidence says of a column of numbers that is not plainly a gene. A row is a column of the other layout. */
export interface Finding {
  /** `tally`: made from the reads or the genes. `split`: the evidence does not settle it. */
  role: "trait" | "tally" | "split" | "odd gene";
  why: string;
}

/** A table with more columns holds expression. A narrower one may be a clinical table, in which age is a variable. */
export const MOST_VARIABLES = 100;
const FEWEST_GENES = 3;
const GENES_PROFILED = 300;
/** A block of clinical columns can hold this many in a row that are named like genes, as ALB, AFP and CRP are. */
const LONGEST_GAP = 3;
/** Groups have several samples to a value. With more different values than this, "run" or "sex" is a fly's gene. */
const VARIED_SHARE = 0.75;
/** With so many like it beside it, a name is one of a family of genes. */
const FAMILY = 4;
const UNLIKE = "not named like the genes";

/** HTSeq keeps two underscores for its counters, and R puts an X before them. STAR's and featureCounts' follow. */
const COUNTER = /^(X?__[a-z]|N_(unmapped|multimapping|nofeature|ambiguous)$|unassigned_)/i;
/** Before version 0.5.4 HTSeq's had no mark. They are counters where there are several. */
const OLD_COUNTER = /^_?(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)$/i;

/** The one place that tells genes from the other numbers of a table. Gives a finding for each that is not plainly a gene. */
export function findGenes(table: Table, hints: Hints): Map<number, Finding> {
  const findings = findCounters(table.genes);
  if (!table.layout) return findings;
  const evidence = new Evidence(table, hints, findings);
  if (evidence.isExpression) judgeExpression(evidence, findings);
  else judgeVariables(evidence, findings);
  return findings;
}

function findCounters(names: string[]): Map<number, Finding> {
  const counters = new Map<number, Finding>();
  const hasOld = names.filter((name) => OLD_COUNTER.test(name)).length > 1;
  for (const [position, name] of names.entries()) {
    if ((hasOld && OLD_COUNTER.test(name)) || COUNTER.test(name))
      counters.set(position, { role: "tally", why: "the read counter's own tallies" });
  }
  return counters;
}

/** The three kinds of evidence on each column: its name, its place and its values. Each is worked out when asked for. */
class Evidence {
  readonly table: Table;
  readonly hints: Hints;
  /** The positions of the columns, without the counters. */
  readonly columns: number[];
  readonly isWide: boolean;
  readonly names: GeneNames;
  /** In a narrow table, the columns that are named as genes are. */
  readonly named: number[];
  /** Genes are named in one way, so that a name of another kind stands out. */
  readonly hasNaming: boolean;
  readonly isExpression: boolean;
  #compare?: ReturnType<typeof compareWithGenes>;

  constructor(table: Table, hints: Hints, counters: Map<number, Finding>) {
    [this.table, this.hints] = [table, hints];
    this.columns = [...table.genes.keys()].filter((column) => !counters.has(column));
    this.isWide = this.columns.length > MOST_VARIABLES;
    this.names = new GeneNames(table.genes, this.isWide);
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

  /** A class or an id has few values, or whole ones. A gene can be called "type" or "NO". */
  isMeasuredNamesake(column: number): boolean {
    return keyMeans(this.key(column), "class", "id") && isMeasured([...valuesOf(this.table, column)]);
  }
}

/** Clinical columns stand before or after the genes. Among the genes, only name and values together remove one. */
function judgeExpression(evidence: Evidence, findings: Map<number, Finding>): void {
  const { columns, table, isWide } = evidence;
  const judged = new Set<number>();
  for (const inward of [columns, columns.toReversed()]) {
    for (const [column, finding] of judgeEdge(evidence, inward)) {
      judged.add(column);
      if (finding) findings.set(column, finding);
    }
  }
  for (const column of isWide ? (table.written?.keys() ?? []) : columns) {
    const isSuspect = evidence.hasFactName(column) || (!isWide && evidence.hasNaming && !evidence.names.areAnonymous());
    if (judged.has(column) || findings.has(column) || !isSuspect) continue;
    const oddity = evidence.oddity(column);
    const isFirm = oddity && (evidence.hasFactName(column) || !isSlight(oddity));
    if (isFirm && !evidence.hasGeneName(column)) findings.set(column, notGene(evidence, column, oddity));
  }
}

/** The block at one end of the table that is not genes. `inward` runs from that end. */
function judgeEdge(evidence: Evidence, inward: number[]): [number, Finding | undefined][] {
  const block: [number, Finding | undefined][] = [];
  let gap: number[] = [];
  for (const column of inward) {
    const finding = judgeAtEdge(evidence, column);
    const isFirm = finding?.role === "trait" || finding?.role === "tally";
    if (finding && (isFirm || gap.length === 0)) {
      block.push(...gap.map((one): [number, Finding | undefined] => [one, judgeInBlock(evidence, one)]));
      block.push([column, finding]);
      gap = [];
    } else if (gap.push(column) > LONGEST_GAP) break;
  }
  if (block.some(([, finding]) => finding?.role === "trait")) {
    const company: Finding = { role: "trait", why: `${UNLIKE}, and beside other columns that are not genes` };
    return block.map(([column, finding]) => [column, finding?.role === "split" ? company : finding]);
  }
  const positions = block.map(([column]) => column);
  const isDoubtful = block.length > 0 && block.every(([, finding]) => !finding || finding.role === "split");
  if (!isDoubtful || !evidence.names.continueOrder(Math.min(...positions), Math.max(...positions))) return block;
  return block.map(([column, finding]) => [column, finding && { role: "odd gene", why: UNLIKE }]);
}

function judgeAtEdge(evidence: Evidence, column: number): Finding | undefined {
  const { names, named, hints, table, isWide } = evidence;
  const name = table.genes[column];
  if (evidence.hasGeneName(column)) return undefined;
  if (evidence.hasFactName(column)) {
    const oddity = evidence.oddity(column);
    if (!oddity && evidence.isMeasuredNamesake(column)) return undefined;
    const isGene = !oddity && namesGroups(evidence.key(column)) && isVaried(valuesOf(table, column));
    return isGene ? { role: "odd gene", why: UNLIKE } : notGene(evidence, column, oddity);
  }
  // Of new samples only the genes that were trained on are used, under whatever name.
  if (!evidence.hasNaming || hints.expectedGenes) return undefined;
  const oddity = evidence.oddity(column);
  if (oddity)
    return isSlight(oddity) && names.isAlias(name)
      ? { role: "odd gene", why: UNLIKE }
      : notGene(evidence, column, oddity);
  if (table.fencedOff?.has(column)) return { role: "trait", why: `${UNLIKE}, and parted from them by text` };
  const kin = names.kinOf(column);
  if (kin >= FAMILY) return undefined;
  if (names.areAnonymous()) return kin > 0 ? undefined : { role: "odd gene", why: UNLIKE };
  const between = isWide ? undefined : table.genes.slice(named[0], named[named.length - 1]);
  if (names.isAlias(name) || names.isUsualUnknown(name, between)) return undefined;
  if (kin > 0 || names.isBeyondList(name)) return { role: "odd gene", why: UNLIKE };
  return { role: "split", why: isWide ? `${UNLIKE}, and at the table's edge` : UNLIKE };
}

function namesGroups(key: string): boolean {
  return key === "sex" || key === "pair" || (!key.includes(" ") && keyMeans(key, "class", "batch", "technical"));
}

function isVaried(values: Float64Array): boolean {
  return new Set(values).size > VARIED_SHARE * values.length;
}

/** A gene's name between clinical columns, such as ALB for serum albumin. */
function judgeInBlock(evidence: Evidence, column: number): Finding | undefined {
  const { genes } = evidence.table;
  const oddity = evidence.oddity(column);
  if (oddity) return { role: "trait", why: `between other columns that are not genes, with ${oddity}` };
  const isRepeated = genes.indexOf(genes[column]) !== genes.lastIndexOf(genes[column]);
  if (isRepeated) return { role: "trait", why: "between other columns that are not genes, and a gene's namesake" };
  return judgeAtEdge(evidence, column);
}

function notGene(evidence: Evidence, column: number, oddity: string | undefined): Finding {
  if (keyMeans(evidence.key(column), "total")) return { role: "tally", why: "a total" };
  const why = oddity ? `${UNLIKE}, and with ${oddity}` : "named like a fact about the sample, and at the table's edge";
  return { role: "trait", why };
}

/** In a clinical table every number is a variable, but for ids and groups, and for follow-up that stands beside genes. */
function judgeVariables(evidence: Evidence, findings: Map<number, Finding>): void {
  const { columns, named, hints } = evidence;
  const hasOnlyFacts = columns.every((column) => named.includes(column) || evidence.hasFactName(column));
  const hasGenes = named.length >= (hasOnlyFacts ? 1 : 2) && !evidence.names.areAnonymous();
  for (const column of columns) {
    if (named.includes(column)) continue;
    const key = evidence.key(column);
    if (keyMeans(key, ...SAMPLE_KEYS)) {
      if (!evidence.isMeasuredNamesake(column)) findings.set(column, { role: "trait", why: "an id or a group" });
    } else if (hasGenes && keyMeans(key, "followUp")) {
      findings.set(column, { role: "trait", why: "follow-up that stands beside genes" });
    } else if (named.length >= FEWEST_GENES && hasGenes && !hints.variables && !hints.expectedGenes) {
      const isOdd = compareWithGenes(named.map((one) => valuesOf(evidence.table, one)))(
        valuesOf(evidence.table, column),
      );
      if (isOdd) findings.set(column, { role: "split", why: `unlike the table's ${named.length} genes` });
    }
  }
}
