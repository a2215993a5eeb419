import type { Entry } from "../entry.ts";
import { InputError } from "../input-error.ts";
import { describeGroups, fold, groupLabels } from "../labels.ts";
import { decide, type Reading } from "../reading.ts";
import { list, quote } from "../wording.ts";
import { namedField } from "./choose-field.ts";
import type { JoinedSheet } from "./join-sheet.ts";
import { type Field, fieldAt, type Table } from "./table.ts";

type Where = NonNullable<Entry["where"]>;

/** The positions of the samples that meet every condition, and why each of the others is left out. */
export function samplesWhere(samples: string[], groups: Field[][], where: Where): { kept: number[]; reading: Reading } {
  let kept = [...samples.keys()];
  const reading: Reading = [];
  for (const [key, given] of Object.entries(where)) {
    const field = namedField(groups, key, "--where");
    const [wanted, values] = [[given].flat(), field.filled ?? field.values];
    // pandas writes a column of whole numbers with gaps as 1.0.
    const spelling = (value: string): string => fold(value).replace(/^(-?\d+)\.0+$/, "$1");
    const present = new Set([...values, ...(field.absent ?? [])].map(spelling));
    const unknown = wanted.filter((value) => !present.has(spelling(value)));
    if (unknown.length > 0) {
      const choices = describeGroups(groupLabels(values));
      throw new InputError(`no sample's ${quote(field.name)} is ${list(unknown)} (--where). It has ${choices}.`);
    }
    const accepted = new Set(wanted.map(spelling));
    const meets = (sample: number): boolean => accepted.has(spelling(values[sample]));
    const others = kept.filter((sample) => !meets(sample)).map((sample) => samples[sample]);
    reading.push(...decide("left out", others, `samples whose ${quote(field.name)} is not ${list(wanted)}`));
    kept = kept.filter(meets);
  }
  if (kept.length === 0) throw new InputError("no sample meets all of the conditions (--where).");
  return { kept, reading };
}

/** The table and its sheet as if they had only those samples. The matrix closes up in place. */
export function keepSamples(table: Table, sheet: JoinedSheet | undefined, where?: Where): [Table, JoinedSheet?] {
  if (!where) return [table, sheet];
  const open = Object.fromEntries(Object.entries(where).filter(([key]) => !table.met?.includes(key)));
  const { kept, reading } = samplesWhere(table.samples, [sheet?.fields ?? [], table.fields], open);
  const own = <Value>(all: Value[]): Value[] => kept.map((sample) => all[sample]);
  const narrowed = (field: Field): Field => fieldAt(field, kept);
  const ids = new Set(own(table.samples));
  const cellTypes = table.cellTypes?.map((type) => {
    const staying = [...type.samples.keys()].filter((sample) => ids.has(type.samples[sample]));
    return { ...type, ...closeUp(type, staying) };
  });
  const fields = table.fields.map(narrowed);
  return [
    {
      ...table,
      ...closeUp(table, kept),
      cellTypes,
      fields,
      classField: table.classField && (fields[table.fields.indexOf(table.classField)] ?? narrowed(table.classField)),
      reading: [...(table.reading ?? []), ...reading],
    },
    sheet && { ...sheet, fields: sheet.fields.map(narrowed), hasRow: own(sheet.hasRow) },
  ];
}

type Values = Pick<Table, "samples" | "values">;

function closeUp({ samples, values }: Values, kept: number[]): Values {
  let to = 0;
  for (let start = 0; start < values.length; start += samples.length) {
    for (const sample of kept) values[to++] = values[start + sample];
  }
  return { samples: kept.map((sample) => samples[sample]), values: values.subarray(0, to) };
}
