import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { PutBucketPolicyCommand } from "@aws-sdk/client-s3";
import { range } from "d3-array";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { NotFoundError } from "../../activities/downloads/errors.ts";
import { s3Remote } from "../../activities/downloads/s3-remote.ts";
import { startFlakyProxy } from "../../bench/flaky-proxy.ts";
import { fetchFile, keepFile } from "../../store/files.ts";
import { openBucket } from "../../store/s3-client.ts";
import { openStore, prepareForWriting } from "../../store/store.ts";
import { MANY_DATASETS, readSettled } from "../../store/tables/settled.ts";
import { example, matryoshka, scratch } from "../support/command.ts";
import { s3Server } from "../support/servers.ts";
import { syntheticCsv } from "../support/tables.ts";
import { runToEnd } from "./runs.ts";

const LARGEST_PUT = 33 << 20;
const regions = new Map();
let [s3, requests, denied] = [null, [], () => false];

/** Amazon's ways in front of a real server: a bucket answers in its own region only, and one request holds only so much. */
const gateway = createServer(async (request, response) => {
  const body = await buffer(request);
  const { method, url, headers } = request;
  const [, bucket, key] = url.split("?")[0].split("/");
  const region = headers.authorization?.split("/")[2];
  requests.push({ method, url, region });
  function refuse(status, code, more = {}) {
    response.writeHead(status, { "content-type": "application/xml", ...more });
    response.end(`<Error><Code>${code}</Code><Message>${code}</Message></Error>`);
  }
  const home = regions.get(bucket);
  if (home && region && region !== home) return refuse(301, "PermanentRedirect", { "x-amz-bucket-region": home });
  // SeaweedFS would make it by itself.
  if (!home && key && method === "PUT") return refuse(404, "NoSuchBucket");
  if (denied(request)) return refuse(403, "AccessDenied");
  if (body.length > LARGEST_PUT) return refuse(400, "EntityTooLarge");
  if (method === "PUT" && !key && !url.includes("?")) {
    regions.set(bucket, /<LocationConstraint>(.*?)</.exec(body)?.[1] ?? "us-east-1");
  }
  const { expect: _, ...passed } = headers;
  forward(s3.env.AWS_ENDPOINT_URL + url, { method, headers: passed }, (answer) => {
    answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  }).end(body);
});

