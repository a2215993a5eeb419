import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { parse, type Tags } from "yaml";
import * as z from "zod";
import { type Addition, catalogSchema, type Entry } from "./entry.ts";
import { InputError } from "./input-error.ts";
import { resolvePaths } from "./sources/normal-source.ts";
import { list } from "./wording.ts";

/** As `datasets[0].merge.tumour[0]`. YAML's aliases can nest without end. */
const DEEPEST_SETTING = 5;

/** A YAML or JSON catalog's entries. Its paths are relative to the catalog itself. */
export async function readCatalog(path: string): Promise<(Entry | Addition)[]> {
  const content = await readFile(path, "utf8")
    .then((text): unknown => parseCatalog(text))
    .catch((error: Error) => {
      // The lines that the parser quotes below its message may hold a URL's password.
      throw new InputError(`${path}: ${error.message.split(":\n")[0]}`);
    });
  const empty = emptyValues(content, []);
  if (empty.length > 0) {
    throw new InputError(`${path} has no value for ${list(empty, String)}. Give one, or remove the line.`);
  }
  const catalog = catalogSchema.safeParse(content);
  if (!catalog.success) throw new InputError(`${path} is not a valid catalog:\n${z.prettifyError(catalog.error)}`);
  const { datasets, defaults } = catalog.data;
  return datasets.map((entry) =>
    typeof entry !== "string" && "dataset" in entry
      ? entry
      : resolvePaths({ ...defaults, ...(typeof entry === "string" ? { source: entry } : entry) }, dirname(path)),
  );
}

/** An addition on a line of its own, as the dashboard offers it for pasting. */
const PASTED = /^[ \t]*- (\{ "dataset": ".*", "setAside": \[.*\] \})[ \t\r]*$/gm;

/** A pasted line can't know the catalog's indent, so it is read apart from the rest. */
function parseCatalog(text: string): unknown {
  const read = (yaml: string): unknown => parse(yaml, { logLevel: "error", customTags: withoutNumbers });
  const content = read(text.replace(PASTED, ""));
  const datasets = (content as { datasets?: unknown } | null)?.datasets;
  if (Array.isArray(datasets)) datasets.push(...[...text.matchAll(PASTED)].map(([, item]) => read(item)));
  return content;
}

/** The places of keys and items with nothing after them, such as `datasets[0].label`. */
function emptyValues(value: unknown, place: PropertyKey[]): string[] {
  const isEmpty = value === null || (typeof value === "string" && value.trim() === "");
  if (isEmpty) return [z.core.toDotPath(place) || "datasets"];
  if (typeof value !== "object" || place.length === DEEPEST_SETTING) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    emptyValues(inner, [...place, Array.isArray(value) ? Number(key) : key]),
  );
}

/** No setting is a number, and the sample 007 is not the sample 7. */
function withoutNumbers(tags: Tags): Tags {
  return tags.filter((tag) => typeof tag === "string" || !/:(int|float)$/.test(tag.tag));
}
