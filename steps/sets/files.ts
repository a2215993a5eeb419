import { splitSymbols } from "../../methods/preparation/gene-symbols.ts";
import { type Columns, csvIfAny, type Files, toCsv } from "../../store/csv.ts";
import { DRAWS } from "../cv/tables.ts";
import { type ArrayResults, geneColumns } from "../results.ts";
import { type ReportedSet, readSets } from "./read-sets.ts";

const SET_COLUMNS: Columns<ReportedSet> = {
  kind: ({ kind }) => kind,
  set: ({ set }) => set,
  type: ({ type }) => type,
  size: ({ genes }) => genes.length,
  mnm: ({ mnm }) => mnm,
  mnm_lower: ({ mnmLower }) => mnmLower,
  intercept: ({ intercept }) => intercept,
  m1: ({ m1 }) => m1,
  m2: ({ m2 }) => m2,
  ratio_sv: ({ ratioSv }) => ratioSv,
};

export async function splitFiles(results: ArrayResults<{ lsd?: boolean }>): Promise<Files> {
  if (results.figures.lsd === undefined) return {};
  const sets = await readSets(results);
  return {
    ...gmtFile(results, sets),
    ...method1File(sets),
    "sets.csv": toCsv(SET_COLUMNS, sets),
    "genes.csv": genesCsv(results, sets),
    "draws.csv": await drawsCsv(results),
  };
}

function genesCsv(results: ArrayResults, sets: ReportedSet[]): Iterable<string> {
  const rows: { set: ReportedSet; gene: number; column: number }[] = [];
  for (const set of sets) for (const [column, gene] of set.genes.entries()) rows.push({ set, gene, column });
  return toCsv(
    {
      kind: ({ set }) => set.kind,
      set: ({ set }) => set.set,
      ...geneColumns(results),
      coefficient: ({ set, column }) => set.coefficients[column],
    },
    rows,
  );
}

export async function drawsCsv(results: ArrayResults): Promise<Iterable<string>> {
  const draws = await results.rows(DRAWS);
  const rows = draws.flatMap(({ counts }, fold) => counts.map((count, sample) => ({ fold, sample, count })));
  return toCsv(
    {
      fold: ({ fold }) => fold + 1,
      position: ({ sample }) => sample + 1,
      sample: ({ sample }) => results.selection.sampleIds[sample],
      count: ({ count }) => count,
    },
    rows,
  );
}

/** One line a Type1 set. Enrichment tools take one kind of name: symbols if the array has them, else ids. */
function gmtFile({ array, geneIds, symbols }: ArrayResults, sets: ReportedSet[]): Files {
  const namesOf = (gene: number): string[] => (symbols ? splitSymbols(symbols[gene]) : [geneIds[gene]]);
  const description = array.classes.map(({ name }) => name).join(" vs ");
  const lines: string[] = [];
  for (const { kind, set, genes } of sets.filter(({ type }) => type === 1)) {
    const names = new Set<string>();
    for (const gene of genes) for (const name of namesOf(gene)) names.add(name);
    const fields = [`${array.name}_${kind.toUpperCase()}${set}`, description, ...names];
    if (names.size > 0) lines.push(`${fields.map((field) => field.replace(/\s+/g, " ")).join("\t")}\n`);
  }
  return lines.length > 0 ? { "sets.gmt": lines.join("") } : {};
}

function method1File(sets: ReportedSet[]): Files {
  const rows = sets.flatMap(({ kind, set, train, test }) =>
    train && test
      ? [
          { kind, set, on: "training", errors: train },
          { kind, set, on: "test", errors: test },
        ]
      : [],
  );
  return csvIfAny("method1.csv", rows, {
    kind: ({ kind }) => kind,
    set: ({ set }) => set,
    samples: ({ on }) => on,
    least_nm: ({ errors }) => errors.leastNm,
    greatest_nm: ({ errors }) => errors.greatestNm,
    mean_nm: ({ errors }) => errors.meanNm,
    least_er: ({ errors }) => errors.leastEr,
    greatest_er: ({ errors }) => errors.greatestEr,
    mean_er: ({ errors }) => errors.meanEr,
    lower_er: ({ errors }) => errors.lowerEr,
    upper_er: ({ errors }) => errors.upperEr,
  });
}