/** The server is named only in a profile, and by a host name, to which the SDK would prefix the bucket's. */
function useProfile({ region = "", hasKeys = true }) {
  const path = join(scratch(), "config");
  const endpoint = `endpoint_url = http://localhost:${gateway.address().port}`;
  writeFileSync(path, ["[default]", endpoint, region && `region = ${region}`].join("\n"));
  for (const name of Object.keys(process.env)) if (name.startsWith("AWS_")) vi.stubEnv(name, undefined);
  vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
  vi.stubEnv("AWS_CONFIG_FILE", path);
  vi.stubEnv("AWS_SHARED_CREDENTIALS_FILE", `${path}.none`);
  vi.stubEnv("NO_PROXY", "localhost");
  vi.stubEnv("no_proxy", "localhost");
  if (hasKeys) for (const name of ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"]) vi.stubEnv(name, s3.env[name]);
}

async function storeIn(bucket, region) {
  useProfile({ region });
  const store = await openStore(`s3://${bucket}/store`);
  await prepareForWriting(store);
  return store;
}

function fileOf(bytes) {
  const path = join(scratch(), "file");
  writeFileSync(path, bytes);
  return path;
}

beforeAll(async () => {
  s3 = await s3Server();
  await once(gateway.listen(0, "localhost"), "listening");
});
beforeEach(() => {
  [requests, denied] = [[], () => false];
});
afterAll(async () => {
  gateway.close().closeAllConnections();
  await s3.stop();
});

test("a missing bucket is made in the profile's region, and addressed by path", async () => {
  await storeIn("patients", "eu-central-1");
  expect(regions.get("patients")).toBe("eu-central-1");
  for (const { url, region } of requests) expect([url.split("/")[1], region]).toEqual(["patients", "eu-central-1"]);
});

test("uploads to a bucket elsewhere arrive whole, and the region is learned once", async () => {
  await storeIn("elsewhere", "ap-southeast-2");
  useProfile({});
  const { objects } = await openStore("s3://elsewhere/store");
  const names = ["a", "b", "c", "d"];
  await Promise.all(names.map((name) => objects.putFile(name, fileOf(name))));
  requests = [];
  for (const name of names) expect(String.fromCharCode(...(await objects.get(name)))).toBe(name);
  expect(requests.map(({ region }) => region)).toEqual(names.map(() => "ap-southeast-2"));
});

test("a file that is too large for one request goes in parts", async () => {
  const { objects } = await storeIn("large");
  const bytes = randomBytes(LARGEST_PUT + 1);
  await objects.putFile("files/large", fileOf(bytes));
  expect(bytes.equals(await objects.get("files/large"))).toBe(true);
});

test("a public bucket is read without credentials, as a store and as a source", async () => {
  await (await storeIn("public")).objects.put("table.csv", Buffer.from("a,b"));
  const Statement = [{ Effect: "Allow", Principal: "*", Action: "s3:GetObject", Resource: "arn:aws:s3:::public/*" }];
  const policy = { Bucket: "public", Policy: JSON.stringify({ Version: "2012-10-17", Statement }) };
  await openBucket().send("", (client) => client.send(new PutBucketPolicyCommand(policy)));
  useProfile({ hasKeys: false });
  const { objects } = await openStore("s3://public/store");
  expect(await objects.get("table.csv")).toHaveLength(3);
  const { body } = await (await s3Remote("s3://public/store/table.csv")).request(new AbortController().signal);
  expect(String(await buffer(body))).toBe("a,b");
  await expect(objects.put("a", Buffer.from("a"))).rejects.toThrow(/read-only: no AWS credentials.*s3:PutObject/);
});

test.each([
  ["s3:ListBucket", (objects) => objects.list("runs")],
  ["s3:GetObject", (objects) => objects.get("a")],
  ["s3:GetObject", (objects) => objects.has("a")],
  ["s3:PutObject", (objects) => objects.put("a", Buffer.from("a"))],
  ["s3:DeleteObject", (objects) => objects.deleteAll(["a"])],
])("a refusal names %s, and is not tried again", async (permission, use) => {
  const { objects } = await storeIn("guarded");
  denied = () => true;
  await expect(use(objects)).rejects.toMatchObject({ message: expect.stringContaining(permission), isLasting: true });
});

test("every kind of request survives a link that cuts replies and throttles", async () => {
  const proxy = await startFlakyProxy(s3.env.AWS_ENDPOINT_URL);
  onTestFinished(proxy.stop);
  await storeIn("flaky");
  vi.stubEnv("AWS_ENDPOINT_URL", proxy.url);
  const store = await openStore("s3://flaky/store");
  Object.assign(proxy.faults, { cut: 0.15, throttled: 0.1 });
  const roundTrip = async () => {
    const bytes = randomBytes(5000);
    const [sha256, copy] = [await keepFile(store, fileOf(bytes)), fileOf("")];
    expect(await fetchFile(store, sha256, copy)).toBe(true);
    expect(bytes.equals(await store.objects.get(`files/${sha256}`))).toBe(true);
    expect(await store.objects.list("files")).toContainEqual(expect.objectContaining({ key: `files/${sha256}` }));
  };
  await Promise.all(Array.from({ length: 30 }, roundTrip));
});

test("without s3:ListBucket a source that is refused may be missing, and the server's words are kept", async () => {
  await storeIn("unlisted");
  denied = () => true;
  const unknown = await s3Remote("s3://unlisted/table.cls").catch((error) => error);
  expect(unknown).toBeInstanceOf(NotFoundError);
  expect(unknown.message).toMatch(/has no such object, or .*s3:GetObject. S3 says: AccessDenied/);
  denied = ({ url }) => !url.includes("list-type");
  const refused = await s3Remote("s3://unlisted/table.cls").catch((error) => error);
  expect(refused).not.toBeInstanceOf(NotFoundError);
  expect(refused.message).toMatch(/s3:GetObject. S3 says: AccessDenied/);
});

test("an s3:// source is reused whole until its object changes", async () => {
  const { objects } = await storeIn("sources");
  const put = (place, seed) => objects.put(`t${place}.csv`, Buffer.from(syntheticCsv({ samples: 8, genes: 6, seed })));
  const entries = range(MANY_DATASETS).map((place) => ({
    name: `t${place}`,
    source: `s3://sources/store/t${place}.csv`,
  }));
  for (const place of entries.keys()) await put(place, 1);
  const store = await openStore(scratch());
  await runToEnd(store, entries, { steps: ["lsd"] });
  await put(0, 2);
  requests = [];
  const reused = await readSettled(store, await runToEnd(store, entries, { steps: ["lsd"] }), ["reused"]);
  expect(reused.map(({ index }) => index)).toEqual(range(1, MANY_DATASETS));
  expect(requests.filter(({ method }) => method === "GET")).toMatchObject([{ url: expect.stringContaining("t0.csv") }]);
});

test("`run` says that a store is read-only, without waiting for it to change", async () => {
  await storeIn("frozen");
  denied = ({ method }) => method === "PUT";
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith("AWS_")));
  const { status, stderr } = await matryoshka(["run", example("iris.csv"), "--store", "s3://frozen/store"], { env });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^matryoshka: .* is read-only: .*s3:PutObject/)]);
});
