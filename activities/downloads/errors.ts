import { InputError } from "../../catalog/input-error.ts";

/** The server or the way to it has failed, and may recover. This is retried for a long time. */
export class DownloadError extends Error {
  override name = "DownloadError";
  /** The wait that the server asks for. */
  readonly retryAfterMs: number | undefined;

  constructor(message: string, retryAfterMs?: number) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

/** The server can't be found or trusted. That seldom passes, so it gets only a few attempts. */
export class UnknownServerError extends DownloadError {
  override name = "UnknownServerError";
}

/** What came is not the file. It may be a passing error page, or a link that will only ever give a page. */
export class ContentError extends Error {
  override name = "ContentError";
  retryAfterMs?: number;
}

/** The server says that there is no such file. */
export class NotFoundError extends InputError {
  /** The wait that the server asks for, should it be asked again. */
  retryAfterMs?: number;
}

/** A page that asks whether a person is there. It is never answered, but it comes and goes like any error page. */
export class ChallengeError extends ContentError {
  constructor(server: string) {
    super(`${server} answered with a challenge (CAPTCHA), which only a person may pass.`);
  }
}

const UNKNOWN_SERVER = /^ENOTFOUND$|CERT|^ERR_SSL|^UNABLE_TO_/;

/** Built from the code alone: a client's own message may quote a signed URL or a proxy's password. */
export function connectionError(server: string, cause: unknown): DownloadError {
  const { code, name } = cause as NodeJS.ErrnoException;
  const reason = typeof code === "string" ? code : name;
  return UNKNOWN_SERVER.test(reason)
    ? new UnknownServerError(`${server} can't be found or trusted (${reason}).`)
    : new DownloadError(`the connection to ${server} failed (${reason}).`);
}
