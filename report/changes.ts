import { difference, rollup } from "d3-array";
import type { Figures } from "../steps/index.ts";
import { type Files, toCsv } from "../store/csv.ts";
import { keys } from "../store/keys.ts";
import type { Store } from "../store/store.ts";
import { type Change, endingCodec, manifestCodec, planCodec } from "../store/tables/run.ts";
import { listRuns, runReader } from "./run-reader.ts";
import type { ArrayState, RunState } from "./run-state.ts";

type Subject = Pick<ArrayState, "name" | "dataset" | "status" | "error" | "figures">;
type Night = Pick<RunState, "arrays" | "groups"> & Partial<Pick<RunState, "inputs">>;

/** The answers that a reader of the morning's report wants to hear about. */
const WATCHED: Record<string, (figures: Figures) => string | undefined> = {
  verdict: ({ verdict, contrast }) => contrast?.verdict ?? verdict,
  panel: ({ panel, contrast }) => (contrast?.panel ?? panel?.genes)?.toSorted().join(" "),
};

/** For a schedule's night. The changes go into its own plan, so they stay when the night before is pruned. */
export async function recordChanges(store: Store, state: RunState): Promise<RunState> {
  const { run, schedule } = state.manifest;
  const since = schedule === undefined ? undefined : await nightBefore(store, run, schedule);
  if (since === undefined) return state;
  const changes = changesBetween(await (await runReader(store, since))(), state);
  await store.write(keys.plan(run), planCodec, { ...(await store.read(keys.plan(run), planCodec)), since, changes });
  return { ...state, since, changes };
}

async function nightBefore(store: Store, run: string, schedule: string): Promise<string | undefined> {
  for (const earlier of (await listRuns(store)).filter((other) => other < run)) {
    if ((await store.find(keys.manifest(earlier), manifestCodec))?.schedule !== schedule) continue;
    if ((await store.find(keys.ending(earlier), endingCodec))?.state === "finished") return earlier;
  }
  return undefined;
}

export function changesBetween(earlier: Night, later: Night): Change[] {
  const [before, now] = [earlier, later].map(({ arrays, groups }): Subject[] => [
    ...arrays,
    ...groups.map((group) => ({ ...group, dataset: "" })),
  ]);
  const [old, current] = [earlier, later].map(({ arrays }) => new Set(arrays.map(({ dataset }) => dataset)));
  const working = new Set(now.flatMap(({ dataset, status }) => (status === "done" ? dataset : [])));
  const [oldByName, names] = [new Map(before.map((row) => [row.name, row])), new Set(now.map(({ name }) => name))];
  const changes: Change[] = [
    ...[...current].filter((dataset) => !old.has(dataset)).map((dataset) => ({ dataset, change: "new dataset" })),
    ...[...old].filter((dataset) => !current.has(dataset)).map((dataset) => ({ dataset, change: "dataset gone" })),
    ...changedInputs(earlier, later),
  ];
  for (const { name: array, dataset, status, error, figures } of now) {
    const was = oldByName.get(array);
    const add = (change: string, before?: string, now?: string): void =>
      void changes.push({ dataset, array, change, before, now });
    if (status === "failed") add(was?.status === "failed" ? "failed again" : "failed", undefined, error);
    else if (!was) add(dataset ? "new array" : "new group", undefined, figures && WATCHED.verdict(figures));
    else if (was.status === "failed") add("recovered", was.error, figures && WATCHED.verdict(figures));
    else {
      for (const [change, answer] of Object.entries(WATCHED)) {
        const [first, second] = [was.figures, figures].map((own) => own && answer(own));
        if (first !== second) add(change, first, second);
      }
    }
  }
  for (const { name: array, dataset, status } of before) {
    if (status === "done" && working.has(dataset) && !names.has(array))
      changes.push({ dataset, array, change: "array gone" });
  }
  return changes;
}

/** A row for each dataset that both nights read, but from other files: with those that only one night had. */
function changedInputs(earlier: Night, later: Night): Change[] {
  const [before, now] = [earlier, later].map(({ inputs = [] }) =>
    rollup(
      inputs,
      (files) => files.map(({ name, sha256 }) => `${name} (${sha256.slice(0, 12)})`),
      ({ dataset }) => dataset,
    ),
  );
  return [...now].flatMap(([dataset, files]) => {
    const old = before.get(dataset) ?? files;
    const [gone, fresh] = [difference(old, files), difference(files, old)].map((own) => [...own].join("; "));
    return gone || fresh ? { dataset, change: "input", before: gone, now: fresh } : [];
  });
}

/** A night on which nothing changed has a file with no rows. */
export function changesFile({ since, changes }: RunState): Files {
  if (!changes) return {};
  const csv = toCsv<Change>(
    {
      change: ({ change }) => change,
      dataset: ({ dataset }) => dataset,
      array: ({ array }) => array,
      before: ({ before }) => before,
      now: ({ now }) => now,
      since_run: () => since,
    },
    changes,
  );
  return { "changes.csv": csv };
}
