import { keys } from "./keys.ts";
import type { Store } from "./store.ts";
import { matrixCodec, type StoredMatrix } from "./tables/matrix.ts";

/** A larger dataset takes far longer to screen than to read again, and its memory is better spent on the solver. */
const LARGEST_KEPT_BYTES = 70e6;

const lastRead = new WeakMap<object, { id: string; matrix: StoredMatrix }>();

/** A dataset's numbers. Treat them as read-only: its pairings share one read. */
export async function readMatrix(store: Store, id: string): Promise<StoredMatrix> {
  const last = lastRead.get(store.identity);
  if (last?.id === id) return last.matrix;
  const matrix = await store.read(keys.matrix(id), matrixCodec);
  if (matrix.values.byteLength <= LARGEST_KEPT_BYTES) lastRead.set(store.identity, { id, matrix });
  else lastRead.delete(store.identity);
  return matrix;
}
