import { STATUS_CODES } from "node:http";
import { unescape as percentDecode } from "node:querystring";
import type { Dispatcher } from "undici";
import { InputError } from "../../catalog/input-error.ts";
import { isOnNcbi } from "../../catalog/sources/addresses.ts";
import { PRIVATE_URLS_ADVICE, restoreCredentials } from "../../catalog/sources/private-urls.ts";
import { VERSION } from "../../infra/package-files.ts";
import { connectionError, DownloadError, NotFoundError } from "./errors.ts";
import type { Remote, Reply, Resumption } from "./remote.ts";

const MOST_REDIRECTS = 10;
/** A server that asks for more is not waited for: the run's other datasets would wait too. */
const LONGEST_WAIT_MS = 3_600_000;

type Response = Dispatcher.ResponseData;

let dispatcher: Promise<Dispatcher> | undefined;

export function httpRemote(address: string): Remote {
  const server = new URL(address).host;

  async function request(signal: AbortSignal, from?: Resumption): Promise<Reply> {
    const url = restoreCredentials(address);
    dispatcher ??= createDispatcher();
    const response = await (await dispatcher)
      .request({
        method: "GET",
        origin: url.origin,
        path: url.pathname + url.search,
        headers: headers(url, from),
        signal,
      })
      .catch((error: unknown) => {
        throw connectionError(server, error);
      });
    const reply = asReply(response, from);
    if (reply) return reply;
    response.body.on("error", () => undefined).destroy();
    // The part that came, or could not come, does not continue the bytes held.
    if (from && [206, 416].includes(response.statusCode)) return request(signal);
    throw statusError(address, response);
  }
  return { address, server, request };
}

async function createDispatcher(): Promise<Dispatcher> {
  const { EnvHttpProxyAgent, interceptors } = await import("undici");
  // Like curl: many proxies tunnel only to port 443. The transfer has its own watch for stalls.
  const settings = { proxyTunnel: false, headersTimeout: 0, bodyTimeout: 0 };
  const agent = new EnvHttpProxyAgent({ ...settings, httpProxy: proxy("http"), httpsProxy: proxy("https") });
  return agent.compose(interceptors.redirect({ maxRedirections: MOST_REDIRECTS }));
}

/** Proxies are often written without their scheme. */
function proxy(scheme: string): string | undefined {
  const setting = `${scheme.toUpperCase()}_PROXY`;
  const given = process.env[setting.toLowerCase()] || process.env[setting];
  const address = given && (given.includes("://") ? given : `http://${given}`);
  if (address && !URL.canParse(address)) throw new InputError(`${setting} is not a valid address.`);
  return address;
}

function headers({ username, password }: URL, from?: Resumption): Record<string, string> {
  const login = Buffer.from(percentDecode(`${username}:${password}`)).toString("base64");
  return {
    "user-agent": `matryoshka/${VERSION} (gene-expression screening)`,
    // Ranges count the bytes of the file itself.
    "accept-encoding": "identity",
    ...((username || password) && { authorization: `Basic ${login}` }),
    ...(from && { range: `bytes=${from.offset}-`, "if-range": from.version }),
  };
}

function header({ headers }: Response, name: string): string | undefined {
  return [headers[name]].flat()[0];
}

function asReply(response: Response, from?: Resumption): Reply | undefined {
  const { statusCode, body } = response;
  const tag = header(response, "etag");
  // If-Range does not take a weak tag.
  const version = tag && !tag.startsWith("W/") ? tag : header(response, "last-modified");
  if (statusCode === 200) {
    const length = header(response, "content-length");
    const isUnframed = !length && !header(response, "transfer-encoding");
    return { body, offset: 0, size: length ? Number(length) : undefined, version, isUnframed };
  }
  const [, offset, size] =
    header(response, "content-range")
      ?.match(/^bytes (\d+)-\d+\/(\d+)$/)
      ?.map(Number) ?? [];
  // Some servers take Range and ignore If-Range.
  const continues = from && statusCode === 206 && offset === from.offset && version === from.version;
  return continues ? { body, offset, size, version } : undefined;
}

function statusError(address: string, response: Response): Error {
  const server = new URL(address).host;
  const status = response.statusCode;
  const answer = `${server} answered ${status} (${STATUS_CODES[status] ?? "unknown"})`;
  const wait = retryAfter(response);
  if (status === 404 || status === 410) {
    return Object.assign(new NotFoundError(`${answer}.`), { retryAfterMs: wait && Math.min(wait, LONGEST_WAIT_MS) });
  }
  if (status === 401)
    return new InputError(`${answer}. Check the URL's user name and password. ${PRIVATE_URLS_ADVICE}`);
  if (wait !== undefined && wait > LONGEST_WAIT_MS) {
    return new InputError(`${answer}, and asks for a wait of over an hour. Run the command again later.`);
  }
  // NCBI answers 403 when it is busy.
  const isBusy = status === 403 && isOnNcbi(address);
  const passes = isBusy || status >= 500 || [408, 425, 429].includes(status) || wait !== undefined;
  return passes ? new DownloadError(`${answer}.`, wait) : new InputError(`${answer}.`);
}

/** Seconds or a date. A date is held against the server's own clock, which may differ from this one. */
function retryAfter(response: Response): number | undefined {
  const given = header(response, "retry-after")?.trim() ?? "";
  const now = Date.parse(header(response, "date") ?? "") || Date.now();
  const wait = /^\d+(\.\d+)?$/.test(given) ? 1000 * Number(given) : Date.parse(given) - now;
  return wait > 0 ? Math.ceil(wait) : undefined;
}
