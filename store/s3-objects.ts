import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import {
  AbortMultipartUploadCommand,
  type CompletedPart,
  CompleteMultipartUploadCommand,
  CreateBucketCommand,
  CreateMultipartUploadCommand,
  DeleteObjectCommand,
  DeleteObjectsCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListMultipartUploadsCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  type S3Client,
  UploadPartCommand,
} from "@aws-sdk/client-s3";
import pMap from "p-map";
import { wholeStream } from "../infra/whole-stream.ts";
import { StoreError, storeError, writingError } from "./errors.ts";
import { type ObjectInfo, type Objects, prefixOf } from "./objects.ts";
import { openBucket, parseS3Url, watchedBody } from "./s3-client.ts";

const MISSING = new Set(["NoSuchKey", "NotFound", "NoSuchBucket", "NoSuchUpload"]);
/** A part is held in memory, so it can be sent again. S3 takes 10,000 of them. */
const PART_BYTES = 32 << 20;
/** The most that S3 takes in one request. */
const KEYS_PER_DELETE = 1000;
const DELETES_AT_ONCE = 4;

export function s3Objects(url: string): Objects {
  const { bucket: Bucket, key: root } = parseS3Url(url);
  const prefix = prefixOf(root);
  const { send, hasPlace } = openBucket();
  const at = (key: string): { Bucket: string; Key: string } => ({ Bucket, Key: prefix + key });

  async function unlessMissing<T>(action: Promise<T>, blame = storeError): Promise<T | undefined> {
    try {
      return await action;
    } catch (error) {
      if (MISSING.has((error as Error).name)) return undefined;
      throw blame(url, error);
    }
  }

  async function createBucket(): Promise<void> {
    if (!(await hasPlace())) {
      const message = `There is no bucket ${Bucket}. Create it, or say in AWS_REGION or your AWS profile where it may lie.`;
      throw Object.assign(new StoreError(message), { isLasting: true });
    }
    await send("s3:CreateBucket", (client) => client.send(new CreateBucketCommand({ Bucket }))).catch(
      (error: Error) => {
        if (error.name !== "BucketAlreadyOwnedByYou") throw storeError(url, error);
      },
    );
  }

  async function write<Answer>(request: (client: S3Client) => Promise<Answer>): Promise<Answer> {
    try {
      return await send("s3:PutObject", request).catch(async (error: Error) => {
        if (error.name !== "NoSuchBucket") throw error;
        await createBucket();
        return send("s3:PutObject", request);
      });
    } catch (error) {
      throw writingError(url, error);
    }
  }

  async function put(key: string, Body: Uint8Array): Promise<void> {
    await write((client) => client.send(new PutObjectCommand({ ...at(key), Body })));
  }

  const abort = (upload: { Key?: string; UploadId?: string }): Promise<unknown> =>
    send("s3:AbortMultipartUpload", (client) =>
      client.send(new AbortMultipartUploadCommand({ Bucket, Key: upload.Key, UploadId: upload.UploadId })),
    );

  async function putInParts(key: string, path: string): Promise<void> {
    const { UploadId } = await write((client) => client.send(new CreateMultipartUploadCommand(at(key))));
    const upload = { ...at(key), UploadId };
    const Parts: CompletedPart[] = [];
    try {
      for await (const Body of createReadStream(path, { highWaterMark: PART_BYTES })) {
        const PartNumber = Parts.length + 1;
        const { ETag } = await write((client) => client.send(new UploadPartCommand({ ...upload, PartNumber, Body })));
        Parts.push({ PartNumber, ETag });
      }
      await write((client) =>
        client.send(new CompleteMultipartUploadCommand({ ...upload, MultipartUpload: { Parts } })),
      );
    } catch (error) {
      await abort(upload).catch(() => undefined);
      throw error;
    }
  }

  async function list(folder: string, Delimiter?: string): Promise<ObjectInfo[]> {
    const found: ObjectInfo[] = [];
    const Prefix = prefix + prefixOf(folder);
    let ContinuationToken: string | undefined;
    do {
      const input = { Bucket, Prefix, Delimiter, ContinuationToken };
      const page = await unlessMissing(send("s3:ListBucket", (client) => client.send(new ListObjectsV2Command(input))));
      for (const { Key = "", ETag = "", Size = 0, LastModified } of page?.Contents ?? []) {
        found.push({ key: Key.slice(prefix.length), version: ETag, size: Size, modified: Number(LastModified) });
      }
      ContinuationToken = page?.NextContinuationToken;
    } while (ContinuationToken);
    return found;
  }

  async function deleteBatch(keys: string[]): Promise<void> {
    await send("s3:DeleteObject", async (client) => {
      const Objects = keys.map((key) => ({ Key: prefix + key }));
      const { Errors = [] } = await client.send(
        withMd5(new DeleteObjectsCommand({ Bucket, Delete: { Objects, Quiet: true } })),
      );
      // A key's refusal comes inside an answer of success.
      for (const { Code = "", Message } of Errors) {
        const httpStatusCode = Code === "AccessDenied" ? 403 : 500;
        if (!MISSING.has(Code)) throw Object.assign(new Error(Message), { name: Code, $metadata: { httpStatusCode } });
      }
    });
  }

  const read = <Content>(
    key: string,
    take: (body: IncomingMessage) => Promise<Content>,
  ): Promise<Content | undefined> =>
    unlessMissing(
      send("s3:GetObject", async (client) => take(watchedBody(await client.send(new GetObjectCommand(at(key)))))),
    );

  return {
    get: (key) => read(key, readBody),
    stream: read,
    has: async (key) =>
      Boolean(await unlessMissing(send("s3:GetObject", (client) => client.send(new HeadObjectCommand(at(key)))))),
    put,
    putFile: async (key, path) =>
      (await stat(path)).size > PART_BYTES ? putInParts(key, path) : put(key, await readFile(path)),
    async delete(key) {
      await unlessMissing(
        send("s3:DeleteObject", (client) => client.send(new DeleteObjectCommand(at(key)))),
        writingError,
      );
    },
    async deleteAll(keys) {
      const batches = Array.from({ length: Math.ceil(keys.length / KEYS_PER_DELETE) }, (_, batch) =>
        keys.slice(batch * KEYS_PER_DELETE, (batch + 1) * KEYS_PER_DELETE),
      );
      await pMap(batches, (batch) => unlessMissing(deleteBatch(batch), writingError), { concurrency: DELETES_AT_ONCE });
    },
    list: (folder) => list(folder, "/"),
    walk: (folder) => list(folder),
    async dropUnfinished() {
      const listing = send("s3:ListBucketMultipartUploads", (client) =>
        client.send(new ListMultipartUploadsCommand({ Bucket, Prefix: `${prefix}files/` })),
      );
      for (const upload of (await unlessMissing(listing))?.Uploads ?? []) await unlessMissing(abort(upload));
    },
  };
}

/** Many self-hosted servers demand this checksum of a batch, and the SDK sends only a newer one. */
function withMd5(command: DeleteObjectsCommand): DeleteObjectsCommand {
  command.middlewareStack.add(
    (next) => (args) => {
      const { headers, body } = args.request as { headers: Record<string, string>; body: string };
      headers["content-md5"] = createHash("md5").update(body).digest("base64");
      return next(args);
    },
    { step: "build" },
  );
  return command;
}

/** Into one buffer of the announced size: joining chunks would hold a large matrix twice. */
async function readBody(body: IncomingMessage): Promise<Uint8Array> {
  const size = body.headers["content-length"];
  if (size === undefined) return wholeStream(body);
  const bytes = new Uint8Array(Number(size));
  let filled = 0;
  for await (const chunk of body as AsyncIterable<Uint8Array>) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}
