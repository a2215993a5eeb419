import type { Client } from "@temporalio/client";

const DEADLINE_MS = 10_000;

/** gRPC's status codes for a server that is away or overloaded, from CANCELLED to UNAVAILABLE. */
const PASSING = new Set([1, 2, 4, 8, 10, 13, 14]);
const [NOT_FOUND, PERMISSION_DENIED, UNAUTHENTICATED] = [5, 7, 16];

/** A call to the Temporal server failed. */
export class TemporalError extends Error {
  override name = "TemporalError";
  /** Trying again won't help. */
  isLasting = false;
}

/** Makes a short call, and puts a fault of the connection into the user's words. */
export function ask<T>(client: Client, call: () => Promise<T>): Promise<T> {
  return client.withDeadline(Date.now() + DEADLINE_MS, call).catch(explain);
}

/** Throws a TemporalError for a failed gRPC call. The SDK's errors with a meaning of their own pass through. */
export function explain(error: Error): never {
  const fault = (error.name === "ServiceError" ? error.cause : error) as { code?: number; details?: string };
  const { code, details } = fault ?? {};
  if (typeof code !== "number" || typeof details !== "string") throw error;
  const cause = details.replace(/^No connection established\. Last error: (Error: )?|\.? Resolution note:.*$/gs, "");
  if (code === PERMISSION_DENIED || code === UNAUTHENTICATED) {
    // Without the server's words, which may quote the key.
    throw lasting(
      "The Temporal server refused access. Check TEMPORAL_API_KEY, the client certificate and --namespace.",
    );
  }
  if (!PASSING.has(code)) throw lasting(`The Temporal server answers: ${cause}`);
  const message = `Can't reach the Temporal server: ${cause.replace(/ \(\d{4}-.*Z\)/, "").trim()}`;
  throw /certificate/i.test(cause) ? lasting(message) : new TemporalError(message);
}

function lasting(message: string): TemporalError {
  return Object.assign(new TemporalError(message), { isLasting: true });
}

/** Fails unless the server answers, accepts our credentials and has the namespace. */
export async function checkServer(client: Client): Promise<void> {
  const { namespace } = client.options;
  await ask(client, () =>
    client.workflowService.describeNamespace({ namespace }).catch((error: { code?: number }) => {
      // A cluster that is starting has yet to make it.
      throw error.code === NOT_FOUND ? new TemporalError(`The Temporal server has no namespace ${namespace}.`) : error;
    }),
  );
}
