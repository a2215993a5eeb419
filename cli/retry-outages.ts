import pRetry from "p-retry";

/** Longer than a server's restart, and short enough that a mistyped address does not hold a script all night. */
const PATIENCE_AT_START_MS = 3 * 60_000;

export interface Waiting {
  /** Called at every failed attempt. */
  say(message: string): void;
  signal?: AbortSignal;
}

export function isOutage({ name }: Error): boolean {
  return name === "StoreError" || name === "TemporalError";
}

/** Tries again for as long as the store or the Temporal server is out of order. */
export function retryOutages<T>(action: () => Promise<T>, waiting: Waiting): Promise<T> {
  return retry(action, waiting, isOutage, Number.POSITIVE_INFINITY);
}

/** The same while someone is still watching: a wrong key fails at once, and the wait has an end. */
export function retryOutagesAtStart<T>(action: () => Promise<T>, waiting: Waiting): Promise<T> {
  const mayPass = (error: Error & { isLasting?: boolean }): boolean => isOutage(error) && !error.isLasting;
  return retry(action, waiting, mayPass, PATIENCE_AT_START_MS);
}

function retry<T>(
  action: () => Promise<T>,
  { say, signal }: Waiting,
  mayPass: (error: Error) => boolean,
  maxRetryTime: number,
): Promise<T> {
  return pRetry(action, {
    retries: Number.POSITIVE_INFINITY,
    minTimeout: 250,
    maxTimeout: 3000,
    maxRetryTime,
    signal,
    shouldRetry({ error }) {
      if (mayPass(error)) say(`Waiting: ${error.message}`);
      return mayPass(error);
    },
  });
}
