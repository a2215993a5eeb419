import { resolve } from "node:path";
import { type Entry, SOURCE_FIELDS } from "../entry.ts";
import { InputError } from "../input-error.ts";
import { findCumida } from "./cumida.ts";
import { parseGeo } from "./geo.ts";
import { withholdCredentials } from "./private-urls.ts";
import { questionOf } from "./question.ts";
import { asHttps, sourceKind } from "./source-kind.ts";

/** A source as a run records it: checked, in one spelling, and without credentials. A path is taken from `folder`. */
export function normalSource(source: string, folder: string): string {
  switch (sourceKind(source)) {
    case "url":
      return withholdCredentials(asHttps(source));
    case "geo":
      return `geo:${Object.values(parseGeo(source)).filter(Boolean).join("-")}`;
    case "question":
      return `find:${questionOf(source)}`;
    case "cumida":
      return source.includes(":") ? `cumida:${findCumida(source).name}` : "cumida";
    case "s3":
      if (/^s3:\/\/[\w.-]+\/[^?]*[^/?]$/i.test(source)) return `s3:${source.slice("s3:".length)}`;
      throw new InputError("An S3 source is one object, s3://BUCKET/KEY. Credentials come from the AWS settings.");
    case "file": {
      const scheme = source.match(/^\w+:\/\//)?.[0];
      if (scheme) throw new InputError(`${scheme} addresses are not supported. Use https://, http:// or s3://.`);
      return resolve(folder, source);
    }
  }
}

export function resolvePaths(entry: Entry, folder: string): Entry {
  const resolved = { ...entry };
  for (const field of SOURCE_FIELDS) {
    const source = entry[field];
    if (source !== undefined) resolved[field] = normalSource(source, folder);
  }
  return resolved;
}
