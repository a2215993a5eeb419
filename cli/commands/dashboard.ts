import { once } from "node:events";
import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../../catalog/input-error.ts";
import { serveDashboard } from "../../report/dashboard/server/serve-dashboard.ts";
import { checkFormat, openStore } from "../../store/store.ts";
import { tell } from "../exit.ts";
import { storeFlag } from "../flags.ts";

/** The same each day, so that a bookmark or an SSH tunnel keeps working. */
const USUAL_PORT = 8417;
const GREATEST_PORT = 65_535;

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= GREATEST_PORT) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 0 to ${GREATEST_PORT}.`);
}

export function addDashboardCommand(program: Command): void {
  program
    .command("dashboard")
    .description("show a store's runs in the browser, also while they are under way")
    .addOption(storeFlag())
    .option("--port <n>", `the port on 127.0.0.1 (default: ${USUAL_PORT}, or a free one)`, portNumber)
    .action(async (flags: { store: string; port?: number }) => {
      const store = await openStore(flags.store);
      if (!(await checkFormat(store))) tell(`The store ${store.location} has no runs yet. The page waits for one.`);
      const { url } = await serveDashboard(store, flags.port ?? USUAL_PORT).catch((error: NodeJS.ErrnoException) => {
        if (error.syscall !== "listen") throw error;
        if (flags.port === undefined) return serveDashboard(store, 0);
        throw new InputError(`--port: can't listen on ${flags.port} (${error.code}). Choose another.`);
      });
      const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
      tell("The dashboard is at this address. Ctrl-C stops it.");
      process.stdout.write(`${url}\n`);
      await stopped;
    });
}
