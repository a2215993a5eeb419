import { basename, join, sep } from "node:path";
import type { LocalFile } from "../../catalog/dataset.ts";
import { inFile } from "../../catalog/in-file.ts";
import { InputError } from "../../catalog/input-error.ts";
import { sourceKind } from "../../catalog/sources/source-kind.ts";
import { fetchFile } from "../../store/files.ts";
import { keys } from "../../store/keys.ts";
import type { InputHash } from "../../store/tables/run.ts";
import { allowedPath } from "../../tasks/allowed-path.ts";
import { download } from "../downloads/download.ts";
import { NotFoundError } from "../downloads/errors.ts";
import { locateRemote } from "../downloads/locate-remote.ts";
import { takeSnapshot } from "./snapshot.ts";
import type { SourceContext, SourceFile } from "./source-file.ts";

/** Nothing, if there is no such file. */
export async function findSource(source: string, context: SourceContext): Promise<SourceFile | undefined> {
  if (sourceKind(source) !== "file") {
    return download({ ...(await locateRemote(source, context)), isOptional: true }, context).catch((error) =>
      error instanceof NotFoundError ? undefined : Promise.reject(error),
    );
  }
  const upload = context.uploads.find((file) => file.source === source);
  if (upload) {
    context.localFiles?.set(source, upload.sha256);
    return keptFile({ name: basename(source), sha256: upload.sha256 }, context);
  }
  const path = await allowedPath(source, context);
  if (path === undefined) return undefined;
  const name = basename(source);
  const copy = await inFile({ name }, () => takeSnapshot(path, context.scratch));
  context.localFiles?.set(source, copy.sha256);
  return { name, sha256: copy.sha256, fetch: async () => ({ path: copy.path, name }) };
}

/** The message is the same for a file that is missing and one that is not allowed, so it gives nothing away. */
export async function openSource(source: string, context: SourceContext): Promise<SourceFile> {
  if (sourceKind(source) !== "file") return download(await locateRemote(source, context), context);
  const file = await findSource(source, context);
  if (file) return file;
  const advice = context.allowedPaths.includes(sep) ? "" : " (a worker reads only the folders of its --allow-path)";
  throw new InputError(`${basename(source)}: there is no such file${advice}.`);
}

function keptFile({ name, sha256 }: InputHash, { store, scratch, onMissed }: SourceContext): SourceFile {
  async function fetch(): Promise<LocalFile> {
    const path = join(scratch, sha256);
    if (await fetchFile(store, sha256, path)) return { path, name };
    onMissed?.();
    await store.objects.delete(keys.file(sha256));
    throw new InputError(`${name}: its copy in the store is missing or damaged. Run the command again to replace it.`);
  }
  return { name, sha256, fetch };
}
