import { lruCache } from "../store/cache.ts";
import { DATA_FOLDER, type Source } from "./payloads.ts";

export const SOURCE = document.documentElement.dataset.source as Source;

/** Enough for every chunk of the largest array. */
const PAYLOADS_KEPT = 200;

export const NO_ANSWER = "The server does not answer. Is “matryoshka dashboard” still running?";

type Bytes = Uint8Array<ArrayBuffer>;

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

const waiting = new Map<Element | null, (text: string) => void>();
/** What each file of the data folder calls. */
Object.assign(window, { matryoshka: (text: string) => waiting.get(document.currentScript)?.(text) });

async function fromFolder(path: string): Promise<Bytes> {
  const script = Object.assign(document.createElement("script"), { src: `${DATA_FOLDER}/${path}.js` });
  const text = await new Promise<string | undefined>((resolve) => {
    waiting.set(script, resolve);
    for (const end of ["load", "error"]) script.addEventListener(end, () => resolve(undefined));
    document.head.append(script);
  });
  waiting.delete(script);
  script.remove();
  if (text !== undefined) return fromBase64(text);
  throw new Error(
    `The file ${DATA_FOLDER}/${path}.js is missing or damaged. This run is too large for one file, so index.html ` +
      `needs the folder “${DATA_FOLDER}” beside it for anything but the overview. If you were sent a zip file, ` +
      "unpack all of it first.",
  );
}

async function fromServer(path: string, array = ""): Promise<Bytes> {
  const response = await fetch(`data/${path}?${new URLSearchParams({ array })}`).catch(() => {
    throw new Error(NO_ANSWER);
  });
  if (!response.ok) throw new Error(await response.text());
  return new Uint8Array(await response.arrayBuffer());
}

async function readBytes(path: string, array?: string): Promise<Bytes> {
  const embedded = document.getElementById(`payload:${path}`)?.textContent;
  if (embedded) return fromBase64(embedded);
  return SOURCE === "server" ? fromServer(path, array) : fromFolder(path);
}

/** Reads afresh: for what changes during a run. */
export async function readJson<T>(path: string, array?: string): Promise<T> {
  const packed = new Blob([await readBytes(path, array)]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).json();
}

const remember = lruCache<unknown>(PAYLOADS_KEPT);

/** `record` is for a payload that changes with it, as the page of an array does when the array ends. */
export function loadJson<T>(path: string, array: string, record = ""): Promise<T> {
  return remember(path + record, () => readJson(path, array)) as Promise<T>;
}

export function loadBytes(path: string, array: string): Promise<Bytes> {
  return remember(path, () => readBytes(path, array)) as Promise<Bytes>;
}
