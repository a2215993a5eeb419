import { beforeAll } from "vitest";
import { runNight } from "./night.ts";
// These are one test file, so that they share one run and one browser.
import "./views/overview.ts";
import "./views/search.ts";
import "./views/array.ts";
import "./views/contrast.ts";
import "./views/everywhere.ts";

beforeAll(runNight);
