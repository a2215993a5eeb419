import { type Entry, SOURCE_FIELDS } from "../entry.ts";
import { geoPlatform } from "./geo.ts";
import { sourceKind } from "./source-kind.ts";

/** The web server that loading this entry will ask first, if any. Entries that share one take turns. */
export function serverOf(entry: Entry): string | undefined {
  for (const file of SOURCE_FIELDS.flatMap((field) => entry[field] ?? [])) {
    const kind = sourceKind(file);
    if (kind === "url") return new URL(file).host;
    if (kind === "geo" || kind === "cumida") return kind;
  }
  return geoPlatform(entry.platform) && !entry.annotation ? "geo" : undefined;
}
