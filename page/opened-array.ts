import { rollup } from "d3-array";
import { distinctIds } from "../methods/preparation/match-genes.ts";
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
  /** Where the table repeats an id, with its number, as in a panel: "x#2". */
  idOf(gene: number): string;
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
      ...columnNamers(page.keepsSymbols ? { ...names, renamed: {} } : names),
    };
  });
}

function columnNamers(names: GeneNames): Pick<OpenedArray, "idOf" | "nameOf"> {
  const ids = distinctIds(names.ids);
  const symbols = ids.map((_, gene) => symbolOf(names, gene));
  const columns = rollup(symbols, ({ length }) => length, String);
  function nameOf(gene: number): string {
    const symbol = symbols[gene];
    if (!symbol || symbol === names.ids[gene]) return ids[gene];
    return columns.get(symbol) === 1 ? symbol : `${symbol} (${ids[gene]})`;
  }
  return { idOf: (gene) => ids[gene], nameOf };
}
