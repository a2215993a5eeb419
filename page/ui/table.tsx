import type { ComponentChildren, JSX } from "preact";
import { yesOrNo } from "../format.ts";
import { type Column, keyOf } from "./column.ts";
import { Term } from "./term.tsx";

export interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  /** Where this gives something, it replaces all of the row's cells from column `from`. */
  instead?(row: Row): { from: number; content: ComponentChildren } | undefined;
}

function classOf<Row>({ format, wraps, isCompanion }: Column<Row>): string {
  return [format && "number", wraps && "wraps", isCompanion && "companion"].filter(Boolean).join(" ");
}

interface Sorting {
  order?: string;
  onSort?(order?: string): void;
}

/** A press sorts up, then down, then as at first. */
function Heading<Row>({ column, order, onSort }: Sorting & { column: Column<Row> }): JSX.Element {
  const key = keyOf(column);
  const sorted = order === key ? "ascending" : order === `-${key}` ? "descending" : undefined;
  const sort = onSort && (() => onSort(sorted === "ascending" ? `-${key}` : sorted ? undefined : key));
  return (
    <th scope="col" class={classOf(column)} aria-sort={sorted}>
      <Term label={column.label.replace(" %", "\u00a0%")} help={column.help} onPress={sort} />
    </th>
  );
}

function contentOf<Row>({ cell, format, value }: Column<Row>, row: Row): ComponentChildren {
  const own = value(row);
  const plain = typeof own === "boolean" ? yesOrNo(own) : typeof own === "number" && format ? format(own) : own;
  return (cell ? cell(row) : plain) ?? <span class="quiet">–</span>;
}

/** A table's markup. Alone, it suits a few fixed rows. */
export function Table<Row>(props: TableProps<Row> & Sorting): JSX.Element {
  const { label, columns, rows, instead, order, onSort } = props;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a wide table
    <section class="scrolls" aria-label={label} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <Heading key={keyOf(column)} column={column} order={order} onSort={onSort} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => {
            const replacement = instead?.(row);
            const [first, ...rest] = replacement ? columns.slice(0, replacement.from) : columns;
            return (
              <tr key={index}>
                <th scope="row" class={classOf(first)}>
                  <div class="name">{contentOf(first, row)}</div>
                </th>
                {rest.map((column) => (
                  <td key={keyOf(column)} class={classOf(column)}>
                    {contentOf(column, row)}
                  </td>
                ))}
                {replacement && (
                  <td class="wraps" colSpan={columns.length - rest.length - 1}>
                    {replacement.content}
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
