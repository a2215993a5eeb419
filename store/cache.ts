import { LRUCache } from "lru-cache";

/** Gives the value of `key`, from `load` unless it is held. Values are shared, so only read them. */
export type Cache<Value> = (key: string, load: () => Promise<Value>) => Promise<Value>;

/** Holds the `size` values that were last asked for, if `isKept` accepts them. A failed load is tried again. */
export function lruCache<Value>(size = Number.MAX_SAFE_INTEGER, isKept = (_: Value) => true): Cache<Value> {
  // `max` would allocate every slot at once.
  const held = new LRUCache<string, Promise<Value>>({ maxSize: size, sizeCalculation: () => 1 });
  return (key, load) => {
    const known = held.get(key);
    if (known) return known;
    const loading = load();
    held.set(key, loading);
    const drop = (): boolean => held.peek(key) === loading && held.delete(key);
    loading.then((value) => isKept(value) || drop(), drop);
    return loading;
  };
}

/** Holds one value for each store, and lets go of it before the next has loaded: values may be very large. */
export function lastPerStore<Value>(
  isKept?: (value: Value) => boolean,
): (store: { identity: object }, key: string, load: () => Promise<Value>) => Promise<Value> {
  const caches = new WeakMap<object, Cache<Value>>();
  return ({ identity }, key, load) => {
    const cache = caches.get(identity) ?? lruCache(1, isKept);
    caches.set(identity, cache);
    return cache(key, load);
  };
}
