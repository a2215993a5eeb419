import { group } from "d3-array";
import pMap from "p-map";
import { buildId } from "../../infra/package-files.ts";
import { paths } from "../../page/payloads.ts";
import { appliesTo, type Figures, stepsOf } from "../../steps/index.ts";
import { keyOfBuild } from "../../steps/records.ts";
import type { Table } from "../../steps/results.ts";
import type { Computing } from "../../steps/step.ts";
import { type Files, toCsv } from "../../store/csv.ts";
import { keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import type { PlannedArray } from "../../store/tables/array.ts";
import type { PlannedGroup } from "../../store/tables/run.ts";
import { upgradeOf } from "../../upgrade/index.ts";
import { changesFile } from "../changes.ts";
import { arrayPayloads, groupPayloads } from "../dashboard/data/array-payloads.ts";
import { indexEntry, indexGenes } from "../dashboard/data/index-genes.ts";
import { overviewOf } from "../dashboard/data/overview.ts";
import { packJson } from "../dashboard/data/pack.ts";
import { seriesFile } from "../found-series.ts";
import { type OpenRecord, openRecord, withArray, withGroup } from "../open-results.ts";
import { damagedOne, type RunState } from "../run-state.ts";
import type { Records } from "../settled-records.ts";
import { OWN_FILES, type Piece, pack, SHARED_FILES, unpack } from "./packs.ts";
import { SUMMARY_COLUMNS } from "./summary.ts";

/** Fewer take less room than an object of their own, which would also cost every export a request. */
const VALUES_WORTH_SHARING = 4000;

export interface Pack {
  table: Table<Piece[]>;
  key: string;
  render(): Promise<Piece[]>;
}

type Recorded = ({ array: PlannedArray } | PlannedGroup) & { record: string };

/** How to render an array or a group. Nothing is rendered until it is asked for. */
export async function packsOf(subject: Recorded, record: OpenRecord): Promise<Pack[]> {
  const own = { table: OWN_FILES, key: keyOfBuild("export", { record: subject.record }) };
  if (!("array" in subject)) {
    const results = await withGroup(record, subject);
    const steps = stepsOf("group").filter(({ name }) => name === subject.step);
    const render = async (): Promise<Piece[]> => [
      ...(await stepFiles(steps, results, "")),
      ...(await asPieces(groupPayloads(subject, results))),
    ];
    return [{ ...own, render }];
  }

  const results = await withArray(record, subject.array);
  const steps = stepsOf("array").filter((step) => appliesTo(step, subject.array));
  const folder = `arrays/${subject.array.name}/`;
  const canShare = subject.array.sampleCount * subject.array.inputGenes >= VALUES_WORTH_SHARING;
  // By the path without the number of its chunk.
  const bundles = group(await arrayPayloads(results), ([path]) =>
    canShare && !path.startsWith(folder) ? path.split("-")[0] : "",
  );
  const render = async (): Promise<Piece[]> => [
    ...(await stepFiles(steps, results, folder)),
    ...pack("file", folder, await record.upgrade?.files?.(results)),
    ...pack("index", "", { index: JSON.stringify(await indexEntry(results)) }),
    ...(await asPieces(bundles.get("") ?? [])),
  ];
  const shared = [...bundles].filter(([id]) => id !== "");
  return [
    { ...own, render },
    ...shared.map(([id, parts]) => ({
      table: SHARED_FILES,
      key: keyOfBuild("export", { id }),
      render: () => asPieces(parts),
    })),
  ];
}

async function stepFiles<Results>(
  steps: Computing<never, Results, Figures, object>[],
  results: Results,
  folder: string,
): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for (const step of steps) {
    pieces.push(...pack("file", folder, await step.files?.(results)));
    pieces.push(...pack("rows", "", await step.runFiles?.(results)));
  }
  return pieces;
}

function asPieces(payloads: Iterable<[string, () => Promise<Uint8Array>]>): Promise<Piece[]> {
  return pMap(payloads, async ([path, make]) => ({ kind: "payload", path, bytes: await make() }), { concurrency: 1 });
}

/**
 * The pieces of each array and group that has results, and each shared one once. They are those that the workers
 * stored, unless another build made the run or they are not there; those are rendered now.
 */
export async function* piecesOfRun(
  store: Store,
  state: RunState,
  tables: Table<Piece[]>[],
  copies?: Records,
): AsyncGenerator<{ record: string; pieces: Piece[] }> {
  const seen = new Set<string>();
  const arrays = state.arrays.flatMap(({ array, record }) => (array && record ? { array, record } : []));
  const groups = state.groups.flatMap(({ record, ...planned }) => (record ? { ...planned, record } : []));
  for (const subject of [...arrays, ...groups]) {
    const record = await openRecord(store, subject.record, state, copies?.get(subject.record));
    const stored = state.manifest.build === buildId() ? tables.flatMap(record.keysOf) : [];
    let isWhole = stored.length > 0;
    for (const key of stored.filter((key) => !seen.has(key))) {
      const pieces = await store.find(key, OWN_FILES.codec);
      isWhole &&= pieces !== undefined;
      if (!pieces) continue;
      seen.add(key);
      yield { record: subject.record, pieces };
    }
    for (const { table, key, render } of isWhole ? [] : await packsOf(subject, record)) {
      if (seen.has(key) || !tables.includes(table)) continue;
      seen.add(key);
      yield { record: subject.record, pieces: await render() };
    }
  }
}

/** What `renderRun` gave as the run finished, if this build made it and the run has lost nothing since. */
export async function storedReport(store: Store, state: RunState): Promise<Piece[] | undefined> {
  const { stage, manifest } = state;
  const isCurrent = stage === "finished" && manifest.build === buildId() && !damagedOne(state);
  return isCurrent ? store.find(keys.report(manifest.run), OWN_FILES.codec) : undefined;
}

/** The files and payloads for the top of the export. `parts` are the arrays' and groups' pieces for them. */
export async function renderRun(store: Store, state: RunState, parts: readonly Piece[]): Promise<Piece[]> {
  const { arrays, options } = state;
  const files: Files = { "summary.csv": toCsv(SUMMARY_COLUMNS, arrays), ...changesFile(state), ...seriesFile(state) };
  for (const step of stepsOf("run")) Object.assign(files, step.files?.(arrays, options));
  Object.assign(files, upgradeOf(state.manifest).runFiles?.(arrays, options));
  const byKind = group(parts, ({ kind }) => kind);
  for (const [path, pieces] of group(byKind.get("rows") ?? [], ({ path }) => path)) {
    const withoutHeader = (csv: Buffer): Buffer => csv.subarray(csv.indexOf("\n") + 1);
    files[path] = Buffer.concat(pieces.map(unpack).map((csv, index) => (index === 0 ? csv : withoutHeader(csv))));
  }
  const entries = (byKind.get("index") ?? []).map((piece) => JSON.parse(String(unpack(piece))));
  return [
    ...pack("file", "", files),
    { kind: "payload", path: paths.geneIndex, bytes: packJson(await indexGenes(store, state, entries)) },
    { kind: "payload", path: paths.overview, bytes: packJson(overviewOf(state)) },
  ];
}
