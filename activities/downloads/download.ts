import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { LocalFile } from "../../catalog/dataset.ts";
import { isGzipped } from "../../catalog/formats/read-bytes.ts";
import { isOnNcbi } from "../../catalog/sources/addresses.ts";
import { sourceKind } from "../../catalog/sources/source-kind.ts";
import { fetchFile, keepFile } from "../../store/files.ts";
import { keys } from "../../store/keys.ts";
import { downloadCodec, pauseCodec } from "../../store/tables/download.ts";
import type { SourceContext, SourceFile } from "../loading/source-file.ts";
import { checkContent, refuseChallenge, startOf } from "./check-content.ts";
import { ContentError, DownloadError, NotFoundError } from "./errors.ts";
import { httpRemote } from "./http-remote.ts";
import type { Remote } from "./remote.ts";
import { respectingWaits } from "./respecting-waits.ts";
import { defaultLimits, type TransferLimits, transfer } from "./transfer.ts";

/** Reading the file is the rest of a dataset's progress. */
const SHARE_OF_LOADING = 0.9;
/** A file that was absent may be back after this long. The next run asks in any case. */
const ABSENCE_MS = 300_000;

export interface Wanted {
  /** An http(s) or s3 URL, free of credentials. */
  address: string;
  name: string;
  /** Throws a ContentError unless the bytes can be the file. Default: they must look like a whole table. */
  check?: (path: string) => Promise<void>;
  limits?: Partial<TransferLimits>;
  /** The file is often absent, which the run remembers for a while. */
  isOptional?: boolean;
  /** Throws to keep the request from being made. */
  beforeRequest?: () => Promise<void>;
}

/** A remote file, from the store if it has been downloaded before. An absent one throws a NotFoundError. */
export function download(wanted: Wanted, context: SourceContext): Promise<SourceFile> {
  return named(wanted.name, async () => {
    const { address, name } = wanted;
    const { store, run, refresh } = context;
    const isS3 = sourceKind(address) === "s3";
    const remote = isS3 ? await (await import("./s3-remote.ts")).s3Remote(address) : httpRemote(address);
    const key = keys.download(remote.address);
    const path = join(context.scratch, randomUUID());

    const record = await store.find(key, downloadCodec);
    const known = refresh && record?.run !== run ? undefined : record;
    const sha256 = known?.sha256 ?? (await downloadAfresh(remote, wanted, path, context));
    let isAtPath = !known?.sha256;

    async function fetch(): Promise<LocalFile> {
      isAtPath ||= await fetchFile(store, sha256, path);
      if (!isAtPath) context.onMissed?.();
      isAtPath ||= sha256 === (await named(name, () => downloadAfresh(remote, wanted, path, context)));
      if (isAtPath) return { path, name };
      throw new DownloadError(`${name}: its copy in the store was damaged, and the server's has changed since.`);
    }
    async function discard(): Promise<void> {
      for (const object of [key, keys.file(sha256)]) await store.objects.delete(object);
    }
    return { name, sha256, fetch, discard };
  });
}

/** Whether `download` would find the file in the store. */
export async function isKept({ address }: Wanted, { store, refresh }: SourceContext): Promise<boolean> {
  return !refresh && (await store.find(keys.download(address), downloadCodec))?.sha256 !== undefined;
}

async function downloadAfresh(remote: Remote, wanted: Wanted, path: string, context: SourceContext): Promise<string> {
  const { store, run } = context;
  const { address } = remote;
  const absence = keys.pause(run, `absent ${address}`);
  if (wanted.isOptional && ((await store.find(absence, pauseCodec))?.until ?? 0) > Date.now()) {
    throw new NotFoundError(`${remote.server} has no such file.`);
  }
  const progress = (fraction: number): void => context.progress(SHARE_OF_LOADING * fraction);
  const limits = { ...defaultLimits(), ...wanted.limits };
  const receive = (): ReturnType<typeof transfer> =>
    respectingWaits(remote.server, context, () => transfer(remote, path, limits, { ...context, progress }));
  await wanted.beforeRequest?.();
  try {
    const first = await receive();
    // Neither the reply nor the file marks its own end, so only a second transfer can show a cut.
    if (first.isUnframed && !(await isGzipped(path))) {
      const second = await receive();
      if (second.isUnframed && second.size !== first.size) throw new ContentError("the server sent only a part.");
    }
  } catch (error) {
    if (!(error instanceof NotFoundError)) throw error;
    if (wanted.isOptional) await store.write(absence, pauseCodec, { until: Date.now() + ABSENCE_MS });
    // NCBI says so of files that it has, too. A few attempts in each round still fail a mistyped accession soon.
    else if (isOnNcbi(address))
      throw Object.assign(new ContentError(error.message), { retryAfterMs: error.retryAfterMs });
    throw error;
  }
  refuseChallenge(await startOf(path), remote.server);
  await (wanted.check ?? checkContent)(path);
  const sha256 = await keepFile(store, path);
  await store.write(keys.download(address), downloadCodec, { address, run, sha256 });
  return sha256;
}

async function named<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    (error as Error).message = `${name}: ${(error as Error).message}`;
    throw error;
  }
}
