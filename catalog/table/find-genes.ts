import { keyMeans, SAMPLE_KEYS } from "./column-names.ts";
import { Evidence, FEWEST_GENES, UNLIKE_THE_OTHERS } from "./gene-evidence.ts";
import { isAccession } from "./gene-names.ts";
import { compareWithGenes, isSlight } from "./gene-values.ts";
import type { Hints } from "./hints.ts";
import { type Table, valuesOf } from "./table.ts";

/** What the evidence says of a column of numbers that is not plainly a gene. A row is a column of the other layout. */
export interface Finding {
  /** `tally`: made from the reads or the genes. `control`: the file says so. `split`: the evidence does not settle it. */
  role: "trait" | "tally" | "control" | "split" | "odd gene";
  why: string;
}

/** A block of clinical columns can hold this many in a row that are named like genes, as ALB, AFP and CRP are. */
const LONGEST_GAP = 3;
/** After so many in a row that pass for genes under odd names, the genes have begun. */
const LONGEST_ODD_RUN = 20;
/** Groups have several samples to a value. With more different values than this, "run" or "sex" is a fly's gene. */
const VARIED_SHARE = 0.75;
/** With so many like it beside it, a name is one of a family of genes. */
const FAMILY = 4;
const UNLIKE = "not named like the genes";
const ODD_NAME: Finding = { role: "odd gene", why: UNLIKE_THE_OTHERS };
/** What a clinical column could be called, in a table whose genes have such names too. */
const PLAIN_WORDS = /^\p{L}\p{Ll}{3}[\p{L} _.]*$/u;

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
    // OS-9 is a gene.
    const namesOutcome = keyMeans(evidence.key(column), "followUp") && !/\d$/.test(table.genes[column]);
    if (!(isFirm || namesOutcome) || evidence.hasGeneName(column)) continue;
    findings.set(column, isFirm ? notGene(evidence, column, oddity) : ODD_NAME);
  }
}

/** The block at one end of the table that is not plainly genes. `inward` runs from that end. */
function judgeEdge(evidence: Evidence, inward: number[]): [number, Finding | undefined][] {
  const found: (Finding | undefined)[] = [];
  let length = 0;
  for (const column of inward) {
    const finding = judgeAtEdge(evidence, column);
    const isNext = found.length === length;
    found.push(finding);
    if (isSettled(finding) || (finding && isNext)) length = found.length;
    const lastDoubted = found.findLastIndex((one) => one && one.role !== "odd gene");
    if (found.length - length > LONGEST_GAP || found.length - lastDoubted > LONGEST_ODD_RUN) break;
  }
  const settled = found.findLastIndex(isSettled) + 1;
  // Beside clinical columns, a name or two are in the genes' order by chance.
  const open = found.slice(0, length).findLastIndex((finding) => finding?.role === "split") + 1;
  const continuesOrder = (column: number, start: number): boolean =>
    start < open && (start === 0 || open - start > LONGEST_GAP) && evidence.names.continueOrder(column, inward[open]);
  const block = inward.slice(0, length);
  const ordered = block.findIndex((column, start) => start >= settled && continuesOrder(column, start));
  const hasTraits = found.some((finding) => finding?.role === "trait");
  const company: Finding = { role: "trait", why: `${UNLIKE}, and beside other columns that are not genes` };
  return block.map((column, order) => {
    const finding = found[order];
    if (finding?.role === "split")
      return [column, ordered >= 0 && order >= ordered ? ODD_NAME : hasTraits ? company : finding];
    return [column, (order < settled && !isSettled(finding) && judgeInBlock(evidence, column)) || finding];
  });
}

function isSettled(finding: Finding | undefined): boolean {
  return finding?.role === "trait" || finding?.role === "tally";
}

function judgeAtEdge(evidence: Evidence, column: number): Finding | undefined {
  const { names, named, hints, table, isWide } = evidence;
  const name = table.genes[column];
  if (evidence.hasGeneName(column)) return judgeGeneName(evidence, column);
  if (evidence.hasFactName(column)) {
    const oddity = evidence.oddity(column);
    if (!oddity && evidence.isMeasuredNamesake(column)) return undefined;
    const isGene = !oddity && namesGroups(evidence.key(column)) && isVaried(valuesOf(table, column));
    return isGene ? ODD_NAME : notGene(evidence, column, oddity);
  }
  // Of new samples only the genes that were trained on are used, under whatever name.
  if (!evidence.hasNaming || hints.expectedGenes) return undefined;
  const oddity = evidence.oddity(column);
  if (oddity) {
    const mayBeGene = isSlight(oddity) && !evidence.doubt(column) && names.isAlias(name);
    return mayBeGene ? ODD_NAME : notGene(evidence, column, oddity);
  }
  if (table.fencedOff?.has(column)) return { role: "trait", why: `${UNLIKE}, and parted from them by text` };
  const kin = names.kinOf(column);
  if (kin >= FAMILY) return undefined;
  if (names.areAnonymous()) return kin > 0 ? undefined : ODD_NAME;
  if (kin > 0 || names.isBeyondList(name)) return ODD_NAME;
  const split: Finding = { role: "split", why: isWide ? `${UNLIKE}, and at the table's edge` : UNLIKE };
  if (evidence.doubt(column)) return split;
  const between = isWide ? undefined : table.genes.slice(named[0], named[named.length - 1]);
  if (names.isUsualUnknown(name, between))
    return PLAIN_WORDS.test(name) ? { role: "odd gene", why: "plain words at the table's edge" } : undefined;
  // PSA, CEA and RIN are older names of genes.
  return names.isAlias(name) ? { role: "odd gene", why: "under an older name, and at the table's edge" } : split;
}

/**
 * AFP and KRAS are also measured in the clinic, and "5yr_os" looks like an accession. One sign against such a column is
 * said, and two leave it out.
 */
function judgeGeneName(evidence: Evidence, column: number): Finding | undefined {
  const { names, table, hints } = evidence;
  const name = table.genes[column];
  if (names.isNumbered(name) || hints.expectedGenes) return undefined;
  const oddity = evidence.oddityAmongOthers(column);
  const unlike = oddity && !isSlight(oddity) ? `with ${oddity}` : undefined;
  const isCode = isAccession(name);
  // Rice has probes such as Os.1234.
  const namesOutcome = isCode && keyMeans(evidence.key(column), "followUp") && !names.areAccessions();
  // Control probes and spike-ins stand at the edge, out of order and under names of their own.
  if (isCode && !unlike && !namesOutcome) return undefined;
  const doubt = namesOutcome ? "named like follow-up" : evidence.doubt(column);
  if (doubt && unlike) return { role: "trait", why: `${doubt}, and ${unlike}` };
  const why = doubt ?? unlike;
  return why === undefined ? undefined : { role: "odd gene", why };
}

function namesGroups(key: string): boolean {
  return key === "sex" || key === "pair" || (!key.includes(" ") && keyMeans(key, "class", "batch", "technical"));
}

function isVaried(values: Float64Array): boolean {
  return new Set(values).size > VARIED_SHARE * values.length;
}

/** A gene's name between clinical columns, such as ALB for serum albumin. One more sign leaves it out. */
function judgeInBlock(evidence: Evidence, column: number): Finding | undefined {
  const oddity = evidence.oddity(column);
  const sign = oddity ? `with ${oddity}` : evidence.hasNamesake(column) ? "named twice" : evidence.doubt(column);
  return sign === undefined
    ? undefined
    : { role: "trait", why: `between other columns that are not genes, and ${sign}` };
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
