import { group } from "d3-array";
import { list } from "../wording.ts";

/** How the ids of a sheet meet those of a table. */
export interface Matching {
  /** The sheet's id of each sample that has one. */
  idOf: Map<string, string>;
  /** The samples whose id is spelled otherwise there, beyond letter case. */
  respelled: string[];
  /** Spellings that fit several ids of the other side. */
  clashes: string[][];
}

/** A path's last words say what it is. */
const MOST_WORDS = 40;
const LONGEST_ID_IN_WORDS = 16;
const LONGEST_SHOWN = 50;

/** Each rule gives the spellings by which an id may stand on the other side, the most complete first. */
type Rule = (id: string) => string[];

const samePunctuationAside: Rule = (id) => [wordsOf(id).join(" ")];
/** A longer barcode, or a file's name. */
const startOfName: Rule = (id) => runsFrom(wordsOf(id.slice(id.search(/[^/\\]*$/))), 0);
/** A folder of a path, or a name after a prefix. Short numbers are left alone: 1 is in too many names. */
const anywhere: Rule = (id) => {
  const words = wordsOf(id);
  const runs = words.flatMap((_, start) => runsFrom(words, start)).filter((run) => /\p{L}|\d{4}/u.test(run));
  return runs.sort((first, second) => second.length - first.length);
};

/** Ids that are equal, or equal but for their letter case where case tells none apart. */
export function matchPlainly(samples: readonly string[], ids: readonly string[]): Matching {
  const known = new Set(ids);
  const idOf = new Map(samples.flatMap((id) => (known.has(id) ? [[id, id]] : [])));
  if (idOf.size < samples.length) {
    const [inTable, inSheet] = [samples, [...known]].map((all) => group(all, (id) => id.toLowerCase()));
    for (const [key, [sample, twin]] of inTable) {
      const [id, rival] = inSheet.get(key) ?? [];
      if (id && twin === undefined && rival === undefined) idOf.set(sample, id);
    }
  }
  return { idOf, respelled: [], clashes: [] };
}

/**
 * Also joins looser spellings, where they are one to one: R's dots and X, a longer barcode, a path. An id counts as part
 * of another only where that is the rule, since S1 and S1_2 are two samples in a table whose other ids match as they are.
 */
export function matchLoosely(samples: readonly string[], ids: readonly string[]): Matching {
  const distinct = [...new Set(ids)].filter(Boolean);
  const plain = matchPlainly(samples, distinct);
  const taken = new Set(plain.idOf.values());
  const [lacking, free] = [samples.filter((id) => !plain.idOf.has(id)), distinct.filter((id) => !taken.has(id))];
  if (lacking.length === 0 || free.length === 0) return plain;
  let best = plain;
  for (const rule of [samePunctuationAside, startOfName, anywhere]) {
    if (rule !== samePunctuationAside && reach(best) >= Math.min(samples.length, distinct.length) / 2) break;
    for (const isSampleLonger of [true, false]) {
      const { pairs, clashes } = isSampleLonger ? pairUp(lacking, free, rule) : pairUp(free, lacking, rule);
      const joined = pairs.map(([long, short]): [string, string] => (isSampleLonger ? [long, short] : [short, long]));
      const found = { idOf: new Map([...plain.idOf, ...joined]), respelled: joined.map(([id]) => id), clashes };
      if (reach(found) > reach(best)) best = found;
    }
  }
  return best;
}

function reach({ idOf, clashes }: Matching): number {
  return idOf.size + clashes.length;
}

function pairUp(longer: string[], shorter: string[], rule: Rule): { pairs: string[][]; clashes: string[][] } {
  const bySpelling = group(shorter, (id) => samePunctuationAside(id)[0]);
  const claims = group(longer, (id) => rule(id).find((spelling) => bySpelling.has(spelling)) ?? "");
  claims.delete("");
  const groups = [...claims].map(([spelling, claimants]) => [...claimants, ...(bySpelling.get(spelling) ?? [])]);
  return { pairs: groups.filter(({ length }) => length === 2), clashes: groups.filter(({ length }) => length > 2) };
}

/** Runs of letters and of digits, so that S1 starts S1Aligned but not S10. R puts an X before a digit, and Excel drops zeros. */
function wordsOf(id: string): string[] {
  const words = id
    .replace(/^X(?=[\d._])/, "")
    .toLowerCase()
    .match(/\p{L}+|\d+/gu);
  return words?.slice(-MOST_WORDS).map((word) => word.replace(/^0+(?=\d)/, "")) ?? [];
}

function runsFrom(words: string[], start: number): string[] {
  const longest = Math.min(words.length - start, LONGEST_ID_IN_WORDS);
  return Array.from({ length: longest }, (_, cut) => words.slice(start, start + longest - cut).join(" "));
}

/** Long ids, such as paths, from where they start to differ. */
export function listIds(ids: readonly string[]): string {
  const long = ids.filter(({ length }) => length > LONGEST_SHOWN);
  if (long.length === 0) return list(ids);
  let shared = 0;
  while (shared < long[0].length && long.every((id) => id[shared] === long[0][shared])) shared++;
  const cut = long[0].slice(0, shared).search(long.length > 1 ? /[^/\\]{0,20}$/ : /[^/\\]*$/);
  return list(ids.map((id) => (id.length > LONGEST_SHOWN && cut > 0 ? `…${id.slice(cut)}` : id)));
}
