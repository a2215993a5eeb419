import type { Addition, Entry } from "./entry.ts";
import { InputError } from "./input-error.ts";
import { list, quote } from "./wording.ts";

const FLAGS = { exclude: "--exclude", setAside: "--set-aside" } as const;

type SampleLists = Pick<Entry, keyof typeof FLAGS>;

/**
 * Gives the samples that flags name to the datasets that they are meant for. An id means something within one table
 * alone, so where there are several it starts with its dataset: `colon:4`. Ids after it belong to the same dataset.
 */
export function withSampleFlags<Named extends Entry & { name: string }>(entries: Named[], flags: SampleLists): Named[] {
  const names = entries.map(({ name }) => name);
  const tables = new Set(entries.map(({ source, platform, sheet }) => JSON.stringify([source, platform, sheet])));
  const lists = new Map(names.map((name): [string, SampleLists] => [name, {}]));
  for (const field of ["exclude", "setAside"] as const) {
    let meant = tables.size === 1 ? names : [];
    for (const typed of flags[field] ?? []) {
      const named = names.find((name) => typed.startsWith(`${name}:`));
      if (named) meant = [named];
      if (meant.length === 0) {
        throw new InputError(
          `${FLAGS[field]}: there are several datasets, so say whose sample ${quote(typed)} is, as in ` +
            `${FLAGS[field]} DATASET:${quote(typed).slice(1, -1)}. The datasets are ${list(names)}.`,
        );
      }
      const id = named ? typed.slice(named.length + 1).trim() : typed;
      for (const name of meant)
        lists.set(name, { ...lists.get(name), [field]: [...(lists.get(name)?.[field] ?? []), id] });
    }
  }
  return entries.map((entry) => ({ ...entry, ...lists.get(entry.name) }));
}

/** `listed` also has the datasets that a filter has left out, whose additions are no mistake. */
export function withAdditions<Named extends Entry & { name: string }>(
  entries: Named[],
  additions: Addition[],
  listed: Named[],
): Named[] {
  const names = [...new Set([...entries, ...listed].map(({ name }) => name))];
  const stray = additions.find(({ dataset }) => !names.includes(dataset));
  if (stray) {
    throw new InputError(
      `The catalog sets samples aside in ${quote(stray.dataset)}, but has no such dataset. It has ${list(names)}.`,
    );
  }
  return entries.map((entry) => {
    const added = additions.flatMap(({ dataset, setAside }) => (dataset === entry.name ? setAside : []));
    return added.length > 0 ? { ...entry, setAside: [...new Set([...(entry.setAside ?? []), ...added])] } : entry;
  });
}
