import { sort } from "d3-array";
import { useEffect, useState } from "preact/hooks";
import { distinctIds } from "../../../../methods/preparation/match-genes.ts";
import { type GeneNames, genesOfColumn } from "../../../../page/gene-names.ts";
import { loadJson, readJson } from "../../../../page/load.ts";
import { EFFECTS_PER_CHUNK, type Effects, paths, type ShownArray } from "../../../../page/payloads.ts";
import type { FoundGene } from "./gene-finder.ts";

/** Of the gene's probe that a panel holds, or else of the one with the least q. */
export interface Effect {
  probe: string;
  /** As the files name it. */
  id: string;
  position: number;
  probes: number;
  /** The first class less the second. */
  change: number;
  isLog2: boolean;
  q: number;
}

/** A browser asks a server for about this many things at once. */
const ARRAYS_AT_ONCE = 6;

/** The gene's effect in each of these arrays, by name. They arrive in order, a few at a time. */
export function useEffects(
  gene: FoundGene,
  arrays: ShownArray[],
): { effects: Map<string, Effect | undefined>; left: number; error?: string } {
  const own = arrays.filter(
    ({ figures }) => figures?.panel && !figures.panel.caveat && figures.verdict !== "confounded",
  );
  const [loaded, setLoaded] = useState<{ effects: Map<string, Effect | undefined>; error?: string }>({
    effects: new Map(),
  });
  useEffect(() => {
    let isWanted = true;
    const effects = new Map(loaded.effects);
    const effectIn = effectReader(gene);
    async function load(): Promise<void> {
      const waiting = own.map(({ name }) => name).filter((name) => !effects.has(name));
      while (isWanted && waiting.length > 0) {
        await Promise.all(
          waiting.splice(0, ARRAYS_AT_ONCE).map(async (name) => effects.set(name, await effectIn(name))),
        );
        setLoaded({ effects: new Map(effects) });
      }
    }
    load().catch(({ message }: Error) => setLoaded({ effects, error: message }));
    return () => {
      isWanted = false;
    };
  }, [own.length]);
  return { ...loaded, left: own.length - loaded.effects.size };
}

function effectReader({ name, places }: FoundGene): (array: string) => Promise<Effect | undefined> {
  const columnsIn = new Map<GeneNames, { columns: number[]; ids: string[] }>();
  const isSought = (own: string): boolean => own.toUpperCase() === name.toUpperCase();
  return async (array) => {
    const names = await loadJson<GeneNames>(paths.geneNames(places.get(array)?.names ?? ""), array);
    const { columns, ids } = columnsIn.get(names) ?? {
      columns: [...names.ids.keys()].filter(
        (column) => column < names.used && genesOfColumn(names, column).some(isSought),
      ),
      ids: distinctIds(names.ids),
    };
    columnsIn.set(names, { columns, ids });
    const probes: (Effect & { place: number })[] = [];
    for (const column of columns) {
      const chunk = Math.floor(column / EFFECTS_PER_CHUNK);
      const { changes, q, isLog2, skipped, inPanels } = await readJson<Effects>(paths.effects(array, chunk), array);
      if (skipped?.includes(column)) continue;
      const at = column % EFFECTS_PER_CHUNK;
      const place = inPanels.includes(column) ? inPanels.indexOf(column) : inPanels.length;
      probes.push({
        probe: ids[column],
        id: names.ids[column],
        position: column + 1,
        probes: columns.length,
        change: changes[at],
        isLog2,
        q: q[at],
        place,
      });
    }
    return sort(
      probes,
      ({ place }) => place,
      ({ q }) => q,
      ({ change }) => -Math.abs(change),
    )[0];
  };
}
