import { once } from "node:events";
import { Agent, createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { seededRandom } from "../numerics/random.ts";

export interface Traffic {
  requests: number;
  listings: number;
  writes: number;
  bytesWritten: number;
}

export interface Proxy {
  url: string;
  /** The shares of responses that are cut off half way, and of requests that are told to slow down. */
  faults: { cut: number; throttled: number };
  /** What has passed since the last call. `byFolder` splits it by method and by the key's kind. */
  takeTraffic(): Traffic & { byFolder: Map<string, { requests: number; bytes: number }> };
  stop(): void;
}

/** A proxy on loopback before an S3 server, which counts requests and spoils some. */
export async function startFlakyProxy(target: string): Promise<Proxy> {
  const [random, agent, faults] = [seededRandom(1), new Agent({ keepAlive: true }), { cut: 0, throttled: 0 }];
  let seen: { kind: string; bytes: number }[] = [];
  const server = createServer(async (request, response) => {
    const { method, url = "", headers } = request;
    const body = await buffer(request).catch(() => Buffer.alloc(0));
    const folder = url
      .split("?")[0]
      .replace(/\/[^/]*\d[^/]*/g, "")
      .split("/")
      .slice(3)
      .join("/");
    seen.push({ kind: `${url.includes("list-type") ? "LIST" : method} ${folder}`, bytes: body.length });
    if (random.uniform() < faults.throttled) {
      response.writeHead(503).end("<Error><Code>SlowDown</Code><Message>Reduce your request rate.</Message></Error>");
      return;
    }
    const { expect: _, ...passed } = headers;
    forward(target + url, { method, headers: passed, agent }, async (answer) => {
      const content = await buffer(answer).catch(() => Buffer.alloc(0));
      response.writeHead(answer.statusCode ?? 502, answer.headers);
      if (random.uniform() >= faults.cut) response.end(content);
      else if (content.length < 2) response.destroy();
      else response.write(content.subarray(0, content.length >> 1), () => response.destroy());
    })
      .on("error", () => response.destroy())
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    faults,
    takeTraffic() {
      const traffic = { requests: seen.length, listings: 0, writes: 0, bytesWritten: 0, byFolder: new Map() };
      for (const { kind, bytes } of seen) {
        traffic.listings += Number(kind.startsWith("LIST"));
        traffic.writes += Number(kind.startsWith("PUT"));
        traffic.bytesWritten += bytes;
        const own = traffic.byFolder.get(kind) ?? { requests: 0, bytes: 0 };
        traffic.byFolder.set(kind, { requests: own.requests + 1, bytes: own.bytes + bytes });
      }
      seen = [];
      return traffic;
    },
    stop() {
      server.close().closeAllConnections();
      agent.destroy();
    },
  };
}
