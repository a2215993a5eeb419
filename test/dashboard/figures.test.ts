import { beforeAll } from "vitest";
import { runStudies } from "./studies.ts";
// These are one test file, so that they share one run and one browser.
import "./views/every-table.ts";
import "./views/signatures.ts";
import "./views/caveats.ts";

beforeAll(runStudies);
