import { datesNote, namesToMatch } from "../../catalog/genes/name-genes.ts";
import { fold } from "../../catalog/labels.ts";
import type { GeneIds } from "../../methods/preparation/match-genes.ts";
import type { Design } from "../../methods/statistics/design.ts";
import type { Signature } from "../../methods/yardsticks/signature.ts";
import type { Matrix } from "../../numerics/matrix.ts";
import { keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { namesCodec } from "../../store/tables/array.ts";
import { type Cohort, cohortCodec } from "../../store/tables/cohort.ts";
import { matrixCodec } from "../../store/tables/matrix.ts";
import { storedSignatures } from "../../store/tables/signatures.ts";

export interface OpenCohort extends Cohort {
  names: GeneIds;
  /** As they came. */
  table: Matrix;
  classes: readonly string[];
  design: Design;
  published: Signature[];
  /** Each sample's class, where its label is one of `classes`. */
  actual: (number | undefined)[];
  /** The samples that the training had too. */
  reused?: number[];
  /** `actual` without those, and without the controls, whose class was given. */
  judged: (number | undefined)[];
}

export async function readNames(store: Store, id?: string): Promise<string[] | undefined> {
  return id === undefined ? undefined : store.read(keys.names(id), namesCodec);
}

export async function openCohort(store: Store, id: string, classes: readonly string[]): Promise<OpenCohort> {
  const cohort = await store.read(keys.cohort(id), cohortCodec);
  const { samples, values, geneIds } = await store.read(keys.matrix(cohort.matrix), matrixCodec);
  const names = namesToMatch(geneIds(), await readNames(store, cohort.symbols));
  const labelOf = new Map(classes.map((name, label) => [fold(name), label]));
  const actual = cohort.labels.map((label) => labelOf.get(fold(label)));
  const controls = new Set(cohort.controls);
  return {
    ...cohort,
    notes: [...new Set([...cohort.notes, datesNote(names.genes, names.names) ?? []].flat())],
    names,
    table: { samples, genes: names.genes.length, values },
    classes,
    published: await storedSignatures(store, cohort.signatures),
    design: { units: cohort.patients, blocks: cohort.batches },
    actual,
    judged: actual.map((label, sample) => (controls.has(sample) ? undefined : label)),
  };
}
