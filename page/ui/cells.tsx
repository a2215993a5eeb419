import { rollups } from "d3-array";
import { type ComponentChildren, Fragment, type JSX } from "preact";
import type { Estimate } from "../../methods/statistics/wilson.ts";
import { interval, oneDecimal, shorten } from "../format.ts";
import { links } from "../route.ts";

const LONGEST_GENE = 32;
/** Beyond this, an error says no more than guessing does. */
const GREATEST_PERCENT = 75;
const METER_WIDTH = 54;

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

/** An error and its interval, in numbers and as a line with a tick where guessing lies. */
export function MeteredError({ error, limits = interval(error) }: { error: Estimate; limits?: string }): JSX.Element {
  const at = (percent: number): number => (METER_WIDTH * Math.min(percent, GREATEST_PERCENT)) / GREATEST_PERCENT;
  return (
    <div class="metered">
      <span>{twoLines(oneDecimal(error.value), limits)}</span>
      <svg class="meter" width={METER_WIDTH} height={14} aria-hidden="true">
        <path d={`M0 7H${METER_WIDTH}M${at(50)} 1v12`} class="track" />
        <path d={`M${at(error.lower)} 7H${at(error.upper)}`} class="range" />
        <circle cx={at(error.value)} cy={7} r={3.5} />
      </svg>
    </div>
  );
}
