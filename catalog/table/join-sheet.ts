import { cross, greatest, max } from "d3-array";
import { InputError } from "../input-error.ts";
import { decide, type Reading } from "../reading.ts";
import { count, list, quote } from "../wording.ts";
import { means } from "./column-names.ts";
import { ambiguousIds } from "./find-sample-column.ts";
import type { Hints } from "./hints.ts";
import { listIds, type Matching, matchLoosely, matchPlainly } from "./match-ids.ts";
import { fillMergedCells } from "./missing-labels.ts";
import { areDistinct, countsRows } from "./row-numbers.ts";
import { repeated, type SampleSheet, transposed } from "./sample-sheet.ts";
import type { Field, Table } from "./table.ts";

export interface JoinedSheet {
  /** The sheet's other columns, in the order of the table's samples. A sample without a row has "". */
  fields: Field[];
  /** Whether it has a row for each sample. */
  hasRow: boolean[];
  fromGeo: boolean;
  reading: Reading;
  notes: string[];
}

/** More could be another table's samples, whose ids must not outlive `forget` in this one's notes. */
const MOST_SPARE_NAMED = 3;
/** Only a column with one of its first values in some id can be part of the ids. */
const ROWS_TRIED = 200;
const MOST_PARTS = 6;

type Matched = Matching & { column: Field };

/** The join is by id, never by order. */
export function joinSampleSheet(sheet: SampleSheet, table: Table, { exclude = [] }: Hints): JoinedSheet {
  const { samples } = table;
  if (table.numbered) throw new InputError("the table has no column of sample ids to join this sheet by.");
  const twice = repeated(samples);
  if (twice.length > 0) throw new InputError(`it can't be joined, since the table repeats the samples ${list(twice)}.`);

  const excluded = new Set(exclude);
  const wanted = samples.filter((id) => !excluded.has(id));
  const columns = oriented(sheet.columns, wanted);
  const match = findIdPair(columns, wanted) ?? findIdColumn(columns, wanted);
  const { column: ids, respelled, clashes } = match;
  if (clashes.length > 0) {
    throw new InputError(
      `its ids do not match the table's one to one: ${listIds(clashes[0])} could all be one sample. ` +
        "If they are several measures of it, name one with --measure. Otherwise spell the ids alike, or leave the spare samples out with --exclude.",
    );
  }
  const idOf = new Map([...matchPlainly([...excluded], ids.values).idOf, ...match.idOf]);
  const rowsOf = new Map(ids.values.map((id): [string, number[]] => [id, []]));
  for (const [row, id] of ids.values.entries()) rowsOf.get(id)?.push(row);

  const used = new Set(idOf.values());
  const lacking = wanted.filter((id) => !idOf.has(id));
  const unused = [...rowsOf.keys()].filter((id) => id !== "" && !used.has(id));
  // Either side may hold more than the other. If both mostly do, they are not about the same samples.
  if (Math.min(lacking.length, unused.length) >= match.idOf.size) {
    throw new InputError(
      `the sheet has no row for ${count(lacking.length, "sample")} of the table: ${listIds(lacking)}. ` +
        `Its ids that the table lacks are ${listIds(unused)}. Is it another table's sheet?`,
    );
  }
  const notes = [];
  if (respelled.length > 0) {
    const example = `${listIds([respelled[0]])} as ${listIds([idOf.get(respelled[0]) ?? ""])}`;
    notes.push(`${count(respelled.length, "sample id")} found the sheet's under another spelling, such as ${example}.`);
  }
  if (lacking.length > 0) notes.push(`Without a class, since the sample sheet lacks them: ${listIds(lacking)}.`);
  const spare = unused.length > MOST_SPARE_NAMED ? count(unused.length, "sample") : listIds(unused);
  if (unused.length > 0) notes.push(`In the sample sheet but not in the table: ${spare}.`);

  const rows = samples.map((id) => (idOf.has(id) ? (rowsOf.get(idOf.get(id) ?? "") ?? []) : []));
  const others = columns.filter((column) => column !== ids && !means(column.name, "rowName"));
  const how = respelled.length > 0 ? "the sample sheet's, joined by a looser spelling" : "the sample sheet's";
  const reading = [
    ...decide("sample ids", [ids.name], how),
    ...decide("left out", lacking, "samples that the sheet lacks"),
  ];
  const fields = others.map((column) => bySample(column, rows, samples));
  return { fields, hasRow: rows.map(({ length }) => length > 0), fromGeo: sheet.fromGeo, reading, notes };
}

/** A sample can have a row for each lane or file. Where they differ it gets all their values. */
function bySample(column: Field, rows: number[][], samples: string[]): Field {
  const values = rows.map((own) => [...new Set(own.map((row) => column.values[row]))].filter(Boolean).sort());
  const differsFor = samples[values.findIndex(({ length }) => length > 1)];
  const merged = fillMergedCells(column.values);
  const filled = merged && rows.map(([row]) => merged[row] ?? "");
  return { ...column, values: values.map((own) => own.join("; ")), differsFor, filled };
}

