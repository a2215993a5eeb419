import type { Entry } from "../catalog/entry.ts";
import { expandSources, withNames } from "../catalog/expand-sources.ts";
import { InputError } from "../catalog/input-error.ts";
import { buildId } from "../infra/package-files.ts";
import { newRunSchema } from "../steps/options.ts";
import { keys } from "../store/keys.ts";
import { type StoredSchedule, scheduleCodec } from "../store/tables/schedule.ts";
import { allowedPath, isInAllowedFolder } from "../tasks/allowed-path.ts";
import type { Context } from "../tasks/context.ts";
import type { Job } from "../tasks/jobs.ts";
import { DrainedError } from "../tasks/task.ts";
import { summarise, writeManifest } from "./create-run.ts";
import { answerQuestions } from "./find/answer-questions.ts";
import { uploadAll } from "./loading/upload.ts";

/**
 * Writes tonight's manifest. What this worker may read is taken as it is now, and copied into the store for the other
 * workers. For the rest there is the copy that the client made when it created the schedule.
 */
export async function openScheduledRun(
  job: Job & { schedule: string; request: string },
  context: Context,
): Promise<{ summary: string; build: string }> {
  const { store } = context;
  const schedule = await store.find(keys.schedule(job.request), scheduleCodec);
  if (!schedule) {
    throw new InputError(
      `The workers' store, ${store.location}, lacks this schedule. Create it again with that store.`,
    );
  }
  const found: Entry[] = [];
  for (const source of schedule.sources) found.push(...(await entriesOf(source, schedule, context)));
  const { entries, searches } = await answerQuestions(withNames(found), store, {
    progress(done, total) {
      if (context.isDraining()) throw new DrainedError("The worker stopped during a search.");
      context.progress(done / total);
    },
    // What a night should know of its search is in its results.
    notice() {},
  });

  // A file that has gone from an allowed folder must fail, and not live on in its old copy.
  const copies = schedule.uploads.filter(({ source }) => !isInAllowedFolder(source, context));
  const uploads = new Map([
    ...copies.map(({ source, sha256 }) => [source, sha256] as const),
    ...(await uploadAll(store, entries, async (path) => Boolean(await allowedPath(path, context)))),
  ]);
  const options = newRunSchema.parse(JSON.parse(schedule.options));
  await writeManifest(store, job.run, { entries, options, schedule: job.schedule, searches }, uploads);
  return { summary: summarise(entries.length, options), build: buildId() };
}

async function entriesOf(
  { path, entries, isTrimmed }: StoredSchedule["sources"][number],
  { settings, tissues }: StoredSchedule,
  context: Context,
): Promise<Entry[]> {
  const mayRead = async (file: string): Promise<boolean> => Boolean(await allowedPath(file, context));
  if (path && (await mayRead(path))) return expandSources([path], JSON.parse(settings), { tissues, mayRead });
  if (path && ((entries.length === 0 && !isTrimmed) || isInAllowedFolder(path, context))) {
    throw new InputError(`There is no file or folder ${path} (a worker reads only the folders of its --allow-path).`);
  }
  return entries.map((entry) => JSON.parse(entry));
}
