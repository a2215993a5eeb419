import type { Readable } from "node:stream";
import { GetObjectCommand, HeadObjectCommand, ListObjectsV2Command, type S3ServiceException } from "@aws-sdk/client-s3";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import { InputError } from "../../catalog/input-error.ts";
import { openBucket, parseS3Url, type Send } from "../../store/s3-client.ts";
import { connectionError, NotFoundError } from "./errors.ts";
import type { Remote } from "./remote.ts";

const buckets = new Map<string, Send>();

/** The object as it is now. Its ETag is part of its address, so one that has changed is another download. */
export async function s3Remote(url: string): Promise<Remote> {
  const { bucket: Bucket, key: Key } = parseS3Url(url);
  const server = `s3://${Bucket}`;
  const send = buckets.get(Bucket) ?? openBucket(proxyFor).send;
  buckets.set(Bucket, send);
  const fail = (error: S3ServiceException): never => {
    throw s3Error(server, error);
  };
  /** The answer to a HEAD request has no body, so a refusal is asked for again, to hear its cause. */
  async function explain(refusal: S3ServiceException): Promise<never> {
    if (![400, 403].includes(refusal.$metadata?.httpStatusCode ?? 0)) fail(refusal);
    const error: S3ServiceException = await send("s3:GetObject", async (client) => {
      await (await client.send(new GetObjectCommand({ Bucket, Key, Range: "bytes=0-0" }))).Body?.transformToByteArray();
      return refusal;
    }).catch((thrown) => thrown);
    if (error.name !== "AccessDenied") fail(error);
    await send("s3:ListBucket", (client) =>
      client.send(new ListObjectsV2Command({ Bucket, Prefix: Key, MaxKeys: 1 })),
    ).catch((listing: S3ServiceException) => {
      if (listing.name !== "AccessDenied") fail(listing);
      const either = `${server} has no such object, or ${error.message.replace(/\.$/, "")}.`;
      throw new NotFoundError(`${either} Without s3:ListBucket, S3 gives one answer for both.`);
    });
    return fail(error);
  }
  const { ETag: version, ContentLength: size } = await send("s3:GetObject", (client) =>
    client.send(new HeadObjectCommand({ Bucket, Key })),
  ).catch(explain);
  return {
    address: `${url}#${version}`,
    server,
    async request(abortSignal, from) {
      const Range = from && from.offset !== size ? `bytes=${from.offset}-` : undefined;
      const { Body, ContentRange } = await send("s3:GetObject", (client) =>
        client.send(new GetObjectCommand({ Bucket, Key, Range, IfMatch: version }), { abortSignal }),
      ).catch(fail);
      return { body: Body as Readable, offset: from && ContentRange ? from.offset : 0, size, version };
    },
  };
}

function proxyFor(endpoint = "https://s3.amazonaws.com"): HttpsProxyAgent<string> | undefined {
  const proxy = getProxyForUrl(endpoint);
  return proxy ? new HttpsProxyAgent(proxy) : undefined;
}

function s3Error(server: string, error: S3ServiceException): Error {
  const status = error.$metadata?.httpStatusCode;
  if (status === 404) return new NotFoundError(`${server} has no such object.`);
  if (status === 400 || status === 401 || status === 403 || error.name === "CredentialsProviderError") {
    const cause = status ? error.message.replace(/\.$/, "") : "no credentials";
    return new InputError(`${server} can't be read with these AWS settings (${cause}).`);
  }
  return connectionError(server, status ? { code: `status ${status}` } : error);
}
