import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { paths } from "../../../page/payloads.ts";
import { lruCache } from "../../../store/cache.ts";
import type { Store } from "../../../store/store.ts";
import { listRuns } from "../../run-reader.ts";
import { packJson } from "../data/pack.ts";
import { pageHtml } from "../page-html.ts";
import { runLister } from "./run-lister.ts";
import { type RunSource, runSource } from "./run-source.ts";

const LOOPBACK = "127.0.0.1";
/** Any other name may be a web site's own, pointed at this machine. Any port will do, as an SSH tunnel changes it. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
/** `/runs/` lists the runs and `/runs/ID/` shows one. Each page's payloads are under `data/` beside it. */
const ADDRESS = /^\/runs\/(?:(?<run>\d[\w-]*)\/)?(?:data\/(?<path>.+))?$/;
const OPEN_RUNS = 3;

const HEADERS = {
  "Cache-Control": "no-store",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "X-Frame-Options": "DENY",
};

interface Reply {
  status: number;
  body: string | Uint8Array;
  headers: Record<string, string>;
}

const plain = (status: number, body: string, headers = {}): Reply => ({
  status,
  body,
  headers: { "Content-Type": "text/plain; charset=utf-8", ...headers },
});
const found = (body: Reply["body"], type: string): Reply => ({ status: 200, body, headers: { "Content-Type": type } });

/** Serves a store's runs. An address only chooses among a run's payloads: it never names a file or a key. */
export async function serveDashboard(store: Store, port: number): Promise<{ server: Server; url: string }> {
  const page = await pageHtml("server");
  const list = runLister(store);
  const openRuns = lruCache<RunSource>(OPEN_RUNS);

  async function payloadOf(
    run: string | undefined,
    path: string,
    array: string | null,
  ): Promise<Uint8Array | undefined> {
    if (path === paths.newestRun) return packJson((await listRuns(store))[0] ?? "");
    if (run === undefined) return path === paths.runs ? packJson(await list()) : undefined;
    return (await openRuns(run, () => runSource(store, run)))(path, array);
  }

  async function answer({ method, headers, url = "" }: IncomingMessage): Promise<Reply> {
    if (!LOCAL_HOST.test(headers.host ?? "")) return plain(403, "Open the dashboard as localhost or 127.0.0.1.");
    if (method !== "GET" && method !== "HEAD") return plain(405, "The dashboard is read-only.", { Allow: "GET, HEAD" });
    const [pathname, query] = url.split("?");
    if (pathname === "/") {
      const [newest] = await listRuns(store);
      return plain(302, "", { Location: newest ? `/runs/${encodeURIComponent(newest)}/` : "/runs/" });
    }
    const address = ADDRESS.exec(pathname)?.groups;
    if (!address) return plain(404, "There is nothing at this address.");
    const { run, path }: Partial<typeof address> = address;
    if (run && !(await listRuns(store)).includes(run)) return plain(404, "This store has no such run.");
    if (!path) return found(page, "text/html; charset=utf-8");
    const payload = await payloadOf(run, path, new URLSearchParams(query).get("array"));
    return payload ? found(payload, "application/octet-stream") : plain(404, "This run has no such result.");
  }

  const server = createServer(async (request, response) => {
    const { status, body, headers } = await answer(request).catch((error: Error) => plain(500, error.message));
    response.writeHead(status, { ...HEADERS, ...headers }).end(body);
  });
  await once(server.listen(port, LOOPBACK), "listening");
  // The first read of a run is the slow one, so it is done before anyone waits. A fault shows when the run is opened.
  const [newest] = await listRuns(store);
  if (newest) await payloadOf(newest, paths.overview, null).catch(() => undefined);
  return { server, url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/` };
}
