import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Columns, toCsv } from "../../store/csv.ts";
import { whole } from "../format.ts";
import { setParams, useRoute } from "../route.ts";
import type { Column, Optional } from "./column.ts";
import { savedColumns, sortRows } from "./column.ts";
import { download } from "./download.ts";
import { Table, type TableProps } from "./table.tsx";

const LONG_PAGE = 200;

interface DataTableProps<Row> extends Omit<TableProps<Row>, "columns"> {
  columns: Optional<Column<Row>>[];
  /** Names its order and page in the address. */
  id: string;
  /** The download's name, without `.csv`. */
  file?: string;
  /** The download's columns, if not the table's own. */
  csv?: Columns<Row>;
  pageSize?: number;
  /** Filters, which stand above the table. */
  children?: ComponentChildren;
}

/** A table that sorts, turns pages, and downloads all of its rows in the order shown. */
export function DataTable<Row>({ id, file, csv, pageSize = 15, children, ...table }: DataTableProps<Row>): JSX.Element {
  const { params } = useRoute();
  const columns = useMemo(() => table.columns.flatMap((column) => column || []), [table.columns]);
  const order = params[`${id}-sort`];
  const rows = useMemo(() => sortRows(table.rows, columns, order), [table.rows, columns, order]);
  const isLong = Boolean(params[`${id}-long`]);
  const size = isLong ? LONG_PAGE : pageSize;
  const pages = Math.ceil(rows.length / size);
  const page = Math.max(1, Math.min(Math.trunc(Number(params[`${id}-page`])) || 1, pages));
  const shown = rows.slice((page - 1) * size, page * size);

  function save(): void {
    download(`${file}.csv`, new Blob([...toCsv(csv ?? savedColumns(columns), rows)], { type: "text/csv" }));
  }
  const turn = (text: string, to: number): JSX.Element => (
    <button type="button" disabled={to < 1 || to > pages} onClick={() => setParams({ [`${id}-page`]: String(to) })}>
      {text}
    </button>
  );

  return (
    <div>
      {children && <div class="toolbar">{children}</div>}
      <Table
        {...table}
        columns={columns}
        rows={shown}
        order={order}
        onSort={(next) => setParams({ [`${id}-sort`]: next })}
      />
      <div class="toolbar below">
        <span class="quiet" role="status">
          {pages > 1 && `${whole((page - 1) * size + 1)} to ${whole((page - 1) * size + shown.length)} of `}
          {rows.length === 0 ? "Nothing matches." : `${whole(rows.length)} ${rows.length === 1 ? "row" : "rows"}`}
        </span>
        {pages > 1 && turn("Previous", page - 1)}
        {pages > 1 && turn("Next", page + 1)}
        {rows.length > pageSize && (
          <button type="button" onClick={() => setParams({ [`${id}-long`]: isLong ? undefined : "yes" })}>
            {isLong ? "Show fewer" : rows.length > LONG_PAGE ? `Show ${LONG_PAGE}` : "Show all"}
          </button>
        )}
        {file && (
          <button type="button" class="last" onClick={save} aria-label={`Download CSV: ${table.label}`}>
            Download CSV
          </button>
        )}
      </div>
    </div>
  );
}
