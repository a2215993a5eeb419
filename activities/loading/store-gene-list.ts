import { writeSignatures } from "../../store/tables/signatures.ts";
import { openSource } from "./open-source.ts";
import type { SourceContext, SourceFile } from "./source-file.ts";
import { storeNames } from "./store-dataset.ts";

/** Reads a user's list of known genes into the store. */
export async function storeGeneList(source: string, context: SourceContext): Promise<{ id: string; file: SourceFile }> {
  const file = await openSource(source, context);
  const { readGeneList } = await import("../../catalog/read-gene-list.ts");
  return { id: await storeNames(context.store, await readGeneList(await file.fetch())), file };
}

export async function storeSignatures(
  source: string,
  context: SourceContext,
): Promise<{ id: string; file: SourceFile }> {
  const file = await openSource(source, context);
  const { readSignatures } = await import("../../catalog/read-signatures.ts");
  return { id: await writeSignatures(context.store, await readSignatures(await file.fetch())), file };
}
