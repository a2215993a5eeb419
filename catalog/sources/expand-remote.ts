import type { Entry } from "../entry.ts";
import { datasetName } from "../file-names.ts";
import { findCumida } from "./cumida.ts";
import { CUMIDA_DATASETS, type CumidaDataset } from "./cumida-datasets.ts";
import { parseGeo } from "./geo.ts";
import { questionOf } from "./question.ts";
import { remoteFileName, sourceKind } from "./source-kind.ts";

/** A remote source's entries, with what is known of them without a request. The entry's own settings win. */
export function expandRemote(entry: Entry): Entry[] {
  const { source } = entry;
  if (source === "cumida") return CUMIDA_DATASETS.map((dataset) => cumidaEntry(dataset, entry));
  if (sourceKind(source) === "cumida") return [cumidaEntry(findCumida(source), entry)];
  if (sourceKind(source) === "geo") return [{ name: source.slice("geo:".length), ...parseGeo(source), ...entry }];
  if (sourceKind(source) === "question") return [{ name: questionOf(source), ...entry }];
  return [{ name: datasetName(remoteFileName(source)), ...entry }];
}

function cumidaEntry({ name, tissue, accession, platform }: CumidaDataset, entry: Entry): Entry {
  return { name, tissue, accession, platform, ...entry, source: `cumida:${name}` };
}
