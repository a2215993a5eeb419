import { type Command, InvalidArgumentError, Option } from "commander";
import {
  addClusterFlags,
  addRunArguments,
  type ClusterFlags,
  jsonFlag,
  requireCluster,
  type ScheduleFlags,
  storeFlag,
} from "../flags.ts";

const DEFAULT_NAME = "nightly";

function timeOfDay(text: string): string {
  if (!/^([01]?\d|2[0-3]):[0-5]\d$/.test(text)) throw new InvalidArgumentError("Give a time such as 22:00.");
  return text;
}

export function addScheduleCommand(program: Command): void {
  const schedule = program
    .command("schedule")
    .description("run a catalog on a cluster every night, computing only what is new")
    .hook("preAction", (_, command) => requireCluster(command.opts(), "A schedule"));
  // All take --store, so that the same flags serve every command.
  const add = (usage: string, description: string): Command =>
    addClusterFlags(schedule.command(usage, { isDefault: usage === "create" }).description(description))
      .addOption(storeFlag())
      .addOption(jsonFlag());
  const load = (): Promise<typeof import("../control/schedules.ts")> => import("../control/schedules.ts");

  const create = add("create", "create a schedule")
    .option("--name <name>", "the schedule's name", DEFAULT_NAME)
    .option("--at <hh:mm>", "when it starts each day", timeOfDay, "22:00")
    .addOption(new Option("--cron <expression>", 'when it starts, such as "0 22 * * 1-5"').conflicts("at"))
    .option("--time-zone <name>", "the time zone of --at or --cron (default: this machine's)")
    .option("--on-workers", "the paths are on the workers, under their --allow-path: upload nothing");
  addRunArguments(create).action(async (sources: string[], flags: ScheduleFlags) =>
    (await import("../control/create-schedule.ts")).createSchedule(sources, flags),
  );
  add("list", "list the schedules, with their last and next nights").action(async (flags: ClusterFlags) =>
    (await load()).listSchedules(flags),
  );
  add("trigger [name]", "start a schedule's run now, unless one is running").action(
    async (name: string | undefined, flags: ClusterFlags) =>
      (await load()).triggerSchedule(name ?? DEFAULT_NAME, flags),
  );
  add("delete [name]", "delete a schedule; its results stay, and a running run goes on").action(
    async (name: string | undefined, flags: ClusterFlags & { store: string }) =>
      (await load()).deleteSchedule(name ?? DEFAULT_NAME, flags),
  );
}
