/** A run goes only to the workers of the build that started it. The plain queue serves schedules. */
export function runQueue(taskQueue: string, build: string): string {
  return `${taskQueue}@${build}`;
}

export function plainQueue(queue: string): string {
  return queue.replace(/@\w+$/, "");
}

/** Compute has a queue of its own, from which a worker takes only as many activities as it has threads. */
export function computeQueue(taskQueue: string): string {
  return `${taskQueue}-compute`;
}

/** Never holds work. A worker polls it while it waits for its store, which is how a client learns of that. */
export function strandedQueue(taskQueue: string): string {
  return `${taskQueue}-without-store`;
}
