import { realpath } from "node:fs/promises";
import { sep } from "node:path";
import type { Context } from "./context.ts";

type Rules = Pick<Context, "allowedPaths">;

/** The real path of a file or folder that a run may name. Undefined if it is missing or a link leads elsewhere. */
export async function allowedPath(source: string, rules: Rules): Promise<string | undefined> {
  const path = await realpath(source).catch(() => undefined);
  return path !== undefined && isInAllowedFolder(path, rules) ? path : undefined;
}

/** Compares names only. A link may lead elsewhere, so read a file only through `allowedPath`. */
export function isInAllowedFolder(path: string, { allowedPaths }: Rules): boolean {
  return allowedPaths.some(
    (folder) => path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep),
  );
}
