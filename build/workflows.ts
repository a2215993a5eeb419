import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";

/** The SDK insists on a source map, and would decode the real one at each start. The code is readable without it. */
const EMPTY_MAP = JSON.stringify({ version: 3, file: "workflows.bundle.js", sources: [], names: [], mappings: "" });

/** Bundling takes seconds, so it is done here and not at each worker's start. */
export async function buildWorkflows(): Promise<void> {
  const workflowsPath = resolve("workflows/index.ts");
  const { code } = await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger("WARN") });
  const unmapped = code.slice(0, code.lastIndexOf("//# sourceMappingURL="));
  await writeFile(
    "dist/workflows.bundle.js",
    `${unmapped}//# sourceMappingURL=data:application/json;base64,${btoa(EMPTY_MAP)}`,
  );
}
