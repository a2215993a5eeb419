import { resolve } from "node:path";
import type { ScheduleSpec } from "@temporalio/client";
import { uploadAll } from "../../activities/loading/upload.ts";
import { isLocal, type NamedEntry } from "../../catalog/expand-sources.ts";
import { InputError } from "../../catalog/input-error.ts";
import { resolvePaths } from "../../catalog/sources/normal-source.ts";
import { withClaim } from "../../store/claims.ts";
import { contentId, keys } from "../../store/keys.ts";
import { openStore, prepareForWriting } from "../../store/store.ts";
import { type StoredSchedule, scheduleCodec } from "../../store/tables/schedule.ts";
import type { ScheduleInput } from "../../workflows/screen-on-schedule.ts";
import { refuseEarlyUpgrade } from "../check-upgrade.ts";
import { CLUSTER_WINDOW } from "../cluster-engine.ts";
import { tell } from "../exit.ts";
import { parseOptions, parseSettings, parseSources, type ScheduleFlags } from "../flags.ts";
import { ask, checkServer } from "../temporal/ask.ts";
import { createClient } from "../temporal/create-client.ts";
import { describeSchedule, printSchedules, releaseRequest, SCHEDULED_WORKFLOW } from "./schedules.ts";

/** A night that the server slept through is made up for, unless the next one is nearer. */
const CATCH_UP = "12 hours";

export async function createSchedule(sources: string[], flags: ScheduleFlags): Promise<void> {
  const { name, taskQueue } = flags;
  const spec = specOf(flags);
  const client = createClient(flags);
  await checkServer(client);
  await refuseEarlyUpgrade(await openStore(flags.store), client, taskQueue);
  const { request, uploads } = await storeRequest(sources, flags);
  const input: ScheduleInput = { name, request, window: CLUSTER_WINDOW };
  await ask(client, () =>
    client.schedule.create({
      scheduleId: name,
      spec,
      policies: { overlap: "SKIP", catchupWindow: CATCH_UP },
      action: { type: "startWorkflow", workflowType: SCHEDULED_WORKFLOW, workflowId: name, taskQueue, args: [input] },
    }),
  ).catch(async (error: Error) => {
    // The server's list lags, so the schedule of this very name is asked for by itself.
    const existing = await describeSchedule(client, name).catch((fault: Error) =>
      fault instanceof InputError ? undefined : { request },
    );
    if (existing?.request !== request) await releaseRequest(client, flags, request).catch(() => undefined);
    if (error.name === "ScheduleAlreadyRunning") {
      throw new InputError(`There is a schedule ${name} already. Delete it first, or give another --name.`);
    }
    // The SDK's name for a request that the server finds invalid.
    throw error instanceof TypeError ? new InputError(`Temporal refuses the schedule: ${error.message}`) : error;
  });
  printSchedules([await describeSchedule(client, name)], flags);
  if (uploads === 0) return;
  tell(
    "Local files were copied into the store. Later changes are seen only in the folders of the workers' --allow-path.",
  );
}

function specOf({ at, cron, timeZone }: ScheduleFlags): ScheduleSpec {
  const [hour, minute] = at.split(":").map(Number);
  try {
    const timezone = new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
    return { timezone, cronExpressions: [cron ?? `${minute} ${hour} * * *`] };
  } catch {
    throw new InputError(`--time-zone: there is no time zone ${timeZone}. Give a name such as Asia/Tokyo.`);
  }
}

/** The schedule itself holds only an id: a catalog could outgrow Temporal's limit on payloads. */
async function storeRequest(sources: string[], flags: ScheduleFlags): Promise<{ request: string; uploads: number }> {
  const options = parseOptions(flags);
  const { source: _, ...settings } = resolvePaths({ ...parseSettings(flags), source: "." }, ".");
  const seen: NamedEntry[][] = [];
  for (const source of sources) {
    seen.push(flags.onWorkers && isLocal(source) ? [] : await parseSources([source], flags));
  }
  const store = await openStore(flags.store);
  await prepareForWriting(store);
  // Until the schedule names them, the uploads would be garbage to `prune`.
  return withClaim(store.objects, "intake", async () => {
    const uploads = await uploadAll(store, seen.flat());
    const schedule: StoredSchedule = {
      options: JSON.stringify(options),
      settings: JSON.stringify(settings),
      tissues: flags.tissue ?? [],
      sources: sources.map((source, index) => ({
        path: isLocal(source) ? resolve(source) : undefined,
        entries: seen[index].map((entry) => JSON.stringify(entry)),
      })),
      uploads: [...uploads].map(([source, sha256]) => ({ source, sha256 })),
    };
    const request = contentId([flags.temporal, flags.namespace, flags.name, schedule]);
    await store.write(keys.schedule(request), scheduleCodec, schedule);
    return { request, uploads: uploads.size };
  });
}
