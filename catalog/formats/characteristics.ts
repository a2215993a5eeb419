/** A key may explain its codes in brackets, as in "status (1=control, 2=case): 2". */
const BRACKETED = /\([^()]*\)|\[[^[\]]*\]/g;
/** Or it does so without brackets, as in "status 1=control, 2=case:2". */
const EXPLAINS_CODES = /^[^:=]*\b\d ?=[^:=]*[,;/] ?\d ?=/;
const PART_END = /[;,|]\s*/g;

type Pair = [key: string | undefined, value: string];

/** The keys and values in one cell of GEO's characteristics. Older series put all of a sample's in one. */
export function readCharacteristics(text: string): Pair[] {
  const masked = text.replace(BRACKETED, (inside) => "_".repeat(inside.length));
  const isColonInValue = /^[^:]*=/.test(masked) && !EXPLAINS_CODES.test(masked);
  const mark = [": ", ":", "="].find((own) => masked.includes(own) && !(own === ":" && isColonInValue));
  if (!mark) return [[undefined, text]];
  // A semicolon parts keys more surely than a comma, which stands in values too.
  const ends = [...masked.matchAll(PART_END)];
  for (const separator of ";|,") {
    const starts = [0, ...ends.filter(([end]) => end[0] === separator).map((end) => end.index + end[0].length)];
    const parts = starts.map((start, part) => ({ start, text: masked.slice(start, starts[part + 1]) }));
    const keyed = parts.filter((part) => /^\p{L}/u.test(part.text) && part.text.includes(mark));
    const isPlain = mark === ": " || parts.every((part) => keyed.includes(part) || part.text === "");
    if (keyed.length < 2 || keyed[0].start > 0 || !isPlain) continue;
    return keyed.map(({ start }, part) => {
      const end = keyed[part + 1]?.start;
      return pairAt(text.slice(start, end).replace(/\s*[;,|]\s*$/, ""), masked.slice(start, end).indexOf(mark));
    });
  }
  return [pairAt(text, masked.indexOf(mark))];
}

function pairAt(text: string, at: number): Pair {
  const key = text.slice(0, at).trim();
  return key ? [key, text.slice(at + 1).trim()] : [undefined, text];
}
