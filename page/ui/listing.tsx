import type { JSX } from "preact";
import type { Listing } from "../payloads.ts";
import { links } from "../route.ts";
import type { Column } from "./column.ts";
import { DataTable } from "./data-table.tsx";

/** `array` is the one whose sets its cells name, such as "SM 2". */
export function ListingTable({ listing, array = "" }: { listing: Listing; array?: string }): JSX.Element {
  const { id, title, lead, rows } = listing;
  function hrefOf(link: "gene" | "set", text: string): string {
    const set = Number(text.split(" ")[1]);
    return link === "gene" ? links.gene(text) : links.set(array, { kind: text.startsWith("SM") ? "sm" : "bgs", set });
  }
  const columns = listing.columns.map(
    ({ link, ...column }, index): Column<Listing["rows"][number]> => ({
      ...column,
      value: (row) => row[index] ?? undefined,
      cell: link && ((row) => <a href={hrefOf(link, String(row[index]))}>{row[index]}</a>),
      ...(typeof rows[0]?.[index] === "string" ? { wraps: !link } : { format: (value) => value?.toLocaleString("en") }),
    }),
  );
  return (
    <>
      <p class="lead">{lead}</p>
      {rows.length > 0 && <DataTable id={id} label={title} file={id} columns={columns} rows={rows} pageSize={10} />}
    </>
  );
}
