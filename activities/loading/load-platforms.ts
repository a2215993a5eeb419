import pMap from "p-map";
import type { NamedEntry } from "../../catalog/expand-sources.ts";
import { otherMeasurement } from "../../catalog/formats/bulk-expression.ts";
import { type SeriesHead, sampleAttributes } from "../../catalog/formats/series-head.ts";
import { parseGeo } from "../../catalog/sources/geo.ts";
import type { RunOptions } from "../../steps/options.ts";
import type { LoadedDataset } from "../../store/tables/run.ts";
import { seriesFiles } from "../downloads/locate-remote.ts";
import { respectingWaits } from "../downloads/respecting-waits.ts";
import { withFinder } from "../find/finder.ts";
import { remoteHead } from "../find/read-heads.ts";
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
  const { parts, notes = [] } = await byPlatform(entry, context);
  if (parts.length === 1 && notes.length === 0) return { loaded: await loadEntry(parts[0], options, context) };

  const loaded: Required<Omit<LoadedDataset, "failure" | "caches" | "localFiles" | "servers">> = {
    arrays: [],
    inputs: [],
    objects: [],
    failedParts: [],
  };
  let fault: Error | undefined;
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
      loaded.failedParts.push({ dataset: part.name, failure: { message, permanent } });
      if (!permanent) fault = error as Error;
    }
  }
  for (const array of loaded.arrays) array.notes.push(...notes);
  return { loaded, fault };
}

async function byPlatform(
  entry: NamedEntry,
  context: SourceContext,
): Promise<{ parts: NamedEntry[]; notes?: string[] }> {
  if (!entry.source.startsWith("geo:GSE")) return { parts: [entry] };
  const { accession, platform: named } = parseGeo(entry.source);
  if (named) return { parts: [entry] };
  const files = await seriesFiles(accession, entry.platform, context);
  const parts = files.map(({ platform }) =>
    platform ? { ...entry, platform, source: `${entry.source}-${platform}`, name: `${entry.name}-${platform}` } : entry,
  );
  if (parts.length === 1) return { parts };
  const others = await otherMeasurements(
    files.map((file) => file.parts[0].address),
    context,
  );
  if (others.every(Boolean)) return { parts };
  return {
    parts: parts.filter((_, place) => !others[place]),
    notes: parts.flatMap(({ name }, place) =>
      others[place] ? `${name} is left out: it holds ${others[place]}, not bulk expression.` : [],
    ),
  };
}

/** By the heads alone, since a methylation matrix can have gigabytes. A head's fault is left for the download to meet. */
function otherMeasurements(addresses: string[], context: SourceContext): Promise<(string | undefined)[]> {
  return withFinder(context.store, { progress() {}, notice() {} }, context, (finder) =>
    pMap(
      addresses,
      async (address) => {
        const read = (): Promise<SeriesHead> => remoteHead(address, finder, 0);
        const head = await respectingWaits(new URL(address).host, context, read).catch(() => undefined);
        const measured = head && sampleAttributes([head]).map((sample) => otherMeasurement(sample, head.about.type));
        return measured?.every(Boolean) ? measured[0] : undefined;
      },
      { concurrency: 1 },
    ),
  );
}
