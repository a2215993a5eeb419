import type { Reading } from "./reading.ts";

/** How many samples a file has, and those that no array has, by the reason. */
export interface SampleFlow {
  found: number;
  /** With the first few ids. A reason starts with the word "samples". */
  leftOut: { count: number; ids: string[]; why: string }[];
}

const MOST_IDS = 10;
/** These are left out of a table that has been read, and so are in its count. A reader drops the others before. */
const COUNTED = /^samples (that you excluded|without an? |of too small a class|that the sheet lacks)/;

export function sampleFlow(reading: Reading = []): SampleFlow | undefined {
  const read = reading.find(({ role }) => role === "samples");
  if (!read) return undefined;
  const decisions = reading.filter(({ role, why }) => role === "left out" && why.startsWith("samples "));
  const dropped = new Set(decisions.flatMap(({ names, why }) => (COUNTED.test(why) ? [] : names)));
  const leftOut = decisions.flatMap(({ names, why }) => {
    // A sample with two reasons goes by the reader's.
    const ids = COUNTED.test(why) ? names.filter((id) => !dropped.has(id)) : names;
    return ids.length > 0 ? { count: ids.length, ids: ids.slice(0, MOST_IDS), why } : [];
  });
  return { found: read.count + dropped.size, leftOut };
}
