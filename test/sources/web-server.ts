import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll } from "vitest";

const servers = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

/**
 * Serves `files` by path, with ETags and ranges. `faults[path]` lists what happens instead, one for each request.
 * Given a whole URL for a path, it answers as a proxy would.
 */
export async function webServer(files = {}, faults = {}) {
  const state = { files, faults, requests: [], mostAtOnce: 0 };
  let open = 0;
  const server = createServer((request, response) => {
    const path = request.url.replace(/^http:\/\/[^/]+/, "");
    state.requests.push({ path, url: request.url, headers: request.headers, time: Date.now() });
    state.mostAtOnce = Math.max(state.mostAtOnce, ++open);
    response.on("close", () => open--);
    const file = files[path] === undefined ? undefined : Buffer.from(files[path]);
    (faults[path]?.shift() ?? serve)(request, response, file);
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = { MATRYOSHKA_CUMIDA_URL: `${url}/cumida`, MATRYOSHKA_GEO_URL: `${url}/geo` };
  return Object.assign(state, { url, env, to: (path) => state.requests.filter((request) => request.path === path) });
}

function begin({ headers }, response, file) {
  const etag = `"${createHash("sha1").update(file).digest("hex")}"`;
  const from = headers["if-range"] === etag ? Number(headers.range.match(/\d+/)[0]) : 0;
  const range = from > 0 && { "content-range": `bytes ${from}-${file.length - 1}/${file.length}` };
  response.writeHead(range ? 206 : 200, { etag, "content-length": file.length - from, ...range });
  return file.subarray(from);
}

export function serve(request, response, file) {
  if (file) response.end(begin(request, response, file));
  // NCBI's 404s are asked again. The short wait spares the tests the real pauses.
  else response.writeHead(404, { "retry-after": "0.01" }).end("<html><body>Not found</body></html>");
}

/** Sends half of what is asked for, and then nothing. */
export function stall(request, response, file) {
  const body = begin(request, response, file);
  response.write(body.subarray(0, body.length >> 1));
}

export function drop(request, response, file) {
  stall(request, response, file);
  setTimeout(() => response.destroy(), 100);
}

export const reset = (_request, response) => response.destroy();

export const status = (code, headers) => (_request, response) => response.writeHead(code, headers).end();

export const send = (body) => (_request, response) => response.end(body);

export const errorPage = send("<!DOCTYPE html>\n<html><body>\nThe service is being maintained.\n</body></html>\n");

/** With neither a length nor chunks: only the connection's end marks the body's. */
export const unframed = (body) => (request) =>
  request.socket.end(`HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n${body}`);
