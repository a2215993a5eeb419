const LONGEST_QUOTE = 60;
const LONGEST_LIST = 12;

/** A user's text, fit for a message: short, and with no control character that a terminal would obey. */
export function quote(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `"${short.replace(/\p{Cc}/gu, " ")}"`;
}

export function list(items: readonly string[], show: (item: string) => string = quote): string {
  const rest = items.length - LONGEST_LIST;
  const shown = items.slice(0, LONGEST_LIST).map((item) => show(item));
  return `${shown.join(", ")}${rest > 0 ? ` and ${count(rest)} more` : ""}`;
}

export function count(number: number, noun = ""): string {
  const plural = number === 1 || noun === "" ? "" : noun.endsWith("s") ? "es" : "s";
  return `${number.toLocaleString("en-US")} ${noun}${plural}`.trimEnd();
}

/** The permutation test's fitted tail was confirmed this far. */
const LEAST_SHOWN_P = 1e-6;

/** The permutation test's p or q. With a `name`, as in "p = 0.03" and "p < 1e-6". */
export function chanceText(value?: number, name?: "p" | "q"): string | undefined {
  const isBeyond = value !== undefined && value < LEAST_SHOWN_P;
  const text = isBeyond ? `< ${briefProbability(LEAST_SHOWN_P)}` : briefProbability(value);
  return name && text ? `${name} ${isBeyond ? "" : "= "}${text}` : text;
}

export function briefProbability(value?: number): string | undefined {
  if (value === undefined) return undefined;
  return value < 1e-4 ? value.toExponential(0) : String(Number(value.toPrecision(2)));
}
