import { sep } from "node:path";
import { openFiles } from "../../activities/loading/open-files.ts";
import { storeDataset } from "../../activities/loading/store-dataset.ts";
import { withSymbols } from "../../activities/loading/with-symbols.ts";
import { keys } from "../../store/keys.ts";
import { openStore } from "../../store/store.ts";
import { namesCodec } from "../../store/tables/array.ts";
import { scratch } from "../support/command.ts";

export const newContext = async () => ({
  store: await openStore(scratch()),
  scratch: scratch(),
  run: "1",
  uploads: [],
  allowedPaths: [sep],
  progress() {},
  isDraining: () => false,
});

/** What a run would hold of an entry, with each gene's values as a row. */
export async function load(entry, given) {
  const context = given ?? (await newContext());
  const files = await openFiles(entry, context);
  const stored = await storeDataset(context.store, files, entry);
  const { dataset, matrix } = await withSymbols(stored, entry, context, files.counts);
  const genes = matrix.geneIds();
  const rows = genes.map((_, gene) => [...matrix.values.subarray(gene * matrix.samples, (gene + 1) * matrix.samples)]);
  const symbols = dataset.symbols && (await context.store.find(keys.names(dataset.symbols), namesCodec));
  return { ...dataset, genes, rows, symbols };
}
