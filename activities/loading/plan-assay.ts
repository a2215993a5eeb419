import { type AssaySettings, type ChosenAssay, chooseAssay } from "../../catalog/choose-assay.ts";
import type { Entry } from "../../catalog/entry.ts";
import { InputError } from "../../catalog/input-error.ts";
import { sourceKind } from "../../catalog/sources/source-kind.ts";
import { keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { namesCodec } from "../../store/tables/array.ts";
import type { OpenDataset } from "./store-dataset.ts";

/** Settles what a dataset's values are. Only its `firstGenes` will be analysed. */
export async function planAssay(
  store: Store,
  { dataset, matrix }: OpenDataset,
  entry: AssaySettings & Pick<Entry, "source">,
  firstGenes = Infinity,
): Promise<ChosenAssay> {
  const ids = matrix.geneIds();
  const symbols = dataset.symbols === undefined ? undefined : await store.read(keys.names(dataset.symbols), namesCodec);
  const stated = sourceKind(entry.source) === "cumida" ? { by: "CuMiDa", kind: "log2" as const } : dataset.stated;
  const chosen = chooseAssay({ ...matrix, genes: ids.length, ids, symbols, stated }, entry);
  if (chosen.referenceGenes?.some((gene) => gene >= firstGenes)) {
    throw new InputError("--genes cuts off reference genes. Leave it out, or give --reference-genes none.");
  }
  return chosen;
}
