import { keepCompiledCode, loadBundle } from "../infra/load-bundle.ts";
import type * as Thread from "./thread.ts";

const thread = await loadBundle<Promise<typeof Thread>>("thread");

export const { prepareToRead } = thread;

/** A thread is ended without warning, so it keeps its code as an array ends. */
export default async function workAndKeep(order: Thread.Order): Promise<Thread.Answer> {
  const answer = await thread.default(order);
  if (order.name === "finishSubject") keepCompiledCode();
  return answer;
}
