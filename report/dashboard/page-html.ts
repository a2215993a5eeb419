import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { builtFile } from "../../infra/package-files.ts";
import type { Source } from "../../page/payloads.ts";
import { toBase64 } from "./data/pack.ts";

/** What the page may load beyond itself. Nothing lets it reach another host. */
const ALLOWED: Record<Source, { scripts: string; connections: string }> = {
  page: { scripts: "", connections: "'none'" },
  folder: { scripts: " 'self' file:", connections: "'none'" },
  server: { scripts: "", connections: "'self'" },
};

const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E" +
  "%3Ccircle cx='8' cy='8' r='8' fill='%23b8321a'/%3E%3Ccircle cx='8' cy='10' r='5' fill='%23fff'/%3E" +
  "%3Ccircle cx='8' cy='11.5' r='2.5' fill='%23b8321a'/%3E%3C/svg%3E";

/** The whole page. No user's text is written into its markup: payloads are base64, and their paths are slugs. */
export async function pageHtml(source: Source, embedded: Iterable<[string, Uint8Array]> = []): Promise<string> {
  const [script, style] = await Promise.all(
    ["app.js", "app.css"].map((name) => readFile(builtFile(`dashboard/${name}`), "utf8")),
  );
  const { scripts, connections } = ALLOWED[source];
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'${scripts}`,
    `connect-src ${connections}`,
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    // A large workbook is zipped in one. It inherits this policy.
    "worker-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const payloads = [...embedded].map(
    ([path, bytes]) => `<script type="text/plain" id="payload:${path}">${toBase64(bytes)}</script>\n`,
  );
  return `<!doctype html>
<html lang="en" data-source="${source}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Matryoshka</title>
<link rel="icon" href="${ICON}">
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. If it is in a mail preview, save it and open it in a browser.</noscript>
<div id="app"></div>
${payloads.join("")}<script>${script}</script>
</body>
</html>
`;
}
