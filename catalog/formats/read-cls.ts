import type { LocalFile } from "../dataset.ts";
import { InputError } from "../input-error.ts";
import { fold } from "../labels.ts";
import { checkShape } from "../limits.ts";
import { cellText } from "../table/table.ts";
import { count, list, quote } from "../wording.ts";
import { detectFormat } from "./detect-format.ts";
import { readLines } from "./read-lines.ts";

/** Its first line counts samples and classes, and its second names the classes. */
export async function isCls(file: LocalFile): Promise<boolean> {
  if ((await detectFormat(file)) !== "text") return false;
  const lines = [];
  for await (const { text } of readLines(file.path)) if (lines.push(text.trim()) === 2) break;
  return /^\d+\s+\d+\s+1$/.test(lines[0]) && lines[1]?.startsWith("#");
}

/** The classes of a table's samples, in its order: the format has no ids. */
export async function readCls(path: string, samples: number): Promise<{ labels: string[]; notes: string[] }> {
  const lines: string[] = [];
  for await (const { text } of readLines(path)) checkShape(lines.push(text.trim()) - 2, 0);
  if (/^#numeric/i.test(lines[0])) throw new InputError("it holds a continuous phenotype, not classes.");
  const [promisedSamples, promisedClasses] = words(lines[0] ?? "").map(Number);
  if (!(promisedSamples > 0 && promisedClasses > 0) || !lines[1]?.startsWith("#")) {
    throw new InputError('a CLS file starts with its numbers of samples and classes, then "#" and the class names.');
  }
  const [names, tokens] = [lines[1].slice(1), lines.slice(2).join("\n")].map((line, index) => {
    // Between tabs, a name can have spaces.
    const tabbed = line.trim().split(/[\t\n]+/);
    return (tabbed.length === [promisedClasses, promisedSamples][index] ? tabbed : words(line)).map(cellText);
  });
  if (tokens.length !== promisedSamples || tokens.length !== samples) {
    throw new InputError(
      `it promises ${promisedSamples} labels and has ${tokens.length}; the table has ${count(samples, "sample")}.`,
    );
  }
  if (names.length !== promisedClasses) {
    throw new InputError(`it promises ${count(promisedClasses, "class")}, but names ${names.length}: ${list(names)}.`);
  }
  return nameTokens(tokens, names);
}

function words(line: string): string[] {
  return line.split(/\s+/).filter(Boolean);
}

/** A label is a class's name, or its number from 0 (GenePattern), or stands for the names in order of appearance (GSEA). */
function nameTokens(tokens: string[], names: string[]): { labels: string[]; notes: string[] } {
  const distinct = [...new Set(tokens)];
  const known = new Set(names.map(fold));
  if (distinct.every((token) => known.has(fold(token)))) return { labels: tokens, notes: [] };
  const isComplete = distinct.length === names.length;
  const base = (isComplete ? [0, 1] : [0]).find((from) =>
    distinct.every((token) => /^\d+$/.test(token) && names[Number(token) - from]),
  );
  if (base === undefined && (!isComplete || distinct.some((token) => known.has(fold(token))))) {
    throw new InputError(`its labels, ${list(distinct)}, do not match its classes, ${list(names)}.`);
  }
  const nameOf = (token: string): string => names[base === undefined ? distinct.indexOf(token) : Number(token) - base];
  const isPlain = base !== undefined && distinct.every((token, order) => nameOf(token) === names[order]);
  const reading = distinct.map((token) => `${quote(token)} as ${quote(nameOf(token))}`);
  return { labels: tokens.map(nameOf), notes: isPlain ? [] : [`In the CLS file, read ${list(reading, String)}.`] };
}
