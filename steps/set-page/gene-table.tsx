import { mean } from "d3-array";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { directionOf, isDirectionKnown } from "../../methods/preparation/assay.ts";
import { geneValues } from "../../numerics/matrix.ts";
import { significant, whole } from "../../page/format.ts";
import { loadValues, type SetProps } from "../../page/load-sets.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import { TERMS } from "../../page/terms.ts";
import { GeneLink } from "../../page/ui/cells.tsx";
import type { Column, Optional } from "../../page/ui/column.ts";
import { DataTable } from "../../page/ui/data-table.tsx";
import { useLoaded } from "../../page/use-loaded.ts";
import { refitColumns } from "../intervals/refit-columns.ts";

async function higherClasses(opened: OpenedArray, genes: number[]): Promise<string[]> {
  const matrix = await loadValues(opened, genes);
  return genes.map((_, column) => {
    const values = geneValues(matrix, column);
    const meanOf = (own: number): number =>
      mean(opened.samples, ({ label }, sample) => (label === own ? values[sample] : undefined)) ?? 0;
    return opened.array.classes[directionOf(opened.array.assay) * (meanOf(0) - meanOf(1)) > 0 ? 0 : 1].name;
  });
}

export function GeneTable({ opened, listed, details, file }: SetProps): JSX.Element {
  const { ids, idOf, symbols, array, ran } = opened;
  const { genes, coefficients, intercept, known, intervals } = details;
  const rows = useMemo(() => genes.map((gene, column) => ({ gene, column })), [genes]);
  const { value: higherIn } = useLoaded(details, async () =>
    listed.type === 1 ? higherClasses(opened, genes) : undefined,
  );
  type Row = (typeof rows)[number];
  function knownOf({ gene }: Row): string | undefined {
    const found = known?.found.find((found) => found.gene === gene)?.known;
    return found?.map(({ symbol, role }) => (role ? `${symbol} (${role})` : symbol)).join(", ");
  }
  const columns: Optional<Column<Row>>[] = [
    {
      label: "Gene",
      help: "Its id in the input.",
      value: ({ gene }) => ids[gene],
      cell: ({ gene }) => (symbols || !ids[gene] ? idOf(gene) : <GeneLink name={idOf(gene)} />),
    },
    symbols && {
      label: "Symbol",
      value: ({ gene }) => symbols[gene] || undefined,
      cell: ({ gene }) => (symbols[gene] ? <GeneLink name={symbols[gene]} /> : undefined),
    },
    { label: "Position", help: "Among the input's genes, from 1.", value: ({ gene }) => gene + 1, format: whole },
    {
      label: "Coefficient",
      help: TERMS.coefficient,
      value: ({ column }) => coefficients[column],
      alsoSaved: { intercept: () => intercept },
      format: significant,
    },
    ...(intervals
      ? refitColumns({ ...intervals, coefficients }, ({ column }: Row) => intervals.coefficients[column])
      : []),
    listed.type === 1 && {
      label: isDirectionKnown(array.assay) ? "Higher in" : "Higher value in",
      help: "The class with the higher mean. A coefficient's sign can differ, since it depends on the other genes too.",
      value: ({ column }) => higherIn?.[column],
    },
    known && { label: "Cancer gene", help: TERMS.known, value: knownOf, wraps: true },
  ];
  const [first, second] = array.classes;
  return (
    <>
      <p class="lead">
        A sample's score is the sum of coefficient × value, plus the intercept{" "}
        <b title={String(intercept)}>{significant(intercept)}</b>. Above 0 means {first.name}, and below 0 {second.name}
        .
      </p>
      <DataTable
        id="genes"
        label="The set's genes"
        file={`${file}-genes`}
        pageSize={20}
        columns={columns}
        rows={rows}
      />
      {!known && listed.type === 1 && (
        <p class="quiet">
          Known cancer genes were not looked up:{" "}
          {ran("known") ? "the array has no gene symbols." : "the step known did not run."}
        </p>
      )}
    </>
  );
}
