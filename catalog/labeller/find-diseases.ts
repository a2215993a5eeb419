import { type AskedDisease, askedDisease } from "./asked-disease.ts";
import { type Disease, keyOf, ontology, stemOf } from "./ontology.ts";
import { ownKeysOf, type Relation, relationOf } from "./relate-names.ts";
import { memoize, wordsOf } from "./words.ts";

export interface Mention {
  start: number;
  end: number;
  relation: Relation;
  diseases: Disease[];
}

export interface DiseaseFinder extends AskedDisease {
  /** The diseases that these words name, the longest name first at each place. */
  mentionsIn(words: readonly string[]): Mention[];
  /** The words as a phrase, with each disease's name replaced by its relation to the one that was asked for. */
  mark(words: readonly string[]): string;
}

const LONGEST_NAME = 7;
/** A shorter word that is one letter off is often another word. */
const SHORTEST_MISSPELT = 9;

let last: DiseaseFinder | undefined;

export function diseaseFinder(question: string): DiseaseFinder {
  if (last?.question !== question) last = makeFinder(askedDisease(question));
  return last;
}

function makeFinder(asked: AskedDisease): DiseaseFinder {
  const { byName, stems } = ontology();
  const ownKeys = ownKeysOf(asked);
  const ownStems = new Set([...ownKeys].flatMap((key) => key.split(" ")));
  const isKnown = (stem: string): boolean => stem === "" || stems.has(stem) || ownStems.has(stem);
  const corrected = corrector(keyOf(wordsOf(asked.names[0])).split(" "));
  // A word that is in no disease's name has a comma for its stem, and ends a name as a comma does.
  const stemFor = memoize((word) => (isKnown(stemOf(word)) ? stemOf(word) : (corrected(stemOf(word)) ?? ",")));
  const relations = new Map<string, Relation>();

  function mentionAt(words: readonly string[], stemmed: string[], start: number): Mention | undefined {
    let end = start;
    while (end < words.length && end - start < LONGEST_NAME && stemmed[end] !== ",") end++;
    for (; end > start && stemmed[start] !== ""; end--) {
      if (stemmed[end - 1] === "" || words[end - 1] === "non") continue;
      const key = stemmed.slice(start, end).filter(Boolean).sort().join(" ");
      const diseases = byName.get(key);
      if (ownKeys.has(key)) return { start, end, relation: "SAME", diseases: asked.diseases };
      if (!diseases) continue;
      const phrase = words.slice(start, end).join(" ");
      const relation = relations.get(phrase) ?? relationOf(phrase, key, asked);
      relations.set(phrase, relation);
      return { start, end, relation, diseases };
    }
    return undefined;
  }

  function mentionsIn(words: readonly string[]): Mention[] {
    const stemmed = words.map(stemFor);
    // In "non-allergic asthma", only the first word is denied.
    const isQualified = ({ start, end, relation }: Mention): boolean =>
      words[start - 1] === "non" &&
      end > start + 1 &&
      /SAME|SUBTYPE/.test(relation) &&
      !ownKeys.has(stemmed[start]) &&
      mentionAt(words, stemmed, start + 1)?.relation === "SAME";
    const mentions = [];
    for (let start = 0; start < words.length; start++) {
      const mention = mentionAt(words, stemmed, start);
      if (!mention || isQualified(mention)) continue;
      mentions.push(mention);
      start = mention.end - 1;
    }
    return mentions;
  }

  function mark(words: readonly string[]): string {
    const marked = [...words];
    for (const { start, end, relation } of mentionsIn(words).reverse()) marked.splice(start, end - start, relation);
    return marked.join(" ");
  }

  return { ...asked, mentionsIn, mark };
}

/** Two words are a slip apart if they are the same once each has lost a letter, or none. */
function corrector(rightWords: string[]): (word: string) => string | undefined {
  const shortened = (word: string): string[] => [
    word,
    ...[...word].map((_, at) => word.slice(0, at) + word.slice(at + 1)),
  ];
  const long = rightWords
    .filter(({ length }) => length >= SHORTEST_MISSPELT)
    .map((right) => ({ right, near: shortened(right) }));
  const isSlip = (word: string, { right, near }: (typeof long)[number]): boolean =>
    word[0] === right[0] &&
    Math.abs(word.length - right.length) < 2 &&
    shortened(word).some((one) => near.includes(one));
  return (word) => long.find((one) => isSlip(word, one))?.right;
}
