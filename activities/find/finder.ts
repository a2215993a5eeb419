import { withScratch } from "../../store/scratch.ts";
import { checkFormat, type Store } from "../../store/store.ts";
import { type NcbiClient, ncbiClient } from "./ncbi-client.ts";

/** How a search tells of itself. */
export interface Watcher {
  progress(done: number, total: number): void;
  notice(message: string): void;
}

/** What a search may use. */
export interface Finder extends Watcher {
  /** Keeps what has been read, so that nothing is asked twice. */
  store: Store;
  client: NcbiClient;
  scratch: string;
  /** What was stored before this time, in milliseconds since 1970, is read again. */
  staleBefore: number;
}

export async function withFinder<Result>(
  store: Store,
  watcher: Watcher,
  { refresh }: { refresh?: boolean },
  work: (finder: Finder) => Promise<Result>,
): Promise<Result> {
  await checkFormat(store);
  const staleBefore = refresh ? Date.now() : 0;
  return withScratch((scratch) =>
    work({ ...watcher, store, scratch, staleBefore, client: ncbiClient(watcher.notice) }),
  );
}
