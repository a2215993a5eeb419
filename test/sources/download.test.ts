import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { download } from "../../activities/downloads/download.ts";
import { loadEntry } from "../../activities/loading/load-entry.ts";
import { withholdCredentials } from "../../catalog/sources/private-urls.ts";
import { optionsSchema } from "../../steps/options.ts";
import { keys } from "../../store/keys.ts";
import { openStore } from "../../store/store.ts";
import { asFailure } from "../../tasks/failures.ts";
import { filesIn, matryoshka, scratch } from "../support/command.ts";
import { s3Server } from "../support/servers.ts";
import { syntheticCsv } from "../support/tables.ts";
import { seriesText } from "./public-files.ts";
import { drop, errorPage, send, stall, status, unframed, webServer } from "./web-server.ts";

const TABLE = syntheticCsv();
const OTHER = syntheticCsv({ seed: 2 });

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$|^AWS_/i.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

/** Each call of `get` is an attempt of its own: nothing but the store lasts from one to the next. */
async function setUp(...faults) {
  const server = await webServer({ "/t.csv": TABLE }, { "/t.csv": faults });
  const store = await openStore(scratch());
  const fractions = [];
  const progress = (fraction) => fractions.push(fraction);
  const context = (more) => ({ store, run: "1", scratch: scratch(), progress, isDraining: () => false, ...more });
  const address = `${server.url}/t.csv`;
  async function get(wanted = {}, more = {}) {
    const file = await download({ address, name: "t.csv", ...wanted }, context(more));
    return readFileSync((await file.fetch()).path, "utf8");
  }
  const ranges = () => server.requests.map(({ headers }) => headers.range);
  return { server, store, address, context, get, ranges, fractions, kept: () => filesIn(store.location) };
}

const half = TABLE.length >> 1;

describe("resuming", () => {
  test("a dropped connection is taken up where it broke", async () => {
    const { server, get, ranges, fractions, kept } = await setUp(drop);
    expect(await get()).toBe(TABLE);
    expect(ranges()).toEqual([undefined, `bytes=${half}-`]);
    expect(fractions).toEqual([expect.closeTo(0.45, 2), 0.9]);
    expect(server.requests[0].headers["user-agent"]).toMatch(/^matryoshka\/\d/);
    expect(kept().map((file) => file.split("/")[0])).toEqual(["downloads", "files"]);
  });

  test("a stalled one is given up", async () => {
    const { get, ranges } = await setUp(() => undefined, stall);
    const limits = { stallSeconds: 0.5 };
    await expect(get({ limits })).rejects.toThrow("sent nothing for 0.5 s");
    expect(await get({ limits })).toBe(TABLE);
    expect(ranges().at(-1)).toBe(`bytes=${half}-`);
  });

  test("the next attempt carries on from the store, unless the piece is damaged", async () => {
    for (const isDamaged of [false, true]) {
      const { store, address, get, ranges } = await setUp(drop, status(503));
      await expect(get()).rejects.toThrow("503");
      if (isDamaged) await store.objects.put(keys.piece(address, 0), Buffer.alloc(half));
      expect(await get()).toBe(TABLE);
      expect(ranges().at(-1)).toBe(isDamaged ? undefined : `bytes=${half}-`);
    }
  });

  const ignoreIfRange = (_request, response) =>
    response
      .writeHead(206, { etag: '"new"', "content-range": `bytes ${half}-${OTHER.length - 1}/${OTHER.length}` })
      .end(OTHER.slice(half));
  test.each([[[]], [[ignoreIfRange]], [[status(416)]]])("two versions of a file are never joined: %#", async (then) => {
    const { server, get } = await setUp(drop, status(503), ...then);
    await expect(get()).rejects.toThrow("503");
    server.files["/t.csv"] = OTHER;
    expect(await get()).toBe(OTHER);
  });
});

describe("what is not the file is not kept", () => {
  test.each([
    ["a web page", [errorPage]],
    ["a web page", [send(gzipSync("\uFEFF <html>\n<p>Sorry\n</html>"))]],
    ["not a table", [send("")]],
    ["not a table", [send("Service unavailable\n")]],
    ["not a table", [send('{\n "error": "busy"\n}')]],
    ["gzip file that is cut off", [send(gzipSync(TABLE).subarray(0, -4))]],
    ["before its end marker", [send(seriesText("GPL1").slice(0, -30))]],
    ["only a part", [unframed(TABLE.replace(/S12.*\n/, "")), unframed(TABLE)]],
  ])("%s, case %#", async (message, faults) => {
    const { get, kept } = await setUp(...faults);
    await expect(get()).rejects.toMatchObject({ name: "ContentError", message: expect.stringContaining(message) });
    expect(kept()).toEqual([]);
    expect(await get()).toBe(TABLE);
  });

  test("a body of unknown length is taken once two transfers agree", async () => {
    expect(await (await setUp(unframed(TABLE), unframed(TABLE))).get()).toBe(TABLE);
  });

  test("a table that can't be read is asked for again, but one that only lacks its label is not", async () => {
    const { server, address, context, kept } = await setUp(send(TABLE.slice(0, -50)));
    const load = (more) => loadEntry({ source: address, name: "t", ...more }, optionsSchema.parse({}), context());
    await expect(load()).rejects.toThrow(/^t.csv: /);
    expect(kept()).toEqual([]);
    await expect(load({ label: "grade" })).rejects.toThrow("grade");
    expect((await load()).arrays).toHaveLength(1);
    expect(server.requests).toHaveLength(2);
  });

  const endless = (_request, response) => response.write(TABLE);
  test.each([[status(200, { "content-length": 1e12 })], [endless]])("too large a file, case %#", async (fault) => {
    const { get } = await setUp(fault);
    await expect(get({ limits: { bytes: 1000 } })).rejects.toThrow("which is the limit");
  });
});

