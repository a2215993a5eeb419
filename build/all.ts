import { execFileSync } from "node:child_process";
import { rm } from "node:fs/promises";
import { writeBuildId } from "./build-id.ts";
import { buildBundle } from "./bundle.ts";
import { buildDashboard } from "./dashboard.ts";
import { buildSimd } from "./simd.ts";
import { buildWorkflows } from "./workflows.ts";

await rm("dist", { recursive: true, force: true });
await buildSimd();
execFileSync("tsc", ["--project", "build/declarations.json"], { stdio: "inherit" });
await buildBundle();
await buildDashboard();
await buildWorkflows();
await writeBuildId();
