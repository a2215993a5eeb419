import { rollup } from "d3-array";
import type { PlannedArray } from "../store/tables/array.ts";
import { type Key, seriesKeys } from "./figures/drawing.ts";
import { type GeneNames, symbolOf } from "./gene-names.ts";
import { loadJson } from "./load.ts";
import { type ArrayPage, type Overview, paths, type ShownArray } from "./payloads.ts";
import type { Figures } from "./step-data.ts";
import { type Loaded, useLoaded } from "./use-loaded.ts";

/** A finished array, as its views need it. */
export interface OpenedArray extends ArrayPage, GeneNames {
  array: PlannedArray;
  figures: Figures;
  options: Overview["options"];
  classes: Key[];
  ran(step: string): boolean;
  /** Only the steps that give the verdict and the panel have ended. */
  isPartial: boolean;
  /** A gene's symbol, or else its id. Where several columns have that name, it also says which this is. */
  nameOf(gene: number): string;
}

export function useOpenedArray({ options }: Overview, state: ShownArray): Loaded<OpenedArray | undefined> {
  const { name, array, figures } = state;
  return useLoaded(state.record, async () => {
    if (!array || !figures) return undefined;
    const page = await loadJson<ArrayPage>(paths.page(name), name, state.record);
    const names = await loadJson<GeneNames>(paths.geneNames(page.geneNames), name);
    return {
      ...page,
      ...names,
      isPartial: state.status !== "done",
      array,
      figures,
      options,
      classes: seriesKeys(array.classes.map(({ name }) => name)),
      ran: (step) => options.steps.includes(step) && !page.skipped.includes(step),
      nameOf: columnNamer(page.keepsSymbols ? { ...names, renamed: {} } : names),
    };
  });
}

function columnNamer(names: GeneNames): (gene: number) => string {
  const plain = names.ids.map((id, gene) => symbolOf(names, gene) || id);
  const columns = rollup(plain, ({ length }) => length, String);
  return (gene) => {
    const [name, id] = [plain[gene], names.ids[gene]];
    if (columns.get(name) === 1) return name;
    return `${name} (${id === name ? `position ${gene + 1}` : id})`;
  };
}
