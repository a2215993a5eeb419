import { median, range } from "d3-array";
import { findLargeClusters } from "../../methods/design/clusters.ts";
import { findCopies } from "../../methods/design/copies.ts";
import { sampleTree } from "../../methods/design/sample-tree.ts";
import { readSex } from "../../methods/design/sex.ts";
import { levelSamples } from "../../methods/preparation/level-samples.ts";
import { blocksOf } from "../../methods/statistics/design.ts";
import { leadingComponents, productsOfSamples } from "../../methods/verdict/whole-table.ts";
import { readArrayValues, readMeasurements } from "../../store/array-values.ts";
import { arrayRefSchema, type Selection } from "../../store/tables/array.ts";
import { readDesign } from "../../tasks/read-design.ts";
import { defineTask } from "../../tasks/task.ts";
import { readGeneSymbols } from "../known/step.ts";
import { SURVEY } from "./tables.ts";

const COMPONENTS = 5;

/** It is first needed when the arrays are planned, since what it finds becomes the design of every step. */
export const surveyTask = defineTask({
  name: "survey",
  version: 5,
  params: arrayRefSchema.pick({ fullArray: true, assay: true, symbols: true, batches: true }),
  result: SURVEY.codec,
  async compute(params, context) {
    const { store } = context;
    const { matrix, selection } = await readArrayValues(store, params.fullArray);
    const measurements = await readMeasurements(store, params);
    // Copies and clusters show best without brightness, whatever that means for the classes.
    const assay = measurements.assay && { ...measurements.assay, isTargeted: false };
    const levelled = levelSamples({ ...measurements, assay, referenceGenes: undefined });
    const products = productsOfSamples(levelled);
    const tree = sampleTree(products);
    const clusters = findLargeClusters(levelled, tree, classesOrHalves(selection));
    const { design } = await readDesign(store, params);
    const blocks = [design.blocks, clusters?.map(String)].flatMap((own) =>
      own ? blocksOf({ blocks: own }, range(own.length)) : [],
    );
    const symbols = await readGeneSymbols(context, { array: params.fullArray, symbols: params.symbols });
    return {
      depths: levelled.depths,
      isCounts: matrix.counts !== undefined,
      components: leadingComponents(products, COMPONENTS),
      copies: findCopies(matrix, levelled, products, tree, selection.labels, blocks),
      clusters,
      sexes: symbols && readSex(levelled, symbols),
    };
  },
});

/** The classes, or for an outcome that is a number, its lower and upper half. */
export function classesOrHalves({ labels, outcome }: Selection): number[] {
  const values = outcome?.values;
  if (!values) return labels;
  const middle = median(values) ?? 0;
  // Most samples may share the highest value.
  const isTop = values.every((value) => value <= middle);
  return values.map((value) => Number(isTop ? value === middle : value > middle));
}
