import type { Column } from "../outcome.ts";

const EVENT =
  /^(dead|death|deceased|died|dod|expired|event|relapsed?|recurr(ed|ence|ent)|progress(ed|ion)|metastas[ei]s)\b/;
const NO_EVENT = /^(alive|living|survived|survivor|censor(ed)?|ned|awd|remission|.*\bfree|diseasefree)\b/;
const NEGATION = /^(no|not|non|without) ?/;
/** "Relapse: no" is no event, and "dead, tumour free" or "died of other causes" is one for some endpoints only. */
const QUALIFIED = /\b(no|not|non\w*|none|never|false|0|without|free|others?|unrelated|unknown)\b/;
const [YES, NO] = [/^(1|y|yes|t|true)$/, /^(0|n|no|f|false)$/];
/** Under such a name, 1 or "yes" may as well mean that nothing happened. */
const NAMED_FOR_NO_EVENT = /\b(cens\w*|alive|living|survived|survivor|free)\b|^(\d+ \w+ )?survival$/;
const NAMED_FOR_EVENT = /\b(events?|status|dead|death|died|deceased)\b/;

/** In lower case, with a space for each run of other signs and at each change of case. */
export function wordsOf(text: string): string {
  return text
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** Undefined unless the words themselves tell. A code before them, as in "1:DECEASED", adds nothing. */
export function meansEvent(cell: string): boolean | undefined {
  const words = wordsOf(cell).replace(/^\d (?=\p{L})/u, "");
  if (EVENT.test(words) && !/^\w+ free$/.test(words)) return QUALIFIED.test(words) ? undefined : true;
  if (NO_EVENT.test(words)) return false;
  return NEGATION.test(words) && EVENT.test(words.replace(NEGATION, "")) ? false : undefined;
}

export function isFlag(cell: string): boolean | undefined {
  return YES.test(keyOf(cell)) ? true : NO.test(keyOf(cell)) ? false : undefined;
}

/** Signs count here: -1 is not 1. */
function keyOf(cell: string): string {
  return cell.trim().toLowerCase().replace(/\.0+$/, "");
}

/** Whether each sample had the event: undefined for an empty cell. `declared` are the values that mean it. */
export function readEvents(
  { name, cells }: Column,
  declared?: readonly string[],
): (boolean | undefined)[] | { problem: string } {
  const values = [...new Set(cells.filter(Boolean))];
  const shown = values
    .slice(0, 5)
    .map((value) => `"${value}"`)
    .join(", ");
  const under = (meaning: (cell: string) => boolean | undefined): (boolean | undefined)[] =>
    cells.map((cell) => (cell ? meaning(cell) : undefined));
  if (declared) {
    const unknown = declared.find((own) => !values.some((value) => keyOf(value) === keyOf(own)));
    if (unknown !== undefined) return { problem: `"${name}" has no value "${unknown}". It holds ${shown}.` };
    return under((cell) => declared.some((own) => keyOf(own) === keyOf(cell)));
  }
  if (values.every((value) => meansEvent(value) !== undefined)) return under(meansEvent);
  const words = wordsOf(name);
  // "Event-free survival status" and a legend in the name, such as "1 = alive", are not plain.
  const isPlain = !NAMED_FOR_NO_EVENT.test(words) || (NAMED_FOR_EVENT.test(words) && /\bfree survival\b/.test(words));
  if (isPlain && values.every((value) => isFlag(value) !== undefined)) return under(isFlag);
  const example = values.find(meansEvent) ?? values.toSorted().at(-1);
  return {
    problem:
      `"${name}" holds ${shown}, and it is not plain which means the event. ` +
      `Name that value, or several with commas, as in --event "${name}=${example}".`,
  };
}
