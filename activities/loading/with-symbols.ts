import type { Entry } from "../../catalog/entry.ts";
import { InputError } from "../../catalog/input-error.ts";
import { annotationAddresses, countsAddress } from "../../catalog/sources/addresses.ts";
import { countsAnnotationFile } from "../../catalog/sources/geo.ts";
import { platformsToTry } from "../../catalog/sources/platforms-to-try.ts";
import { sourceKind } from "../../catalog/sources/source-kind.ts";
import { contentId, keys, type Versioned } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { type Annotated, annotatedCodec } from "../../store/tables/download.ts";
import type { InputHash } from "../../store/tables/run.ts";
import { isKept } from "../downloads/download.ts";
import { locateRemote } from "../downloads/locate-remote.ts";
import { withAnnotation } from "../downloads/with-annotation.ts";
import { openSource } from "./open-source.ts";
import type { SourceContext, SourceFile } from "./source-file.ts";
import { type OpenDataset, storeNames } from "./store-dataset.ts";

const ANNOTATION_READERS: Versioned = { name: "symbols", version: 2 };

type Found = Annotated & { annotation?: InputHash };

/**
 * Adds gene symbols: from the user's annotation, else the table's own, else those of NCBI's `counts` or of its
 * GEO platform.
 * Whatever goes wrong with an annotation becomes a note.
 */
export async function withSymbols(
  { dataset, matrix }: OpenDataset,
  entry: Entry,
  context: SourceContext,
  counts?: InputHash,
): Promise<OpenDataset & Pick<Found, "annotation">> {
  const platforms = !dataset.symbols
    ? platformsToTry(entry, dataset.platform, matrix.values.length / matrix.samples)
    : [];
  if (!entry.annotation && !counts && platforms.length === 0) return { dataset, matrix };

  const genes = matrix.geneIds();
  function find(): Promise<Found> {
    if (entry.annotation) return fromOwn(entry.annotation, genes, context);
    return counts ? ofCounts(counts.name, genes, context) : fromGeo(platforms, genes, context);
  }
  const { symbols, note, annotation } = await find().catch((error: unknown): Found => {
    if (error instanceof InputError) return { note: `No gene symbols from the annotation. ${error.message}` };
    throw error;
  });
  const notes = note ? [...dataset.notes, note] : dataset.notes;
  return { dataset: { ...dataset, symbols: symbols ?? dataset.symbols, notes }, matrix, annotation };
}

async function fromOwn(source: string, genes: string[], context: SourceContext): Promise<Found> {
  const read = (file: SourceFile): Promise<Found> => annotate(context.store, file, genes);
  if (sourceKind(source) === "file") return read(await openSource(source, context));
  const wanted = await locateRemote(source, context);
  const found = await withAnnotation(wanted, context, read);
  return typeof found === "string" ? { note: `No gene symbols: the annotation ${wanted.name} is ${found}.` } : found;
}

/** NCBI's counts are keyed by Entrez id. Its own table of genes is of the same release, and knows other species. */
async function ofCounts(counts: string, genes: string[], context: SourceContext): Promise<Found> {
  const name = countsAnnotationFile(counts);
  const wanted = { name, address: countsAddress(name), isOptional: true };
  const found = await withAnnotation(wanted, context, (file) => annotate(context.store, file, genes));
  if (typeof found !== "string" && found.symbols) return found;
  const { nameGenes } = await import("../../catalog/genes/name-genes.ts");
  const symbols = name.startsWith("Human") ? nameGenes(genes).map((gene) => gene.symbols[0] ?? "") : [];
  if (!symbols.some(Boolean)) return { note: `No gene symbols: the annotation ${name} could not be had.` };
  const note = `The annotation ${name} could not be had, so the symbols are from the built-in table of human genes.`;
  return { symbols: await storeNames(context.store, symbols), note };
}

async function fromGeo(platforms: string[], genes: string[], context: SourceContext): Promise<Found> {
  const read = (file: SourceFile): Promise<Found> => annotate(context.store, file, genes);
  const notes = new Set<string>();
  const places = platforms.flatMap((platform) =>
    annotationAddresses(platform).map((place) => ({ ...place, platform })),
  );
  // Once one of them has given the symbols, a later run does not ask for those that were missing.
  const kept = await Promise.all(places.map((place) => isKept(place, context)));
  const others = context.isOffline ? [] : places.filter((_, index) => !kept[index]);
  for (const wanted of [...places.filter((_, index) => kept[index]), ...others]) {
    const found = await withAnnotation({ ...wanted, isOptional: true }, context, read);
    if (found === "absent") continue;
    if (typeof found === "string") notes.add(`No gene symbols: the annotation of ${wanted.platform} is ${found}.`);
    else if (found.symbols) return found;
    else if (found.note) notes.add(found.note);
  }
  if (context.isOffline) return {};
  return { note: [...notes][0] ?? `No gene symbols: no annotation of ${platforms[0]} was found.` };
}

/** Stored by the file and the genes, so the datasets of one platform read its annotation once. */
async function annotate(store: Store, file: SourceFile, genes: string[]): Promise<Found> {
  const annotation = { name: file.name, sha256: file.sha256 };
  const key = keys.result(ANNOTATION_READERS, { annotation, genes: contentId(genes) });
  const stored = await store.find(key, annotatedCodec);
  if (stored && (!stored.symbols || (await store.holdsIntact(keys.names(stored.symbols))))) {
    return { ...stored, annotation };
  }
  const { readSymbols } = await import("../../catalog/read-annotation.ts");
  const { symbols, note } = await readSymbols(await file.fetch(), genes);
  const annotated = { symbols: symbols && (await storeNames(store, symbols)), note };
  await store.write(key, annotatedCodec, annotated);
  return { ...annotated, annotation };
}
