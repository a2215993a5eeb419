import { useEffect, useState } from "preact/hooks";
import { NO_ANSWER } from "./load.ts";

export interface Loaded<T> {
  value?: T;
  error?: string;
}

/** For what changes all the time, and for what rarely does. */
export const POLL_MS = 1000;
export const SLOW_POLL_MS = 10_000;
/** A server that is suspended, or behind a dead tunnel, neither answers nor refuses. */
const PATIENCE_MS = 5000;

/** Loads again when `key` changes, and after each `pauseMs` that is given. A failed poll keeps the last value. */
export function useLoaded<T>(
  key: unknown,
  load: () => Promise<T>,
  pauseMs?: (value?: T) => number | undefined,
): Loaded<T> {
  const [state, setState] = useState<Loaded<T> & { key?: unknown }>({});
  useEffect(() => {
    let isWanted = true;
    let value: T | undefined;
    async function refresh(): Promise<void> {
      let error: string | undefined;
      const isOverdue = (): unknown => isWanted && value !== undefined && setState({ key, value, error: NO_ANSWER });
      const overdue = setTimeout(isOverdue, PATIENCE_MS);
      try {
        value = await load();
      } catch (failure) {
        error = (failure as Error).message;
      }
      clearTimeout(overdue);
      if (!isWanted) return;
      setState({ key, value, error });
      const pause = pauseMs?.(value);
      if (pause) setTimeout(refresh, pause);
    }
    void refresh();
    return () => {
      isWanted = false;
    };
  }, [key]);
  return state.key === key ? state : {};
}
