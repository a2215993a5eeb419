import type { Agent, IncomingMessage } from "node:http";
import { S3Client, type S3ClientConfig, type S3ServiceException } from "@aws-sdk/client-s3";
import { loadConfig, NODE_REGION_CONFIG_FILE_OPTIONS } from "@smithy/core/config";
import pRetry, { type Options } from "p-retry";

/** A connection that is silent for this long counts as stalled. */
const STALL_MS = 20_000;
/** Answers for a bucket anywhere, if only by naming its region. */
const FIRST_REGION = "us-east-1";
const NO_CREDENTIALS = "Could not load credentials from any providers";

const UNSIGNED: S3ClientConfig = {
  credentials: { accessKeyId: "", secretAccessKey: "" },
  signer: { sign: async (request) => request },
};

const PASSING = ["ECONNRESET", "EPIPE", "EAI_AGAIN", "RequestTimeout", 429, 500, 502, 503, 504];

/**
 * In place of the SDK's three attempts, which do not cover a body that is cut short. An activity may make thousands of
 * requests, so each must all but never fail on a link that drops a few. A server that is away is left to the activity.
 */
const RETRIES: Options = {
  retries: 10,
  minTimeout: 25,
  maxTimeout: 1000,
  maxRetryTime: STALL_MS,
  randomize: true,
  shouldRetry({ error }) {
    const { name, code = name, $metadata } = error as NodeJS.ErrnoException & Partial<S3ServiceException>;
    // The SDK has set its clock by the server's.
    if ($metadata && "clockSkewCorrected" in $metadata) return true;
    return PASSING.includes(code) || PASSING.includes($metadata?.httpStatusCode ?? 0);
  },
};

const ignore = (): void => undefined;

/** `request` may be called again, and must then make its body anew. A reply that it reads is covered too. `permission` is named if it is refused. */
export type Send = <Answer>(permission: string, request: (client: S3Client) => Promise<Answer>) => Promise<Answer>;

export interface Bucket {
  send: Send;
  /** False if the settings leave open where in the world a new bucket would lie. */
  hasPlace(): Promise<boolean>;
}

/**
 * One bucket, reached by the usual AWS settings. It learns the bucket's region once, and without credentials asks as
 * anyone may. The SDK's own redirects would send a spent body, and cost every request a second trip.
 */
export function openBucket(proxyFor?: (endpoint?: string) => Agent | undefined): Bucket {
  const clients = new Map<string, S3Client>();
  const learned: { region?: string; isUnsigned?: boolean } = {};
  let settings: ReturnType<typeof readSettings> | undefined;
  const configured = (): ReturnType<typeof readSettings> => (settings ??= readSettings());

  const send: Send = async (permission, request) => {
    const { endpoint, region: named } = await configured();
    for (let isRedirected = false; ; ) {
      const { region = named || FIRST_REGION, isUnsigned } = learned;
      const id = `${region} ${Boolean(isUnsigned)}`;
      const client =
        clients.get(id) ?? createClient(endpoint, proxyFor?.(endpoint), { region, ...(isUnsigned && UNSIGNED) });
      clients.set(id, client);
      try {
        return await pRetry(() => request(client), RETRIES);
      } catch (thrown) {
        const error = thrown as S3ServiceException & { Region?: string };
        const actual = error.$response?.headers["x-amz-bucket-region"] ?? error.Region;
        if (actual && actual !== region && !isRedirected) {
          learned.region = actual;
          isRedirected = true;
        } else if (error.message === NO_CREDENTIALS && !isUnsigned) {
          learned.isUnsigned = true;
        } else {
          if (!isDenial(error)) throw error;
          // Credentials may have turned up since.
          learned.isUnsigned = false;
          const asker = isUnsigned ? "no AWS credentials were found, and the public lacks" : "these credentials lack";
          const said = /^(Unknown\w*|Forbidden)?$/.test(error.message) ? "" : `. S3 says: ${error.message}`;
          throw Object.assign(error, { name: "AccessDenied", message: `${asker} the permission ${permission}${said}` });
        }
      }
    }
  };

  return { send, hasPlace: async () => Object.values(await configured()).some(Boolean) };
}

/** The answer to a HEAD request has no body to name the fault. */
function isDenial({ name, $metadata }: S3ServiceException): boolean {
  return $metadata?.httpStatusCode === 403 && /^(AccessDenied|Forbidden|Unknown|403)/.test(name);
}

async function readSettings(): Promise<{ endpoint?: string; region?: string }> {
  const region = loadConfig<string | undefined>(
    {
      environmentVariableSelector: (env) => env.AWS_REGION || env.AWS_DEFAULT_REGION || undefined,
      configFileSelector: (profile) => profile.region,
      default: undefined,
    },
    NODE_REGION_CONFIG_FILE_OPTIONS,
  );
  const { config } = createClient(undefined, undefined, { region: FIRST_REGION });
  return { endpoint: await config.serviceConfiguredEndpoint?.(), region: await region() };
}

function createClient(endpoint: string | undefined, proxy: Agent | undefined, config: S3ClientConfig): S3Client {
  // The SDK is pinned to its last release for Node 20, so its advice to upgrade Node does not apply.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  return new S3Client({
    ...config,
    endpoint,
    maxAttempts: 1,
    // Without one, it prints its own warnings about faults that we report.
    logger: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    // Self-hosted servers rarely have a host name for each bucket.
    forcePathStyle: Boolean(endpoint),
    // Servers disagree about the SDK's checksums, and every object carries our own.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: { connectionTimeout: STALL_MS, socketTimeout: STALL_MS, httpAgent: proxy, httpsAgent: proxy },
  });
}

export function parseS3Url(url: string): { bucket: string; key: string } {
  const [bucket, ...path] = url.slice("s3://".length).split("/");
  return { bucket, key: path.filter(Boolean).join("/") };
}

/** The body must be read to its end or destroyed: an unread one holds its connection. */
export function watchedBody({ Body }: { Body?: unknown }): IncomingMessage {
  const body = Body as IncomingMessage;
  // The SDK's own timeout ends when the headers arrive.
  if (!body.complete) body.setTimeout(STALL_MS, () => body.destroy(new Error("the connection stalled")));
  return body;
}
