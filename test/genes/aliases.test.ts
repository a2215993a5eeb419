import { expect, test } from "vitest";
import { byAlias, symbolsOfAlias } from "../../catalog/genes/human-genes.ts";

test("searching the text for an alias finds what the index does", () => {
  const some = [...byAlias().keys()].filter((_, index) => index % 700 === 0);
  for (const name of [...some, "p53", "CEA", "TP53", "futime", "protein-coding", ""]) {
    const indexed = byAlias().get(name.toUpperCase()) ?? [];
    expect(symbolsOfAlias(name), name).toEqual(new Set(indexed.map(({ symbol }) => symbol.toUpperCase())));
  }
});
