import { Worker } from "@temporalio/worker";
import { expect, test, vi } from "vitest";
import { memoryObjects } from "../../store/memory-objects.ts";
import { storeOn } from "../../store/store.ts";
import { startWorker } from "../../worker/start-worker.ts";

vi.mock("@temporalio/worker", () => ({ Worker: { create: vi.fn(async () => ({ run: async () => undefined })) } }));

test.each([
  ["a cluster's worker leaves the pace of heartbeats to the SDK", false, undefined],
  ["the embedded worker, whose heartbeats are free, sends them often", true, "2 seconds"],
])("%s", async (_, isEmbedded, pace) => {
  Worker.create.mockClear();
  await startWorker({ taskQueue: "queue", store: storeOn("memory", memoryObjects()), pool: {}, isEmbedded });
  const paces = Worker.create.mock.calls.map(([options]) => options.maxHeartbeatThrottleInterval);
  expect(new Set(paces)).toEqual(new Set([pace]));
});
