import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";

/** The paths that a source file imports or re-exports, types included. */
export function importsOf(file, text) {
  const found = text.matchAll(/\b(?:from|import|module)\s*\(?\s*"(\.{1,2}\/[^"]+)"/g);
  return [...found].map(([, path]) => ({ from: file, to: join(dirname(file), path) }));
}

export function importsIn(folders) {
  return folders
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => importsOf(file, readFileSync(file, "utf8")));
}

/** The folder or file directly in `parent` that holds `path`. */
function partOf(path, parent) {
  return path.startsWith(parent) ? path.slice(parent.length).split("/")[0] : undefined;
}

/** The imports that lead from one folder into a later one of `layers`, or into one that is not listed. */
export function upwardImports(imports, layers) {
  const height = (path) => layers.indexOf(partOf(path, ""));
  return imports.filter(({ from, to }) => height(to) < 0 || height(to) > height(from));
}

/** Each circle among the folders and files directly in `parent`, as the imports that close it. */
export function circlesIn(imports, parent) {
  const edges = new Map();
  for (const link of imports) {
    const [from, to] = [partOf(link.from, parent), partOf(link.to, parent)];
    if (from && to && from !== to) edges.set(from, (edges.get(from) ?? new Map()).set(to, link));
  }
  const circles = [];
  const cleared = new Set();
  function visit(part, path) {
    const start = path.findIndex(({ from }) => partOf(from, parent) === part);
    if (start >= 0) return circles.push(path.slice(start).map(({ from, to }) => `${from} -> ${to}`));
    if (cleared.has(part)) return;
    for (const [next, link] of edges.get(part) ?? []) visit(next, [...path, link]);
    cleared.add(part);
  }
  for (const part of edges.keys()) visit(part, []);
  return circles;
}
