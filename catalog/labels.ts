import { stripVTControlCharacters } from "node:util";
import { greatest, groups } from "d3-array";
import { list, quote } from "./wording.ts";

export interface LabelGroup {
  name: string;
  samples: number[];
}

/** Most labels: words of ASCII, with single blanks between them. */
const isPlain = (text: string): boolean => !/[^ -~]|^ | $| {2}/.test(text);

/** Without padding, and without the invisible characters that come along when text is pasted. */
export function tidy(text: string): string {
  if (isPlain(text)) return text;
  return stripVTControlCharacters(text)
    .normalize("NFC")
    .replace(/[\u00ad\u200b\u200e\u200f\u2060]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** Labels and column names that differ only in case, padding, letter width or a final full stop are the same. */
export function fold(text: string): string {
  if (isPlain(text) && !text.endsWith(".")) return text.toLowerCase();
  return tidy(text)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\p{L})\.$/u, "");
}

/** UTF-8 bytes sort in code-point order; JavaScript's UTF-16 strings do not. */
export function byCodePoint(first: string, second: string): number {
  return Buffer.compare(Buffer.from(first), Buffer.from(second));
}

/** The samples of each label, under its commonest spelling. Samples with the label "" are in no group. */
export function groupLabels(labels: readonly string[]): LabelGroup[] {
  return groups(labels.keys(), (sample) => fold(labels[sample])).flatMap(([key, samples]) => {
    if (samples.length === 1) return key === "" ? [] : { name: tidy(labels[samples[0]]), samples };
    const spellings = groups(samples, (sample) => tidy(labels[sample]));
    const [name] = greatest(spellings, ([, same]) => same.length) ?? [""];
    return key === "" ? [] : { name, samples };
  });
}

export function describeGroups(all: readonly LabelGroup[]): string {
  return list(
    all.map(({ name, samples }) => `${quote(name)} (${samples.length})`),
    String,
  );
}
