import type { Figures } from "../../../../steps/index.ts";
import type { PlannedArray } from "../../../../store/tables/array.ts";
import type { Overview, ShownArray } from "../../payloads.ts";
import { type ArrayPage, type GeneNames, paths } from "../../payloads.ts";
import { type Key, seriesKeys } from "../figures/drawing.ts";
import { loadJson } from "../load.ts";
import { type Loaded, useLoaded } from "../use-loaded.ts";

/** A finished array, as its views need it. */
export interface OpenedArray extends ArrayPage, GeneNames {
  array: PlannedArray;
  figures: Figures;
  options: Overview["options"];
  classes: Key[];
  ran(step: string): boolean;
  /** A gene's symbol, or else its id. */
  nameOf(gene: number): string;
}

export function useOpenedArray({ options }: Overview, state: ShownArray): Loaded<OpenedArray | undefined> {
  const { name, array, figures } = state;
  return useLoaded(state.record, async () => {
    if (!array || !figures) return undefined;
    const page = await loadJson<ArrayPage>(paths.page(name), name);
    const { ids, symbols } = await loadJson<GeneNames>(paths.geneNames(page.geneNames), name);
    return {
      ...page,
      ids,
      symbols,
      array,
      figures,
      options,
      classes: seriesKeys(array.classes.map(({ name }) => name)),
      ran: (step) => options.steps.includes(step),
      nameOf: (gene) => symbols?.[gene] || ids[gene],
    };
  });
}
