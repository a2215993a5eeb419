import { type Command, InvalidArgumentError, Option } from "commander";
import {
  addClusterFlags,
  positiveInteger,
  requireCluster,
  storeFlag,
  threadsFlag,
  type WorkerFlags,
} from "../flags.ts";

const METRICS_PORT = 9464;
const IDLE_SECONDS = 30;
const LOG_LEVELS = ["debug", "info", "warn", "error"];

function bytes(text: string): number {
  const [, size, prefix] = text.match(/^(\d+(?:\.\d+)?) ?([MGT])(?:i?B)?$/i) ?? [];
  if (!(Number(size) > 0)) throw new InvalidArgumentError("Give a size with its unit, such as 800M or 16G.");
  return Number(size) * 1024 ** (2 + "MGT".indexOf(prefix.toUpperCase()));
}

function listenAddress(text: string): string {
  const [, host = "127.0.0.1", port] = text.match(/^(?:([\d.]+|\[[\da-f:]+\]):)?(\d{1,5})$/i) ?? [];
  if (!(Number(port) > 0 && Number(port) < 2 ** 16)) throw new InvalidArgumentError("Give a port, or IP:PORT.");
  return `${host}:${port}`;
}

export function addWorkerCommand(program: Command): void {
  const metrics = new Option("--metrics [[ip:]port]", "serve /metrics and /health, on loopback unless an IP is given");
  const idle = new Option("--exit-when-idle [seconds]", "end once no run has been open for this long");
  addClusterFlags(program.command("worker").description("join a Temporal server and compute for its runs"))
    .addOption(storeFlag())
    .addOption(threadsFlag())
    .option("--memory <size>", "the memory that its jobs share, such as 16G (default: 80% of all)", bytes)
    .option(
      "--allow-path <dir>",
      "let runs name files in this folder (repeatable; default: none)",
      (folder: string, earlier: string[] = []) => [...earlier, folder],
    )
    .addOption(metrics.preset(String(METRICS_PORT)).argParser(listenAddress))
    .addOption(idle.preset(String(IDLE_SECONDS)).argParser(positiveInteger))
    .addOption(new Option("--log-level <level>", "the least level that is logged").choices(LOG_LEVELS).default("info"))
    .action(async (flags: WorkerFlags) => {
      requireCluster(flags, "A worker");
      await (await import("../serve/serve.ts")).serve(flags);
    });
}
