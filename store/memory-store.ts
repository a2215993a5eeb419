import type { Store } from "./store.ts";

const unused = (): never => {
  throw new TypeError("A store in memory holds values, not bytes.");
};

/** For the library: it keeps values as they are, with no encoding, and goes when the call ends. */
export function memoryStore(): Store {
  const values = new Map<string, unknown>();
  const find = async <T>(key: string): Promise<T> => values.get(key) as T;
  const holds = async (key: string): Promise<boolean> => values.has(key);
  const objects = { has: holds, delete: async (key: string) => void values.delete(key) };
  const store: Store = {
    location: "memory",
    objects: new Proxy(objects, { get: (own, name) => Reflect.get(own, name) ?? unused }) as Store["objects"],
    find,
    read: find,
    write: async (key, _, value) => void values.set(key, value),
    holdsIntact: holds,
    identity: values,
    originOf: async () => [],
    view: () => store,
  };
  return store;
}
