import { lastPerStore } from "./cache.ts";
import { keys } from "./keys.ts";
import type { Store } from "./store.ts";
import { matrixCodec, type StoredMatrix } from "./tables/matrix.ts";

/** A larger dataset takes far longer to screen than to read again, and its memory is better spent on the solver. */
const LARGEST_KEPT_BYTES = 70e6;

const lastMatrix = lastPerStore<StoredMatrix>(({ values }) => values.byteLength <= LARGEST_KEPT_BYTES);

/** A dataset's numbers. Treat them as read-only: its pairings share one read. */
export function readMatrix(store: Store, id: string): Promise<StoredMatrix> {
  return lastMatrix(store, id, () => store.read(keys.matrix(id), matrixCodec));
}
