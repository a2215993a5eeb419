import type { JSX } from "preact";
import { errorRate, interval, twoDecimals, whole } from "../../page/format.ts";
import type { SetProps } from "../../page/load-sets.ts";
import type { Column } from "../../page/ui/column.ts";
import { Notice, NotRun } from "../../page/ui/notice.tsx";
import { Table } from "../../page/ui/table.tsx";

export function Method1Table({ opened, listed, details: { train, test } }: SetProps): JSX.Element {
  if (listed.type === 2) return <Notice>Method1 applies only to sets that separate the classes.</Notice>;
  if (!train || !test) return <NotRun step="cv" />;
  const rows = [
    { label: "Training (M1)", ...train },
    { label: "Test (M2)", ...test },
  ];
  type Row = (typeof rows)[number];
  const nm = (name: string, value: (row: Row) => number, format = whole): Column<Row> => ({
    label: `${name} NM`,
    help: "NM is the number of misclassified samples in one fit.",
    value,
    format,
  });
  const er = (name: string, value: (row: Row) => number): Column<Row> => ({
    label: `${name} ER %`,
    help: "ER is the percentage of misclassified samples in one fit.",
    value,
    format: errorRate,
  });
  return (
    <>
      <p class="lead">
        {opened.options.folds} fits on resampled training samples, each tested on all samples. The middle 95% of their
        test errors run from {interval({ lower: test.lowerEr, upper: test.upperEr }, errorRate)}%. The genes were chosen
        on these samples, so this is not the error on new ones.
      </p>
      <Table
        label="Method1's errors"
        rows={rows}
        columns={[
          { label: "Samples", value: ({ label }) => label },
          nm("Least", (row) => row.leastNm),
          nm("Greatest", (row) => row.greatestNm),
          nm("Mean", (row) => row.meanNm, twoDecimals),
          er("Least", (row) => row.leastEr),
          er("Greatest", (row) => row.greatestEr),
          er("Mean", (row) => row.meanEr),
        ]}
      />
    </>
  );
}
