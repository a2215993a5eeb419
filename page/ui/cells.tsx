import { rollups } from "d3-array";
import { type ComponentChildren, Fragment, type JSX } from "preact";
import { shorten } from "../format.ts";
import { links } from "../route.ts";

const LONGEST_GENE = 32;

export const twoLines = (first: ComponentChildren, second: ComponentChildren): JSX.Element => (
  <>
    {first}
    <small>{second}</small>
  </>
);

/** A name that wraps after its underscores and dots, before it has to break anywhere. */
export function Breakable({ name }: { name: string }): JSX.Element {
  return <b>{name.split(/(?<=[_.])/).flatMap((part, place) => [part, <wbr key={place} />])}</b>;
}

/** A probe of several genes leads to the first. */
export function GeneLink({ name }: { name: string }): JSX.Element {
  return <a href={links.gene(name.split("///")[0].trim())}>{shorten(name, LONGEST_GENE)}</a>;
}

/** A panel on one line. Several probes of one gene are named once. */
export function GeneList({ genes, most = genes.length }: { genes: readonly string[]; most?: number }): JSX.Element {
  const probes = rollups(genes, ({ length }) => length, String);
  return (
    <span class={probes.length > 3 ? "many-genes" : undefined}>
      {probes.slice(0, most).map(([name, count], place) => (
        <Fragment key={name}>
          {place > 0 && ", "}
          <GeneLink name={name} />
          {count > 1 && `\u00a0(${count}\u00a0probes)`}
        </Fragment>
      ))}
      {probes.length > most && ` and ${probes.length - most} more`}
    </span>
  );
}
