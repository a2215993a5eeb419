import { InputError } from "../input-error.ts";
import { groupLabels } from "../labels.ts";
import { SMALLEST_CLASS } from "../pairings.ts";
import { decide } from "../reading.ts";
import { list, quote } from "../wording.ts";
import { nameKey } from "./column-names.ts";
import { type Finding, findGenes } from "./find-genes.ts";
import { GENES_PROFILED, MOST_VARIABLES } from "./gene-evidence.ts";
import { isAccession, middleOf, NamingStyle } from "./gene-names.ts";
import { compareWithGenes } from "./gene-values.ts";
import type { Hints } from "./hints.ts";
import { cellText, type Table, valuesOf } from "./table.ts";

/** The table with only its genes in the matrix. Its other numbers become fields. What the user says goes first. */
export function keepGenes(table: Table, hints: Hints): Table {
  const findings = findGenes(table, hints);
  for (const [column, why] of table.marked ?? []) findings.set(column, { role: "control", why });
  const expected = new Set(findings.size > 0 ? hints.expectedGenes : []);
  for (const column of findings.keys()) if (expected.has(table.genes[column])) findings.delete(column);
  for (const column of findNamed(table, hints.asGenes, "--as-genes")) findings.delete(column);
  for (const column of findNamed(table, hints.notGenes, "--not-genes")) {
    findings.set(column, { role: "trait", why: "as you said" });
  }
  const namesOf = (role: Finding["role"]): string[] =>
    [...findings].flatMap(([column, finding]) => (finding.role === role ? table.genes[column] : []));
  // One gene in thousands is no loss, so there a doubtful column is left out. In a short list each one counts.
  const split = namesOf("split");
  if (split.length > 0 && table.genes.length <= MOST_VARIABLES) throw unsettled(split, "is not named like the genes");
  const tallies = namesOf("tally");
  if (tallies.length > 0) table.notes.push(`Left out as totals, not genes: ${list(tallies)}.`);
  const controls = namesOf("control");
  if (controls.length > 0) table.notes.push(`Left out, since the file marks them as no genes: ${list(controls)}.`);
  // A note shows only its first names, and the outermost are the likeliest not to be genes.
  const depth = (column: number): number => Math.min(column, table.genes.length - 1 - column);
  const odd = [...findings]
    .filter(([, { role }]) => role === "odd gene")
    .sort(([one], [other]) => depth(one) - depth(other));
  for (const why of new Set(odd.map(([, finding]) => finding.why))) {
    const names = odd.flatMap(([column, finding]) => (finding.why === why ? table.genes[column] : []));
    table.notes.push(`Taken as genes, though ${why}: ${list(names)}. If they are not, give --not-genes.`);
  }
  for (const [column] of odd) findings.delete(column);

  for (const [column, { read }] of table.written ?? []) if (!findings.has(column)) valuesOf(table, column).set(read());
  return withoutColumns(table, findings);
}

/**
 * A column with one value for each class says what the class says. It is left out unless it has a gene's name. Then it
 * is asked about if no other gene has such values, and otherwise named: low counts in a few samples do that by chance.
 */
export function withoutClassCopies(table: Table, labels: string[], hints: Hints): Table {
  const classes = groupLabels(labels).filter(({ samples }) => samples.length >= SMALLEST_CLASS);
  if (classes.length < 2 || hints.expectedGenes) return table;
  const { values, genes, samples } = table;
  const meant = new Set(findNamed(table, hints.asGenes, "--as-genes"));
  const restates = (start: number): boolean =>
    classes.every((own) => own.samples.every((sample) => values[start + sample] === values[start + own.samples[0]])) &&
    classes.some((own) => values[start + own.samples[0]] !== values[start + classes[0].samples[0]]);
  const copies = [...genes.keys()].filter((gene) => restates(gene * samples.length) && !meant.has(gene));
  if (copies.length === 0) return table;

  const isWide = genes.length > MOST_VARIABLES;
  const names = new NamingStyle(genes, isWide);
  const oddity = compareWithGenes(middleOf(genes.length, GENES_PROFILED).map((gene) => valuesOf(table, gene)));
  const isOdd = (gene: number): boolean => oddity(valuesOf(table, gene)) !== undefined;
  const hasGeneName = (name: string): boolean => isAccession(name) || names.isNumbered(name) || names.isSymbol(name);
  const codes = copies.filter((gene) => table.layout && !hasGeneName(genes[gene]) && (!isWide || isOdd(gene)));
  const kept = copies.filter((gene) => !codes.includes(gene));
  const doubted = kept.filter((gene) => isWide && table.layout && isOdd(gene)).map((gene) => genes[gene]);
  if (doubted.length > 0) throw unsettled(doubted, "has one value for each class, unlike the other genes");
  if (kept.length > 0) {
    const shown = list(kept.map((gene) => genes[gene]));
    table.notes.push(`Genes with just one value in each class: ${shown}. If they restate the class, give --not-genes.`);
  }
  if (codes.length > 0) table.notes.push(`Left out for restating the class: ${list(codes.map((one) => genes[one]))}.`);
  return withoutColumns(table, new Map(codes.map((gene) => [gene, { role: "tally", why: "it restates the class" }])));
}

function unsettled(names: string[], cause: string): InputError {
  const subject = names.length === 1 ? `${quote(names[0])} is a gene: it` : `${list(names)} are genes: each`;
  return new InputError(`it is not plain whether ${subject} ${cause}. Say which with --as-genes or --not-genes.`);
}

function findNamed({ genes, fields }: Table, names: string[] = [], option: string): number[] {
  if (names.length === 0) return [];
  const keys = genes.map(nameKey);
  return names.flatMap((name) => {
    const [spellings, wanted] = genes.includes(name) ? [genes, name] : [keys, nameKey(name)];
    const found = [...spellings.keys()].filter((gene) => spellings[gene] === wanted);
    const isField = option === "--not-genes" && fields.some((field) => nameKey(field.name) === wanted);
    if (found.length > 0 || isField) return found;
    throw new InputError(`no column or row of numbers is named ${quote(name)} (${option}).`);
  });
}

/** The matrix closes up in place. */
function withoutColumns({ written, ...table }: Table, findings: Map<number, Finding>): Table {
  if (findings.size === 0) return table;
  const [fields, reading] = [[...table.fields], [...(table.reading ?? [])]];
  const leaving = [...findings].sort(([first], [second]) => first - second);
  for (const [column, { role, why }] of leaving) {
    const name = table.genes[column];
    const values = written?.get(column)?.cells ?? [...valuesOf(table, column)].map(cellText);
    if (role === "tally" || role === "control") reading.push(...decide("left out", [name], why));
    else fields.push({ name, values, whyNotGene: why });
  }
  function closeUp({ samples: { length }, values }: Pick<Table, "samples" | "values">): Float64Array {
    for (const [order, [column]] of leaving.entries()) {
      const end = leaving[order + 1]?.[0] ?? table.genes.length;
      values.copyWithin((column - order) * length, (column + 1) * length, end * length);
    }
    return values.subarray(0, (table.genes.length - leaving.length) * length);
  }
  const stays = (_: string, column: number): boolean => !findings.has(column);
  const genes = table.genes.filter(stays);
  if (genes.length === 0) throw new InputError(`it has no genes, only ${list(table.genes)}.`);
  const symbols = table.symbols?.filter(stays);
  const cellTypes = table.cellTypes?.map((type) => ({ ...type, values: closeUp(type) }));
  return { ...table, genes, symbols, fields, reading, cellTypes, values: closeUp(table) };
}
