import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { TEMPORAL } from "../../infra/programs.ts";
import { scratch } from "../support/command.ts";

const createLocal = vi.hoisted(() => vi.fn());
vi.mock("@temporalio/testing", () => ({ TestWorkflowEnvironment: { createLocal } }));

function downloadLeaving(name, folder) {
  createLocal.mockImplementation(async ({ server }) => {
    writeFileSync(join(server.executable.downloadDir, name), "");
    throw new Error("The SDK gave up.");
  });
  return TEMPORAL.download(folder);
}

test("a whole download counts though the SDK's trial start is too slow, and a partial one does not", async () => {
  const folder = scratch();
  expect(await downloadLeaving("temporal", folder)).toBe(join(folder, "temporal"));
  await expect(downloadLeaving("temporal.downloading", scratch())).rejects.toThrow("gave up");
});
