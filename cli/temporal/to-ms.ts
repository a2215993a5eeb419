interface Timestamp {
  seconds?: { toString(): string } | null;
  nanos?: number | null;
}

/** A time from the server, in milliseconds since 1970, or 0. The SDK has this too, but takes long to load. */
export function toMs(time?: Timestamp | null): number {
  return 1000 * Number(time?.seconds?.toString() ?? 0) + Math.floor((time?.nanos ?? 0) / 1e6);
}
