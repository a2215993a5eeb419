import { type Columns, csvIfAny, type Files } from "../../store/csv.ts";
import { type ArrayResults, geneColumns } from "../results.ts";
import { COMPARISONS, type ComparisonRow } from "./tables.ts";

export type ReportedDiscriminant = Omit<ComparisonRow, "discriminants"> &
  ComparisonRow["discriminants"][number] & { array: string };

export const COMPARE_COLUMNS: Columns<ReportedDiscriminant> = {
  array: ({ array }) => array,
  kind: ({ kind }) => kind,
  set: ({ set }) => set,
  size: ({ genes }) => genes.length,
  method: ({ method }) => method,
  nm: ({ nm }) => nm,
  nm_lower: ({ nmLower }) => nmLower,
  on_boundary: ({ onBoundary }) => onBoundary,
  non_zero: ({ nonZero }) => nonZero,
  intercept: ({ intercept }) => intercept,
  note: ({ note }) => note,
};

export async function readDiscriminants({ array, rows }: ArrayResults): Promise<ReportedDiscriminant[]> {
  const sets = await rows(COMPARISONS);
  return sets.flatMap(({ discriminants, ...set }) =>
    discriminants.map((own) => ({ array: array.name, ...set, ...own })),
  );
}

export async function compareTermsFile(results: ArrayResults): Promise<Files> {
  const rows = (await readDiscriminants(results)).flatMap((of) =>
    (of.coefficients ?? []).flatMap((value, column) => (value === 0 ? [] : { of, gene: of.genes[column], value })),
  );
  return csvIfAny("compare-coefficients.csv", rows, {
    kind: ({ of }) => of.kind,
    set: ({ of }) => of.set,
    method: ({ of }) => of.method,
    ...geneColumns(results),
    coefficient: ({ value }) => value,
  });
}
