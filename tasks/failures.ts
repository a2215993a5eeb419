import { ApplicationFailure } from "@temporalio/common";

/** A dead thread or a solver's trap passes at the next attempt; a fault that outlasts this many is unlikely to. */
const ATTEMPTS_FOR_UNKNOWN_FAULTS = 4;

/** Bad input, and numbers that no solver can settle, are final. Damage is mended by the run's next round. */
const NEVER_RETRIED = ["InputError", "UnprovenError", "FormatError", "DamageError", "CancelledError"];

/** A store or a server that is away may be back in minutes. */
const RETRIED_LONG = ["StoreError", "DownloadError"];

/** Decides by an error's name, which survives the trip from a pool thread, whether Temporal tries again. */
export function asFailure(error: Error & { retryAfterMs?: number }, attempt: number): ApplicationFailure {
  const { name, message, retryAfterMs } = error;
  if (name === "DrainedError") return ApplicationFailure.create({ type: name, message, nextRetryDelay: "10 ms" });
  const nonRetryable =
    NEVER_RETRIED.includes(name) || (!RETRIED_LONG.includes(name) && attempt >= ATTEMPTS_FOR_UNKNOWN_FAULTS);
  return ApplicationFailure.create({ type: name, message, nonRetryable, nextRetryDelay: retryAfterMs });
}
