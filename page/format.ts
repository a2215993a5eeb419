import type { Estimate } from "../methods/statistics/wilson.ts";
import { beatsGuessing } from "../methods/verdict/criteria.ts";
import type { SetKind } from "./payloads.ts";

export { briefProbability as probability } from "../catalog/wording.ts";

type Format = (value?: number) => string | undefined;

/** The terminal uses these too: 0.975 is 0.98 here, as a reader of the file would round it, but 0.97 by `toFixed`. */
function formatWith(options: Intl.NumberFormatOptions): Format {
  const { format } = new Intl.NumberFormat("en-US", { signDisplay: "negative", ...options });
  return (value) => (value === undefined ? undefined : format(value));
}

export const whole = formatWith({ maximumFractionDigits: 0 });
export const upToOneDecimal = formatWith({ maximumFractionDigits: 1 });
export const oneDecimal = formatWith({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
export const twoDecimals = formatWith({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const threeDecimals = formatWith({ minimumFractionDigits: 3, maximumFractionDigits: 3 });
export const significant: Format = (value) => value?.toPrecision(4);

/** M2 = 0 is what LSD1 counts, so a small error is never rounded to it. */
export const errorRate: Format = (value) => (value && value < 0.01 ? value.toPrecision(1) : twoDecimals(value));

export function interval({ lower, upper }: { lower: number; upper: number }, format = oneDecimal): string {
  return `${format(lower)} to ${format(upper)}`;
}

/** For a terminal's narrow columns, and limits that can't be negative. */
export function briefInterval({ lower, upper }: { lower: number; upper: number }, format = oneDecimal): string {
  return `${format(lower)}-${format(upper)}`;
}

/** In whole percents, rounded outwards, except that an interval that lies below 50 must not seem to reach it. */
export function heldOutLimits({ lower, upper }: Estimate): [number, number] {
  return [Math.floor(lower), beatsGuessing(upper) && upper > 49 ? 49 : Math.ceil(upper)];
}

/** An array's held-out error, with the limits that the terminal prints. */
export const heldOutInterval = (error: Estimate): string => heldOutLimits(error).join(" to ");

/** A measure with its interval: "62.0% (55.1 to 68.7)", or "0.41 (0.22 to 0.57)". */
export function measured(estimate: Estimate, { isPercent = false }: { isPercent?: boolean } = {}): string {
  return isPercent
    ? `${oneDecimal(estimate.value)}% (${interval(estimate, oneDecimal)})`
    : `${twoDecimals(estimate.value)} (${interval(estimate, twoDecimals)})`;
}

export const percent = (text?: string): string | undefined => text && `${text}%`;

/** How many times higher a gene is in the class that has more of it. */
export function foldChange(log2: number): string {
  const times = 2 ** Math.abs(log2);
  return `${times < 10 ? oneDecimal(times) : whole(Number(times.toPrecision(2)))}×`;
}

/** An MNM that is not proven shows both of its bounds. */
export function bounds(lower?: number, upper?: number): string | undefined {
  return lower === undefined || lower === upper ? whole(upper) : `${whole(lower)} to ${whole(upper)}`;
}

export const setName = ({ kind, set, type }: { kind: SetKind; set: number; type?: number }): string =>
  `${kind.toUpperCase()} ${type === 2 ? "leftover" : set}`;

export const yesOrNo = (value?: boolean): string | undefined => (value === undefined ? value : value ? "yes" : "no");

export const dateAndTime = (iso: string): string =>
  new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

/** Shortens names so that different ones stay different: at the end, in the middle or at the start, or else less. */
export function shortenApart(names: readonly string[], length: number): string[] {
  const distinct = new Set(names).size;
  for (let room = length; ; room += 4) {
    for (const tail of [0, room >> 1, room - 1]) {
      const short = names.map((name) =>
        name.length > room ? `${name.slice(0, room - 1 - tail)}…${name.slice(name.length - tail)}` : name,
      );
      if (new Set(short).size === distinct) return short;
    }
  }
}

/** "a, b and c". */
export const inWords = (items: readonly string[]): string => new Intl.ListFormat("en-GB").format(items);
