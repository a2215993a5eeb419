import { LRUCache } from "lru-cache";
import type { Codec } from "./codec.ts";

/** Two of a night, and two of the night before. */
const TABLES_REMEMBERED = 4;

/** For a long list that many activities read: the same bytes are decoded once. Values are shared, so only read them. */
export function remembered<T extends object>(codec: Codec<T>): Codec<T> {
  const bySeal = new LRUCache<string, T>({ max: TABLES_REMEMBERED });
  return {
    encode: codec.encode,
    decode(table) {
      const seal = table.schema.metadata.get("matryoshka.seal") ?? "";
      const value = bySeal.get(seal) ?? codec.decode(table);
      if (seal) bySeal.set(seal, value);
      return value;
    },
  };
}
