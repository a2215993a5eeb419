import type { Watcher } from "../../activities/find/finder.ts";
import { count } from "../../catalog/wording.ts";
import { say, showLine } from "../show-progress.ts";

/** In a log file, a line this often. */
const LOG_MS = 30_000;
/** A search that ends sooner says nothing. */
const FIRST_MS = 1000;

export function watchSearch(): Watcher {
  let due = Date.now() + FIRST_MS;
  return {
    notice: say,
    progress(done, total) {
      if (done === total) return showLine();
      if (Date.now() < due) return;
      if (!process.stderr.isTTY) due = Date.now() + LOG_MS;
      showLine(`Reading annotations: ${count(done)} of ${count(total)} series`);
    },
  };
}
