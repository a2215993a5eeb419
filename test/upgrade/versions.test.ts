import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tableFromIPC } from "apache-arrow";
import { expect, test, vi } from "vitest";
import { seededRandom } from "../../numerics/random.ts";
import "../../steps/index.ts";
import { fromColumn } from "../../store/columns.ts";
import { contentId, keys } from "../../store/keys.ts";
import { example, filesIn, matryoshka, scratch } from "../support/command.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";
import { writeNight, writeOutcomes } from "./night.ts";

/** The name of every task that the steps define. */
const TASKS = vi.hoisted(() => []);
vi.mock("../../tasks/task.ts", async (original) => ({
  ...(await original()),
  defineTask(task) {
    TASKS.push(task.name);
    return task;
  },
}));

const RECORDED = "test/upgrade/fixtures/results.json";
/** Their keys hold the build. */
const UNVERSIONED = /^(record|export|members)\//;

/** Eight digits, since the last ones may depend on the platform. */
const rounded = (_, value) => (typeof value === "number" ? Number(value.toFixed(9)).toPrecision(8) : value);

function digestOf(path) {
  const rows = tableFromIPC(readFileSync(path)).batches.flatMap(({ data }) => fromColumn(data));
  return contentId(JSON.stringify(rows, rounded)).slice(0, 12);
}

/** Small whole numbers, so that optima tie. */
function scoresCsv() {
  const random = seededRandom(4);
  return syntheticCsv({ samples: 20, genes: 60 }).replace(/\d\.\d+/g, () => String(random.below(3)));
}

async function computeFixture() {
  const cwd = scratch();
  const commands = [...Object.values(writeNight(cwd)), writeOutcomes(cwd)];
  const sheet = Array.from({ length: 24 }, (_, sample) => `S${sample + 1},P${sample < 12 ? sample >> 1 : sample}`);
  const datasets = [
    example("alon.csv.gz"),
    { source: example("iris.csv"), classes: ["versicolor", "virginica"] },
    writeTable(cwd, "scores.csv", scoresCsv()),
    {
      source: writeTable(cwd, "paired.csv", syntheticCsv({ samples: 24 })),
      samples: writeTable(cwd, "sheet.csv", ["sample,patient", ...sheet].join("\n")),
      transform: "log2",
    },
  ];
  writeTable(cwd, "more.json", JSON.stringify({ datasets }));
  commands.push(["run", "more.json", "--genes", "400"], ["run", "second.csv", "--steps", "sm", "--max-sets", "1"]);
  for (const command of commands) expect((await matryoshka(command, { cwd })).stdout).toMatch(/[1-9] done/);
  const results = join(cwd, ".matryoshka/results");
  const files = filesIn(results).filter((file) => !UNVERSIONED.test(file));
  return Object.fromEntries(files.map((file) => [file, digestOf(join(results, file))]));
}

test("every key holds the value that was recorded for it", async () => {
  const recorded = JSON.parse(readFileSync(RECORDED, "utf8"));
  const computed = await computeFixture();
  const tasksWhere = (applies) => [
    ...new Set(
      Object.keys(computed)
        .filter(applies)
        .map((key) => key.split("/")[0]),
    ),
  ];

  const covered = tasksWhere(() => true);
  const uncovered = TASKS.filter((task) => !covered.includes(task));
  expect(TASKS).toContain("split");
  expect(uncovered, "No result of these tasks is checked. Add a table or a step to night.ts").toEqual([]);

  const changed = tasksWhere((key) => key in recorded && recorded[key] !== computed[key]);
  expect(changed, `A stored result would be stale. Raise the version of: ${changed.join(", ")}`).toEqual([]);
  if (process.env.RECORD_RESULTS) return writeFileSync(RECORDED, `${JSON.stringify(computed, null, 1)}\n`);
  const unrecorded = tasksWhere((key) => !(key in recorded));
  expect(unrecorded, "There are new keys. Record them with: npm run record:results").toEqual([]);
});

test("a raised version changes the keys of its task and of those that read it, and no other", () => {
  const keysWith = (version) => {
    const split = { name: "split", version };
    const cv = { name: "cv", version: 1, reads: [split] };
    const tasks = [{ name: "lsd", version: 1 }, split, cv, { name: "chance", version: 3, reads: [cv] }];
    return tasks.map((task) => keys.result(task, { array: "a" }));
  };
  expect(keysWith(2).map((key, index) => key === keysWith(1)[index])).toEqual([true, false, false, false]);
});