describe("a server's answer decides the next attempt", () => {
  const date = "Fri, 01 Jan 2010 00:00:00 GMT";
  test.each([
    [404, {}, true, undefined],
    [403, {}, true, undefined],
    [503, {}, false, undefined],
    [429, { "retry-after": "120" }, false, 120_000],
    [503, { date, "retry-after": date.replace("00:00:00", "00:01:30") }, false, 90_000],
    [503, { "retry-after": "soon" }, false, undefined],
    [429, { "retry-after": "86400" }, true, undefined],
  ])("%i %j", async (code, headers, nonRetryable, nextRetryDelay) => {
    const { get } = await setUp(status(code, headers));
    const failure = asFailure(await get().catch((error) => error), nonRetryable ? 1 : 9);
    expect([failure.nonRetryable, failure.nextRetryDelay]).toEqual([nonRetryable, nextRetryDelay]);
  });

  test("its wait holds for the run's other files", async () => {
    const { server, get } = await setUp(status(429, { "retry-after": "600" }));
    await expect(get()).rejects.toThrow("429");
    await expect(get({ address: `${server.url}/other.csv` })).rejects.toThrow("has asked for a wait");
    expect(server.requests).toHaveLength(1);
  });

  test("a redirect is followed, but not with the password", async () => {
    const elsewhere = await webServer({ "/moved.csv": OTHER });
    const { address, get } = await setUp(status(302, { location: `${elsewhere.url}/moved.csv` }));
    expect(await get({ address: withholdCredentials(address.replace("//", "//me:hush@")) })).toBe(OTHER);
    expect(elsewhere.requests[0].headers.authorization).toBeUndefined();
  });
});

test("a kept file is downloaded again only if it is damaged, or once in a run that refreshes", async () => {
  const { server, store, get, kept } = await setUp();
  await get();
  await get({}, { run: "2" });
  expect(server.requests).toHaveLength(1);
  writeFileSync(join(store.location, kept()[1]), "damage");
  expect(await get()).toBe(TABLE);
  server.files["/t.csv"] = OTHER;
  for (const _attempt of [1, 2]) expect(await get({}, { run: "3", refresh: true })).toBe(OTHER);
  expect(server.requests).toHaveLength(3);
});

test("a worker gets a URL's secret from its own settings", async () => {
  const { server, address, get } = await setUp();
  server.files["/t.csv?X-Amz-Signature=2"] = OTHER;
  const recorded = withholdCredentials(`${server.url}/elsewhere.csv?X-Amz-Signature=1`).replace("elsewhere", "t");
  await expect(get({ address: recorded })).rejects.toThrow("MATRYOSHKA_PRIVATE_URLS");
  vi.stubEnv("MATRYOSHKA_PRIVATE_URLS", `${address}?X-Amz-Signature=2`);
  expect(await get({ address: recorded })).toBe(OTHER);
});

test("HTTP_PROXY and NO_PROXY are honoured", async () => {
  const [proxy, behind, direct] = [
    await webServer({ "/a.csv": TABLE }),
    await webServer(),
    await webServer({ "/b.csv": OTHER }),
  ];
  const env = { HTTP_PROXY: proxy.url.replace("http://", "me:hush@"), NO_PROXY: new URL(direct.url).host };
  const run = await matryoshka(["run", `${behind.url}/a.csv`, `${direct.url}/b.csv`, "--steps", "lsd"], { env });
  expect(run.status, run.stdout).toBe(0);
  expect(proxy.requests.map(({ url }) => url)).toEqual([`${behind.url}/a.csv`]);
  expect(proxy.requests[0].headers["proxy-authorization"]).toBe(`Basic ${btoa("me:hush")}`);
});

test("an S3 object is downloaded once, and again when it has changed", async () => {
  const s3 = await s3Server();
  try {
    for (const [name, value] of Object.entries(s3.env)) vi.stubEnv(name, value);
    const { objects } = await openStore("s3://lab/tables");
    const { get, fractions } = await setUp();
    const address = "s3://lab/tables/a b.csv";
    await objects.put("a b.csv", Buffer.from(TABLE));
    expect(await get({ address })).toBe(TABLE);
    fractions.length = 0;
    expect(await get({ address })).toBe(TABLE);
    expect(fractions).toEqual([]);
    await objects.put("a b.csv", Buffer.from(OTHER));
    expect(await get({ address })).toBe(OTHER);
    await expect(get({ address: "s3://lab/none.csv" })).rejects.toMatchObject({ name: "InputError" });
  } finally {
    await s3.stop();
  }
});
