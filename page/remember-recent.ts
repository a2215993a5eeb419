/** Keeps the `size` results that were last asked for. A failure is forgotten, so that it is tried again. */
export function rememberRecent<T>(size: number): (key: string, make: () => Promise<T>) => Promise<T> {
  const kept = new Map<string, Promise<T>>();
  return (key, make) => {
    const result = kept.get(key) ?? make();
    result.catch(() => kept.delete(key));
    kept.delete(key);
    kept.set(key, result);
    for (const oldest of kept.keys()) {
      if (kept.size <= size) break;
      kept.delete(oldest);
    }
    return result;
  };
}
