import type { Logger as TemporalLogger } from "@temporalio/worker";
import { destination, type Level, type Logger, pino, stdTimeFunctions } from "pino";

/** The compute queue has no workflows by design. */
const EXPECTED = /^No workflows registered/;

/** JSON lines on standard error. Written at once, so that a killed worker's last lines are there. */
export function createLog(level: string): Logger {
  return pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      // Only an error's name and message: its other fields may hold a request, and with it a key.
      serializers: { error: (error: unknown) => (error instanceof Error ? error.message : String(error)) },
      redact: { paths: ["taskToken", "options"], remove: true },
    },
    // A full disk must not end the worker.
    destination({ fd: process.stderr.fd, sync: true }).on("error", () => undefined),
  );
}

/** The SDK's own lines go into the same log. What it calls information is detail to an operator. */
export function forTemporal(log: Logger): TemporalLogger {
  const at =
    (level: Level) =>
    (message: string, fields: object = {}): void =>
      log[EXPECTED.test(message) ? "debug" : level](fields, message);
  const levels = { trace: at("trace"), debug: at("debug"), info: at("debug"), warn: at("warn"), error: at("error") };
  return { ...levels, log: (level, message, fields) => levels[level.toLowerCase() as "warn"](message, fields) };
}
