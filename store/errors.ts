import { tmpdir } from "node:os";

/** The store, or another folder that a run needs, can't be read or written just now. It is retried for a long time. */
export class StoreError extends Error {
  override name = "StoreError";
  /** It won't recover until someone acts: a wrong key, a wrong path, a full disk. */
  isLasting = false;
  isFull = false;
}

/** An object that should be there is missing or fails its hash. */
export class DamageError extends Error {
  override name = "DamageError";
}

/** The store was written by a later version. */
export class FormatError extends Error {
  override name = "FormatError";
}

const FULL = new Set(["ENOSPC", "EDQUOT", "XMinioStorageFull", "QuotaExceeded"]);
const FORBIDDEN = new Set(["EACCES", "EPERM", "EROFS", "AccessDenied"]);
const REFUSED = new Set([...FORBIDDEN, "ENOTDIR", "EEXIST", "EISDIR", "CredentialsProviderError"]);
const REFUSING_STATUS = new Set([301, 400, 401, 403, 405]);

export const storeError = (location: string, cause: unknown): StoreError => errorIn(`the store ${location}`, cause);
export const exportError = (out: string, cause: unknown): StoreError => errorIn(`the export folder ${out}`, cause);
export const scratchError = (cause: unknown): StoreError => errorIn(`the temporary folder ${tmpdir()}`, cause);

export function writingError(location: string, cause: unknown): StoreError {
  const { code, name, message } = cause as NodeJS.ErrnoException;
  const error = storeError(location, cause);
  if (FORBIDDEN.has(code ?? name)) error.message = `The store ${location} is read-only: ${message}`;
  return error;
}

/** Built from the name and message alone: an S3 client's error object also holds the signed request. */
function errorIn(place: string, cause: unknown): StoreError {
  if (cause instanceof StoreError) return cause;
  const { code, name, message, $metadata } = cause as NodeJS.ErrnoException & {
    $metadata?: { httpStatusCode: number };
  };
  const isFull = FULL.has(code ?? name);
  const error = isFull
    ? new StoreError(`The disk of ${place} is full. Free some room: finished work is kept.`)
    : new StoreError(`Can't use ${place}: ${message || code || name}`);
  const isLasting = isFull || REFUSED.has(code ?? name) || REFUSING_STATUS.has($metadata?.httpStatusCode ?? 0);
  return Object.assign(error, { isFull, isLasting });
}
