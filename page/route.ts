import { useLayoutEffect, useState } from "preact/hooks";
import type { SetKind } from "./payloads.ts";

// The address after # holds all of a view's state, so that each view has a link and Back returns to it as it was.

type Params = Record<string, string | undefined>;

function withParams(path: string, params: Params): string {
  const query = new URLSearchParams(Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return query.size > 0 ? `${path}?${query}` : path;
}

export const links = {
  overview: (params: Params = {}): string => withParams("#/", params),
  methods: "#/methods",
  array: (array: string, params: Params = {}): string => withParams(`#/array/${array}`, params),
  group: (group: string, params: Params = {}): string => withParams(`#/group/${group}`, params),
  gene: (name: string): string => withParams("#/gene", { name }),
  set: (array: string, { kind, set }: { kind: SetKind; set: number }): string => `#/array/${array}/${kind}/${set}`,
};

function parseHash(): { path: string; params: Params } {
  const [path, ...query] = location.hash.split("?");
  return { path: path || "#/", params: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

export function useRoute(): { parts: string[]; params: Params } {
  const [, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const { path, params } = parseHash();
  return { parts: path.split("/").slice(1).filter(Boolean), params };
}

/** Changes the view in place, with no new step for Back. Tables return to their first page, unless one is named. */
export function setParams(changes: Params): void {
  const { path, params } = parseHash();
  const kept = Object.entries(params).filter(([name]) => !name.endsWith("-page") && name !== "at");
  history.replaceState(history.state, "", withParams(path, { ...Object.fromEntries(kept), ...changes }));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
