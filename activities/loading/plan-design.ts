import type { Field } from "../../catalog/dataset.ts";
import { isSexTheQuestion } from "../../catalog/design/column-roles.ts";
import { type Blocking, technicalBlocks, tissueBlocks } from "../../catalog/design/named-blocks.ts";
import { unitColumns } from "../../catalog/design/unit-columns.ts";
import type { Entry } from "../../catalog/entry.ts";
import { InputError } from "../../catalog/input-error.ts";
import { decide, type Reading } from "../../catalog/reading.ts";
import { restatesClass } from "../../catalog/restates-class.ts";
import { namedField } from "../../catalog/table/choose-field.ts";
import { bothNames } from "../../catalog/table/find-batches.ts";
import { readTrait } from "../../catalog/trait-values.ts";
import { quote } from "../../catalog/wording.ts";
import { outcomeType } from "../../methods/outcomes/index.ts";
import { levelSamples } from "../../methods/preparation/level-samples.ts";
import type { Design } from "../../methods/statistics/design.ts";
import type { SampleProducts } from "../../methods/statistics/sample-products.ts";
import { isGrouping } from "../../methods/verdict/traits.ts";
import { verdictOfDesign } from "../../methods/verdict/verdict.ts";
import { productsOfSamples } from "../../methods/verdict/whole-table.ts";
import type { Survey } from "../../steps/survey/tables.ts";
import { classesOrHalves, surveyTask } from "../../steps/survey/task.ts";
import { type TraitColumn, traitColumnsCodec } from "../../steps/traits/tables.ts";
import { readMeasurements } from "../../store/array-values.ts";
import { keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import type { PlannedArray, Selection } from "../../store/tables/array.ts";
import type { StoredDataset } from "../../store/tables/dataset.ts";
import { localContext } from "../../tasks/context.ts";
import { need } from "../../tasks/task.ts";
import { settleSexes, sexBlocks } from "./plan-sex.ts";
import { joinCopies, judgeGroups } from "./plan-units.ts";
import { storeNames } from "./store-dataset.ts";

/** The dataset's other columns that could go with a class: numbers and groupings, but no names or remarks. */
function traitColumns(dataset: StoredDataset, { adjust = [] }: Pick<Entry, "adjust">): TraitColumn[] {
  const { traits = [], batches = [], reading } = dataset;
  // A centre may have been taken for the batch.
  const ofBatch = reading?.find(({ role }) => role === "batch")?.names.map((name) => ({ name, values: batches })) ?? [];
  const adjusted = adjust.map((key) => namedField([traits, ofBatch], key, "--adjust"));
  return [...new Set([...traits, ...adjusted])].flatMap((field) => {
    const isAdjusted = adjusted.includes(field);
    if (!isAdjusted && restatesClass(field, dataset.labels)) return [];
    if (isGrouping(readTrait(field.values))) return { ...field, isAdjusted };
    if (!isAdjusted) return [];
    throw new InputError(`${quote(field.name)} (--adjust) must hold numbers that vary, or a few groups of samples.`);
  });
}

interface Subject extends Pick<PlannedArray, "fullArray" | "assay"> {
  selection: Selection;
  classNames: string[];
  /** Whether the values may be consulted, beside the sheet. */
  isSurveyed: boolean;
}

/**
 * Settles which of the full array's samples are one unit and which form a block, and stores that with the sheet's other
 * columns. What the user names comes first, then what the columns' names say, then what the values show.
 */
export async function planDesign(
  store: Store,
  dataset: StoredDataset,
  entry: Pick<Entry, "patient" | "batch" | "adjust">,
  { selection, classNames, isSurveyed, ...array }: Subject,
): Promise<Pick<PlannedArray, "patients" | "batches" | "traits" | "notes"> & { reading: Reading }> {
  const own = (values: string[]): string[] => selection.samples.map((sample) => values[sample]);
  const ofArray = <Column extends Field>(column: Column): Column => ({ ...column, values: own(column.values) });
  const isClassAgain = ({ values }: Field): boolean => values.every((value) => classNames.includes(value));
  const columns = (dataset.traits ?? []).map(ofArray).filter((column) => !isClassAgain(column));
  const labels = classesOrHalves(selection);
  const design: Design = {
    units: dataset.patients && own(dataset.patients),
    blocks: dataset.batches && own(dataset.batches),
  };
  const [reading, notes]: [Reading, string[]] = [[], []];

  const mayBlock = entry.batch === undefined || dataset.batches !== undefined;
  const withBlocks = (values: string[]): Design => ({ ...design, blocks: bothNames(design.blocks, values) });
  function block(found: Blocking[]): void {
    for (const { name, values, why } of mayBlock ? found : []) {
      const { blocks } = withBlocks(values);
      if (new Set(blocks).size === new Set(design.blocks ?? [""]).size) continue;
      design.blocks = blocks;
      reading.push(...decide("batch", [name], why));
      notes.push(
        `Classes are compared only within the groups of ${quote(name)} (${why}). --batch none compares all samples.`,
      );
    }
  }
  const storeBlocks = async (): Promise<string | undefined> =>
    design.blocks && new Set(design.blocks).size > 1 ? storeNames(store, [...design.blocks]) : undefined;
  const survey = async (): Promise<Partial<Survey>> =>
    isSurveyed
      ? need(localContext(store), surveyTask, { ...array, symbols: dataset.symbols, batches: await storeBlocks() })
      : {};

  if (entry.batch === undefined) block(technicalBlocks(columns, labels, design.blocks));
  block(tissueBlocks(columns, labels));
  const { clusters, sexes: calls, copies = [] } = await survey();
  if (clusters) block([clusterBlocks(clusters, columns)]);

  const joined = joinCopies(design.units, copies, selection, entry.patient !== undefined);
  design.units = joined.units;
  notes.push(...joined.notes);
  const ids = { name: "sample ids", values: selection.sampleIds };
  const candidates = isSurveyed && entry.patient === undefined ? unitColumns([...columns, ids], labels) : [];
  let products: SampleProducts | undefined;
  for (const column of candidates) {
    products ??= productsOfSamples(levelSamples(await readMeasurements(store, array)));
    const found = judgeGroups(column, products, labels, design, selection.outcome?.values !== undefined);
    if (!found) continue;
    if ("blocks" in found) block([{ name: column.name, values: found.blocks, why: found.why }]);
    else {
      design.units = found.units;
      reading.push(...decide("patient", [column.name], found.why));
      notes.push(
        `The groups of ${quote(column.name)} each count as one patient (${found.why}). --patient none keeps them apart.`,
      );
    }
  }

  const sexes = settleSexes(columns, calls, selection.sampleIds);
  notes.push(...(sexes?.notes ?? []));
  if (sexes && !isSexTheQuestion(classNames, dataset.reading?.find(({ role }) => role === "class")?.names[0])) {
    const outcome = outcomeType(selection.outcome?.kind).of({ ...selection, values: selection.outcome?.values });
    block(sexBlocks(sexes, labels, design, (blocks) => !verdictOfDesign(outcome, withBlocks(blocks))));
  }

  const compared = traitColumns(dataset, entry).map(ofArray);
  const traits = compared.length > 0 ? keys.result({ name: "trait-columns", version: 1 }, compared) : undefined;
  if (traits) await store.write(traits, traitColumnsCodec, compared);
  const patients = design.units && (await storeNames(store, [...design.units]));
  return { patients, batches: await storeBlocks(), traits, reading, notes };
}

/** Under the names of a column that divides the samples in the same way, if there is one. */
function clusterBlocks(clusters: number[], columns: readonly Field[]): Blocking {
  const numbered = clusters.map((cluster) => `cluster ${cluster + 1}`);
  const isSame = ({ values }: Field): boolean =>
    [values, bothNames(values, numbered)].every((names) => new Set(names).size === new Set(numbered).size);
  const { name, values } = columns.find(isSame) ?? { name: "clusters", values: numbered };
  return { name, values, why: "large clusters of samples that differ in most genes, and hold both classes" };
}