/** If the first row names the samples, the sheet has a column for each. If it names one, it has no header. */
function oriented(columns: Field[], samples: string[]): Field[] {
  const inTable = new Set(samples);
  const names = columns.map(({ name }) => name);
  const down = Math.max(...columns.map(({ values }) => matchPlainly(samples, values).idOf.size));
  const across = matchLoosely(samples, names.slice(1)).idOf.size;
  if (across > Math.max(2, down)) return transposed(columns);
  const isHeaderless =
    columns.some(({ name, values }) => inTable.has(name) && !values.includes(name)) ||
    (down === 0 &&
      matchLoosely(samples, [names[0], ...columns[0].values]).idOf.size >
        matchLoosely(samples, columns[0].values).idOf.size);
  if (!isHeaderless) return columns;
  return columns.map(({ name, values }, index) => ({ name: `column ${index + 1}`, values: [name, ...values] }));
}

/** An id may be made of two columns, such as a chip and a place on it, where neither tells the samples apart alone. */
function findIdPair(columns: Field[], samples: string[]): Matched | undefined {
  if (columns.some(({ values }) => matchPlainly(samples, values).idOf.size === samples.length)) return undefined;
  const text = samples.join("\n").toLowerCase();
  const standsInIds = ({ values }: Field): boolean =>
    values.slice(0, ROWS_TRIED).some((value) => value !== "" && text.includes(value.toLowerCase()));
  const parts = columns.filter(standsInIds).slice(0, MOST_PARTS);
  const alone = max(parts, ({ values }) => matchLoosely(samples, values).idOf.size) ?? 0;
  const pairs = cross(parts, parts).flatMap(([first, second]) => {
    if (first === second) return [];
    const values = first.values.map((value, row) => value && second.values[row] && `${value}_${second.values[row]}`);
    const { idOf, respelled, clashes } = matchLoosely(samples, values);
    // The longer spelling of one column would match just as well by its start.
    const isWhole = [...idOf].every(([sample, id]) => lettersOf(sample).length >= lettersOf(id).length);
    return isWhole ? { column: { name: `${first.name} and ${second.name}`, values }, idOf, respelled, clashes } : [];
  });
  const best = greatest(pairs, ({ idOf }) => idOf.size);
  return best && best.idOf.size > alone ? best : undefined;
}

const lettersOf = (id: string): string => id.replace(/[^\p{L}]/gu, "");

/** A column named for samples goes first: row numbers or patient numbers can match numeric ids by chance. */
function findIdColumn(columns: Field[], samples: string[]): Matched {
  const matchAll = (match: typeof matchPlainly): Matched[] =>
    columns.map((column) => ({ column, ...match(samples, column.values) }));
  const plain = matchAll(matchPlainly);
  const all = plain.some(({ idOf }) => idOf.size === samples.length) ? plain : matchAll(matchLoosely);
  const size = ({ idOf }: Matched): number => idOf.size;
  const largest = Math.max(...all.map(size));
  // A few looser matches, as between patients' and samples' ids, are chance beside a column that has many.
  const matching = all.filter((one) => size(one) > one.respelled.length || size(one) > largest / 2);
  const named = (meaning: "sample" | "id"): Matched[] => matching.filter(({ column }) => means(column.name, meaning));
  const hasNamed = columns.some(({ name }) => means(name, "sample", "id") && !means(name, "counter"));
  const unnamed = matching.filter(({ column }) => !(hasNamed && column.values.every((id) => /^\d*$/.test(id))));
  const candidates = [named("sample"), named("id"), unnamed].find(({ length }) => length > 0);
  if (!candidates) {
    const clashing = all.toSorted((first, second) => second.clashes.length - first.clashes.length)[0];
    if (clashing.clashes.length > 0 && !means(clashing.column.name, "class")) return clashing;
    const starts = columns.map(({ name, values }) => `${quote(name)} (${listIds(values.slice(0, 2))})`);
    throw new InputError(
      `no column holds the table's sample ids, ${listIds(samples)}. The sheet's columns are ${list(starts, String)}.`,
    );
  }
  const most = Math.max(...candidates.map(size));
  const best = candidates.filter((one) => size(one) === most).sort((a, b) => a.respelled.length - b.respelled.length);
  // Row numbers match the samples 1, 2, 3 at least as well as their real ids do.
  const mayBeRowNumbers = !means(best[0].column.name, "sample") && countsRows(best[0].column.values);
  const couldBeIds = (one: Matched): boolean => areDistinct(one.column.values) && size(one) > most / 2;
  const rivals = matching.filter((one) => best.includes(one) || (mayBeRowNumbers && couldBeIds(one)));
  if (new Set(rivals.map((one) => rowOrder(one, samples))).size === 1) return best[0];
  throw ambiguousIds(rivals.map(({ column }) => column));
}

/** Columns that give each sample the same row are as good as each other. */
function rowOrder({ column, idOf }: Matched, samples: string[]): string {
  const rowOf = new Map(column.values.map((id, row) => [id, row]));
  return samples.map((id) => (idOf.has(id) ? rowOf.get(idOf.get(id) ?? "") : "")).join();
}
