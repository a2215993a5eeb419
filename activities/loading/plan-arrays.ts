import { type Comparison, deriveComparisons } from "../../catalog/comparisons.ts";
import type { NamedEntry } from "../../catalog/expand-sources.ts";
import { inRoleOrder } from "../../catalog/reading.ts";
import { mostlyMissing, selectValues } from "../../catalog/select-values.ts";
import { arrayName } from "../../catalog/unique-names.ts";
import { estimateWork, stepsOf, stepsOfArray } from "../../steps/index.ts";
import type { RunOptions } from "../../steps/options.ts";
import { contentId, keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { type PlannedArray, type Selection, selectionCodec } from "../../store/tables/array.ts";
import { noteValues } from "./note-values.ts";
import { planAssay } from "./plan-assay.ts";
import { planDesign } from "./plan-design.ts";
import type { OpenDataset } from "./store-dataset.ts";

/** Derives a dataset's comparisons, checks their values, and stores the selection of each. */
export async function planArrays(
  store: Store,
  { dataset, matrix }: OpenDataset,
  entry: NamedEntry,
  options: RunOptions,
): Promise<PlannedArray[]> {
  const alone = stepsOf("array", options).find(({ name }) => options.steps.every((chosen) => chosen === name));
  // A step that takes classes together has a command of its own, which knows no other outcome.
  const asked = alone?.together ? { ...entry, outcome: "classes" as const } : entry;
  const comparisons = deriveComparisons(dataset, asked, (classes) =>
    alone?.together?.(classes, entry.classes, options),
  );
  // A run that asks for separation and no verdict is about two classes, so they come first.
  if (options.steps.includes("lsd") && !options.steps.includes("chance")) {
    comparisons.sort((a, b) => Number(Boolean(a.outcome)) - Number(Boolean(b.outcome)));
  }
  const inputGenes = matrix.values.length / matrix.samples;
  const genes = Math.min(inputGenes, options.genes ?? inputGenes);
  const { assay, transform, referenceGenes, ...ofValues } = await planAssay(store, { dataset, matrix }, entry, genes);
  const isSurveyed = options.steps.some((step) => step === "survey" || step === "diagnose");

  function select({ classes: group, outcome }: Comparison, leftOut: number[]): Selection {
    const members = group
      .flatMap(({ samples }, label) => samples.map((sample) => ({ sample, label })))
      .filter(({ sample }) => !leftOut.includes(sample))
      .sort((first, second) => first.sample - second.sample);
    return {
      matrix: dataset.matrix,
      samples: members.map(({ sample }) => sample),
      sampleIds: members.map(({ sample }) => dataset.samples[sample]),
      labels: members.map(({ label }) => label),
      outcome: outcome && {
        kind: outcome.kind,
        values: outcome.values && members.flatMap(({ sample }) => outcome.values?.get(sample) ?? []),
      },
      genes,
      transform,
      impute: entry.impute,
      referenceGenes,
    };
  }

  async function plan(comparison: Comparison): Promise<PlannedArray> {
    const { classes: group, outcome, setAside, reading, notes } = comparison;
    const ofGaps = mostlyMissing(matrix, select(comparison, []));
    const [full, screened] = [[], setAside].map(
      (leftOut): Selection => ({ ...select(comparison, leftOut), ...(ofGaps && { impute: "splits" }) }),
    );
    const size = { sampleCount: screened.samples.length, geneCount: genes, outcome: outcome?.kind };
    for (const step of stepsOfArray(size, options)) step.check?.({ ...size, classCount: group.length }, options);
    const prepared = selectValues(matrix, screened);
    const fullArray = await storeSelection(store, full);
    const classNames = group.map(({ name }) => name);
    const design = await planDesign(store, dataset, entry, {
      fullArray,
      assay,
      selection: full,
      classNames,
      isSurveyed,
    });
    const isAnswered = stepsOfArray(size, options).some(({ name }) => name === "panels" || name === "chance");
    const valueNotes = isAnswered
      ? await noteValues(store, { ...design, fullArray, assay }, classNames, matrix.geneIds())
      : [];
    return {
      name: arrayName(
        entry.name,
        group.map(({ name }) => name),
        outcome?.name,
      ),
      dataset: entry.name,
      study: entry.accession ?? dataset.matrix,
      array: screened.samples.length === full.samples.length ? fullArray : await storeSelection(store, screened),
      fullArray,
      assay,
      ...design,
      symbols: dataset.symbols,
      classes: group.map(({ name, isControl }, label) => ({
        name,
        ...(isControl !== undefined && { isControl }),
        size: screened.labels.filter((own) => own === label).length,
      })),
      ...size,
      preselected: entry.preselected ?? false,
      inputGenes,
      missingGenes: prepared.missingGenes,
      isCounts: transform === "counts" || undefined,
      work: estimateWork(size, options),
      tissue: entry.tissue,
      contrast: entry.contrast,
      accession: entry.accession,
      platform: entry.platform ?? dataset.platform,
      reading: inRoleOrder([...reading, ...ofValues.reading, ...design.reading]),
      notes: [
        ...dataset.notes,
        ...notes,
        ...ofValues.notes,
        ...prepared.notes,
        ...(ofGaps ? [ofGaps] : []),
        ...valueNotes,
        ...design.notes,
      ],
    };
  }

  const arrays: PlannedArray[] = [];
  for (const comparison of comparisons) arrays.push(await plan(comparison));
  return arrays;
}

async function storeSelection(store: Store, selection: Selection): Promise<string> {
  const id = contentId(selection);
  await store.write(keys.selection(id), selectionCodec, selection);
  return id;
}
