import type { Kind } from "../../../steps/split/tables.ts";

type Format = (value?: number) => string | undefined;

function formatWith(options: Intl.NumberFormatOptions): Format {
  const { format } = new Intl.NumberFormat("en-US", options);
  return (value) => (value === undefined ? undefined : format(value));
}

export const whole = formatWith({ maximumFractionDigits: 0 });
export const upToOneDecimal = formatWith({ maximumFractionDigits: 1 });
export const oneDecimal = formatWith({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
export const twoDecimals = formatWith({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const probability: Format = (value) => (value === undefined ? value : String(Number(value.toPrecision(3))));
export const significant: Format = (value) => value?.toPrecision(4);

/** M2 = 0 is what LSD1 counts, so a small error is never rounded to it. */
export const errorRate: Format = (value) => (value && value < 0.01 ? value.toPrecision(1) : twoDecimals(value));

export function interval({ lower, upper }: { lower: number; upper: number }, format = oneDecimal): string {
  return `${format(lower)} to ${format(upper)}`;
}

/** An MNM that is not proven shows both of its bounds. */
export function bounds(lower?: number, upper?: number): string | undefined {
  return lower === undefined || lower === upper ? whole(upper) : `${whole(lower)} to ${whole(upper)}`;
}

export const setName = ({ kind, set, type }: { kind: Kind; set: number; type?: number }): string =>
  `${kind.toUpperCase()} ${type === 2 ? "leftover" : set}`;

export const yesOrNo = (value?: boolean): string | undefined => (value === undefined ? value : value ? "yes" : "no");

export const dateAndTime = (iso: string): string =>
  new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;
