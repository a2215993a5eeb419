import { levelSamples } from "../../methods/preparation/level-samples.ts";
import { profileSamples } from "../../methods/preparation/prepare.ts";
import { findCopies } from "../../methods/verdict/copies.ts";
import { leadingComponents, productsOfSamples } from "../../methods/verdict/whole-table.ts";
import { readArrayValues } from "../../store/array-values.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { defineTask } from "../../tasks/task.ts";
import { SURVEY } from "./tables.ts";

const COMPONENTS = 5;

/** It is first needed when the arrays are planned, since the copies that it finds become patients for every step. */
export const surveyTask = defineTask({
  name: "survey",
  version: 4,
  params: arrayRefSchema.pick({ fullArray: true }),
  result: SURVEY.codec,
  async compute({ fullArray }, { store }) {
    const { matrix, selection } = await readArrayValues(store, fullArray);
    const levelled = levelSamples(matrix);
    const products = productsOfSamples(levelled);
    return {
      depths: matrix.counts?.sizeFactors ?? [...profileSamples(matrix, matrix.missingGenes > 0).brightness],
      isCounts: matrix.counts !== undefined,
      components: leadingComponents(products, COMPONENTS),
      copies: findCopies(matrix, levelled, products, selection.labels),
    };
  },
});
