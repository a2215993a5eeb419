import type { JSX } from "preact";
import type { Measure, Performance } from "../../methods/outcomes/measures.ts";
import type { Estimate } from "../../methods/statistics/wilson.ts";
import { heldOutInterval, interval, oneDecimal, percent, twoDecimals } from "../format.ts";
import { TERMS } from "../terms.ts";
import { twoLines } from "./cells.tsx";
import { type Column, keyOf } from "./column.ts";
import type { Fact } from "./facts.tsx";

/** Beyond this, an error says no more than guessing does. */
const GREATEST_PERCENT = 75;
const METER_WIDTH = 54;

type Heading = Pick<Fact, "label" | "help"> & { key?: string };

/** An estimate with its 95% interval under it. */
export function estimateColumn<Row>(
  heading: Heading,
  of: (row: Row) => Estimate | undefined,
  format = twoDecimals,
): Column<Row> {
  function cell(row: Row): JSX.Element | undefined {
    const own = of(row);
    return own && twoLines(format(own.value), interval(own, format));
  }
  const key = keyOf(heading);
  const alsoSaved = {
    [`${key}_lower`]: (row: Row) => of(row)?.lower,
    [`${key}_upper`]: (row: Row) => of(row)?.upper,
  };
  return { ...heading, value: (row) => of(row)?.value, alsoSaved, format, cell };
}

/** The same for an error in percent, with a line on which a tick marks guessing. */
export function errorColumn<Row>(
  heading: Heading,
  of: (row: Row) => Estimate | undefined,
  limits = heldOutInterval,
): Column<Row> {
  function cell(row: Row): JSX.Element | undefined {
    const error = of(row);
    return error && <Meter error={error} limits={limits(error)} />;
  }
  return { ...estimateColumn(heading, of, oneDecimal), cell };
}

export function heldOutFact(error?: Estimate): Fact {
  const value = percent(oneDecimal(error?.value));
  return { label: "Held-out error", value, detail: error && heldOutInterval(error), help: TERMS.heldOut };
}

export const formatOf = ({ isPercent }: Measure): typeof oneDecimal => (isPercent ? oneDecimal : twoDecimals);

/** Any outcome's held-out measure. */
export function measureFact(measure: Measure, heldOut?: Performance): Fact {
  const [own, format] = [heldOut?.[measure.name], formatOf(measure)];
  return {
    label: `Held-out ${measure.title}`,
    value: measure.isPercent ? percent(format(own?.value)) : format(own?.value),
    detail: own && interval(own, format),
    help: `${measure.help ?? ""} Each sample was scored by a panel that was chosen without it.`,
  };
}

function Meter({ error, limits }: { error: Estimate; limits: string }): JSX.Element {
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

/** For a download. */
export function estimateCells(name: string, estimate?: Estimate): Record<string, number | undefined> {
  return { [name]: estimate?.value, [`${name}_lower`]: estimate?.lower, [`${name}_upper`]: estimate?.upper };
}
