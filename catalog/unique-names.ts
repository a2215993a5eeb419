import { createHash } from "node:crypto";

const SUFFIX_LENGTH = 6;

/**
 * Names that differ even where letter case does not count, as on macOS disks. Those that collide get a suffix from
 * their own `identity`, so that it does not depend on their order.
 */
export function uniqueNames(items: readonly { name: string; identity: string }[]): string[] {
  const groups = new Map<string, number>();
  for (const { name } of items) groups.set(name.toLowerCase(), (groups.get(name.toLowerCase()) ?? 0) + 1);
  const taken = new Set(groups.keys());
  return items.map(({ name, identity }) => {
    if (groups.get(name.toLowerCase()) === 1) return name;
    const suffixed = `${name}-${createHash("sha256").update(identity).digest("hex").slice(0, SUFFIX_LENGTH)}`;
    let unique = suffixed;
    for (let repeat = 2; taken.has(unique.toLowerCase()); repeat++) unique = `${suffixed}-${repeat}`;
    taken.add(unique.toLowerCase());
    return unique;
  });
}

const LONGEST_PART = 60;

/** Safe as a folder's name, in a key and in a link, whatever the input calls its dataset and classes. */
export function arrayName(dataset: string, classes: readonly string[], outcome?: string): string {
  if (outcome) return `${slug(dataset)}.${slug(outcome)}`;
  return classes.length === 2 ? `${slug(dataset)}.${classes.map(slug).join("_vs_")}` : slug(dataset);
}

/** A dataset's name for each of its cell types. They differ in an array's name too, which is cut short and has no signs. */
export function cellTypeNames(dataset: string, types: readonly string[]): string[] {
  const spelt = (type: string): string => slug(type.replaceAll("+", "pos "));
  const room = LONGEST_PART - SUFFIX_LENGTH - 1;
  return uniqueNames(
    types.map((type) => ({ name: `${slug(dataset)}-${spelt(type)}`.slice(0, room), identity: `${dataset} ${type}` })),
  );
}

export function slug(text: string): string {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "");
  return (plain.match(/\w+/g)?.join("-") ?? "x").slice(0, LONGEST_PART);
}
