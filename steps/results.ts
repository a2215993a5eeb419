import * as z from "zod";
import type { Codec } from "../store/codec.ts";
import type { Columns } from "../store/csv.ts";
import type { Store } from "../store/store.ts";
import type { PlannedArray, Selection } from "../store/tables/array.ts";

/** A kind of result in a record. Its writer and its readers share this value, so they can't disagree on a name. */
export interface Table<Result> {
  name: string;
  codec: Codec<Result>;
}

/** A result that is made in batches has an entry for each. */
export const entriesSchema = z.array(z.object({ name: z.string(), key: z.string() }));
export type Entries = z.infer<typeof entriesSchema>;

/** A record's results. Each method gives nothing for a step that did not run. */
export interface Kept {
  keysOf(table: Table<unknown>): string[];
  /** One result for each batch. */
  read<Result>(table: Table<Result>): Promise<Result[]>;
  /** The rows of all batches. */
  rows<Row>(table: Table<Row[]>): Promise<Row[]>;
}

/** Each result is read once, and shared: treat it as read-only. */
export function keptIn(store: Store, entries: Entries, known = new Map<string, unknown>()): Kept {
  const keysOf: Kept["keysOf"] = (table) => entries.filter(({ name }) => name === table.name).map(({ key }) => key);
  async function read<Result>(table: Table<Result>): Promise<Result[]> {
    for (const key of keysOf(table))
      if (known.get(key) === undefined) known.set(key, await store.read(key, table.codec));
    return keysOf(table).map((key) => known.get(key) as Result);
  }
  return { keysOf, read, rows: async (table) => (await read(table)).flat() };
}

/** Everything stored about one array. */
export interface ArrayResults<Figures = object, Options = object> extends Kept {
  store: Store;
  array: PlannedArray;
  options: Options;
  figures: Figures;
  /** The samples that were split. */
  selection: Selection;
  geneIds: string[];
  symbols?: string[];
}

/** A finished array of a group. `keptIn` opens its `results`. */
export interface Member<Figures = object> {
  array: PlannedArray;
  figures: Figures;
  results: Entries;
}

export interface GroupResults<Figures = object, Options = object> extends Kept {
  store: Store;
  /** Unique in its run, and safe in a path. */
  name: string;
  title: string;
  arrays: Member<Figures>[];
  options: Options;
  figures: Figures;
}

/** The three columns that name a row's gene. They are empty for a row without one. */
export function geneColumns({ geneIds, symbols }: ArrayResults): Columns<{ gene?: number }> {
  return {
    position: ({ gene }) => (gene === undefined ? undefined : gene + 1),
    gene: ({ gene }) => (gene === undefined ? undefined : geneIds[gene]),
    symbol: ({ gene }) => (gene === undefined ? undefined : symbols?.[gene]),
  };
}

/** The class that a score names. On the hyperplane, or without a score, there is none. */
export function classOf({ array }: ArrayResults, score = 0): string | undefined {
  return score > 0 || score < 0 ? array.classes[score > 0 ? 0 : 1].name : undefined;
}
