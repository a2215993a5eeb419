import { DATA_FOLDER, paths } from "../../page/payloads.ts";
import type { Files } from "../../store/csv.ts";
import { toBase64 } from "./data/pack.ts";
import { pageHtml } from "./page-html.ts";

/** In base64 once for the page and again for the mail, this still passes a limit of 20 MB on attachments. */
const MOST_EMBEDDED_BYTES = 10_000_000;

export interface PageFiles {
  /** Gives the files that can be written by now. */
  add(path: string, payload: Uint8Array): Files;
  finish(): Promise<Files>;
}

/** Makes index.html. A small run's data goes inside it; a larger run's, except the overview, into a folder. */
export function pageFiles(mostEmbeddedBytes = MOST_EMBEDDED_BYTES): PageFiles {
  const held = new Map<string, Uint8Array>();
  let bytes = 0;
  return {
    add(path, payload) {
      held.set(path, payload);
      if (path === paths.overview) return {};
      bytes += payload.length;
      if (bytes <= mostEmbeddedBytes) return {};
      // A page that is opened from disk can't fetch a file, but can load it as a script.
      const files: Files = {};
      for (const [path, payload] of held) files[`${DATA_FOLDER}/${path}.js`] = `matryoshka("${toBase64(payload)}")\n`;
      held.clear();
      return files;
    },
    finish: async () => ({ "index.html": await pageHtml(bytes > mostEmbeddedBytes ? "folder" : "page", held) }),
  };
}
