import { levelSamples } from "../../methods/preparation/level-samples.ts";
import { findCopies } from "../../methods/verdict/copies.ts";
import { leadingComponents, productsOfSamples } from "../../methods/verdict/whole-table.ts";
import { readArrayValues, readMeasurements } from "../../store/array-values.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { defineTask } from "../../tasks/task.ts";
import { SURVEY } from "./tables.ts";

const COMPONENTS = 5;

/** It is first needed when the arrays are planned, since the copies that it finds become patients for every step. */
export const surveyTask = defineTask({
  name: "survey",
  version: 5,
  params: arrayRefSchema.pick({ fullArray: true, assay: true }),
  result: SURVEY.codec,
  async compute(params, { store }) {
    const { matrix, selection } = await readArrayValues(store, params.fullArray);
    const levelled = levelSamples(await readMeasurements(store, params));
    const products = productsOfSamples(levelled);
    return {
      depths: levelled.depths,
      isCounts: matrix.counts !== undefined,
      components: leadingComponents(products, COMPONENTS),
      copies: findCopies(matrix, levelled, products, selection.labels),
    };
  },
});
