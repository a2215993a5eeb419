import { range } from "d3-array";
import * as z from "zod";
import { planArrays } from "../activities/loading/plan-arrays.ts";
import { type Entry, entrySchema } from "../catalog/entry.ts";
import { InputError } from "../catalog/input-error.ts";
import { newRunSchema, type RunOptions } from "../steps/options.ts";
import { bindToArray, gather, type StepRecord } from "../steps/records.ts";
import type { Kept } from "../steps/results.ts";
import { keys } from "../store/keys.ts";
import { memoryStore } from "../store/memory-objects.ts";
import type { PlannedArray } from "../store/tables/array.ts";
import { matrixCodec, type StoredMatrix } from "../store/tables/matrix.ts";
import { localContext } from "../tasks/context.ts";

export interface ScreenInput {
  /** One row a sample, one column a gene. NaN is a gap. */
  rows: readonly ArrayLike<number>[];
  /** Each column's id. Without them, the columns are numbered from 0. */
  genes?: readonly string[];
  /** Each sample's class. There must be two. */
  labels: readonly (string | number)[];
  /** As `--transform`: by default read counts are normalised, and other values are left as they are. */
  transform?: Entry["transform"];
  /** As `--values` and `--reference-genes`. */
  values?: Entry["values"];
  referenceGenes?: readonly string[];
}

export interface StudyInput extends ScreenInput {
  /** Each sample's patient. Without them, all samples but copies are assumed independent. */
  patients?: readonly (string | number)[];
  batches?: readonly (string | number)[];
}

export function parseOptions<Schema extends z.ZodType>(schema: Schema, given: unknown): z.output<Schema> {
  const parsed = schema.safeParse(given);
  if (!parsed.success) throw new InputError(z.prettifyError(parsed.error));
  return parsed.data;
}

/** Takes one matrix through the steps of a run, on the calling thread and with a store in memory. */
export async function runSteps(
  input: StudyInput & { times?: readonly number[] },
  given: Partial<RunOptions>,
  outcome: Pick<Entry, "outcome" | "time" | "pairings"> = { outcome: "classes" },
): Promise<StepRecord & Kept & { array: PlannedArray }> {
  const { rows, labels, times, patients, batches } = input;
  for (const [what, own] of Object.entries({ labels, times, "patient ids": patients, batches })) {
    if (own && own.length !== rows.length)
      throw new InputError(`There are ${rows.length} rows, but ${own.length} ${what}.`);
  }
  const options = parseOptions(newRunSchema, given);
  const store = memoryStore();
  const matrix = matrixOf(input);
  const samples = rows.map((_, sample) => `row ${sample}`);
  const dataset = {
    matrix: "input",
    samples,
    labels: labels.map(String),
    patients: patients?.map(String),
    batches: batches?.map(String),
    traits: times && [{ name: "times", values: times.map(String) }],
    notes: [],
  };
  await store.write(keys.matrix(dataset.matrix), matrixCodec, matrix);
  const settings = parseOptions(
    entrySchema.pick({ transform: true, values: true, referenceGenes: true }).strip(),
    input,
  );
  const [array] = await planArrays(
    store,
    { dataset, matrix },
    { name: "input", source: "input", ...settings, ...outcome },
    options,
  );
  if (array.sampleCount !== rows.length) {
    throw new InputError(`Every sample must ${array.outcome ? "have an outcome" : "belong to one of two classes"}.`);
  }
  return {
    ...(await gather(bindToArray(array, options), {
      ...localContext(store),
      results: new Map(),
    })),
    array,
  };
}

export function matrixOf({ rows, genes: ids }: Pick<ScreenInput, "rows" | "genes">): StoredMatrix {
  const samples = rows.length;
  const genes = rows[0]?.length ?? 0;
  if (ids && ids.length !== genes) throw new InputError(`There are ${genes} columns, but ${ids.length} gene ids.`);
  const values = new Float64Array(samples * genes);
  for (const [sample, row] of rows.entries()) {
    if (row.length !== genes) throw new InputError(`Row ${sample} has ${row.length} values, but row 0 has ${genes}.`);
    for (let gene = 0; gene < genes; gene++) {
      if (!Number.isFinite(row[gene]) && !Number.isNaN(row[gene]))
        throw new InputError(`Row ${sample}, column ${gene} is not a finite number.`);
      values[gene * samples + sample] = row[gene];
    }
  }
  return { samples, values, geneIds: () => [...(ids ?? range(genes).map(String))] };
}
