import pMap from "p-map";
import type { Store } from "../../store/store.ts";
import type { Page } from "../../tasks/jobs.ts";

/** About 50 kB of array jobs. */
const PAGE_SIZE = 50;
/** Each read may be a whole matrix. */
export const READS_AT_ONCE = 4;

/** The jobs for one page of items. `jobFor` gives nothing for an item that needs no work. */
export async function pageOf<Item, Job>(
  items: readonly Item[],
  from: number,
  jobFor: (item: Item, index: number) => Promise<Job | undefined>,
): Promise<Page<Job>> {
  const end = from + PAGE_SIZE;
  const jobs = await pMap(items.slice(from, end), (item, offset) => jobFor(item, from + offset), {
    concurrency: READS_AT_ONCE,
  });
  return { jobs: jobs.filter((job) => job !== undefined), next: end < items.length ? end : undefined };
}

export async function allIntact(store: Store, objects: readonly string[]): Promise<boolean> {
  for (const key of objects) if (!(await store.holdsIntact(key))) return false;
  return true;
}
