import type { JSX } from "preact";
import { type Column, keyOf } from "./column.ts";
import { Term } from "./term.tsx";

export function classOf<Row>({ format, wraps, isCompanion }: Column<Row>): string {
  return [format && "number", wraps && "wraps", isCompanion && "companion"].filter(Boolean).join(" ");
}

interface HeadingProps<Row> {
  column: Column<Row>;
  order?: string;
  onSort?(order?: string): void;
}

/** A press sorts up, then down, then as at first. */
export function Heading<Row>({ column, order, onSort }: HeadingProps<Row>): JSX.Element {
  const key = keyOf(column);
  const sorted = order === key ? "ascending" : order === `-${key}` ? "descending" : undefined;
  const sort = onSort && (() => onSort(sorted === "ascending" ? `-${key}` : sorted ? undefined : key));
  return (
    <th scope="col" class={classOf(column)} aria-sort={sorted}>
      <Term label={column.label.replace(" %", "\u00a0%")} help={column.help} onPress={sort} />
    </th>
  );
}
