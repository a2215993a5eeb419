import type { NamedEntry } from "../../catalog/expand-sources.ts";
import { NotExpressionError } from "../../catalog/formats/bulk-expression.ts";
import { parseGeo } from "../../catalog/sources/geo.ts";
import type { RunOptions } from "../../steps/options.ts";
import type { LoadedDataset } from "../../store/tables/run.ts";
import { seriesFiles } from "../downloads/locate-remote.ts";
import { loadEntry } from "./load-entry.ts";
import type { SourceContext } from "./source-file.ts";

/** `fault` is one that may pass, and so calls for another attempt. */
export interface LoadedPlatforms {
  loaded: LoadedDataset;
  fault?: Error;
}

/**
 * Loads an entry. A GEO series gives a dataset for each of its platforms, and each succeeds or fails alone.
 * One that is not expression is only noted, if another is.
 */
export async function loadPlatforms(
  entry: NamedEntry,
  options: RunOptions,
  context: SourceContext,
): Promise<LoadedPlatforms> {
  const parts = await byPlatform(entry, context);
  if (parts.length === 1) return { loaded: await loadEntry(parts[0], options, context) };

  const loaded: Required<Omit<LoadedDataset, "failure" | "caches" | "localFiles">> = {
    arrays: [],
    inputs: [],
    objects: [],
    failedParts: [],
  };
  let fault: Error | undefined;
  const others: Required<LoadedDataset>["failedParts"] = [];
  for (const [index, part] of parts.entries()) {
    const progress = (fraction: number): void => context.progress((index + fraction) / parts.length);
    try {
      const { arrays, inputs, objects } = await loadEntry(part, options, { ...context, progress });
      loaded.arrays.push(...arrays);
      loaded.inputs.push(...inputs);
      loaded.objects.push(...objects);
    } catch (error) {
      const { name, message } = error as Error;
      if (name === "DrainedError") throw error;
      const permanent = name === "InputError";
      (error instanceof NotExpressionError ? others : loaded.failedParts).push({
        dataset: part.name,
        failure: { message, permanent },
      });
      if (!permanent) fault = error as Error;
    }
  }
  if (loaded.arrays.length === 0) loaded.failedParts.push(...others);
  const notes = others.map(({ failure }) => `Left out ${failure.message}`);
  for (const array of loaded.arrays) array.notes.push(...notes);
  return { loaded, fault };
}

async function byPlatform(entry: NamedEntry, context: SourceContext): Promise<NamedEntry[]> {
  if (!entry.source.startsWith("geo:GSE")) return [entry];
  const { accession, platform: named } = parseGeo(entry.source);
  if (named) return [entry];
  const files = await seriesFiles(accession, entry.platform, context);
  return files.map(({ platform }) =>
    platform ? { ...entry, platform, source: `${entry.source}-${platform}`, name: `${entry.name}-${platform}` } : entry,
  );
}
