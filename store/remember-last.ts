import type { Store } from "./store.ts";

/** Keeps a store's last value only, and lets go of it before loading the next: values may be very large. */
export function rememberLast<Value>(): (store: Store, key: string, load: () => Promise<Value>) => Promise<Value> {
  const last = new WeakMap<object, { key: string; value: Value }>();
  return async (store, key, load) => {
    const kept = last.get(store.identity);
    if (kept?.key === key) return kept.value;
    return replace(store, key, load);
  };

  async function replace(store: Store, key: string, load: () => Promise<Value>): Promise<Value> {
    last.delete(store.identity);
    const value = await load();
    last.set(store.identity, { key, value });
    return value;
  }
}
