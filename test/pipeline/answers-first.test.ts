import { expect, test } from "vitest";
import { smallTable, storedIn, until } from "../cluster/cluster.ts";
import { matryoshka, readCsv, scratch, start } from "../support/command.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";

test("in a long run, every array's verdict and panel can be exported before any split has ended", async () => {
  const cwd = scratch();
  const tall = writeTable(cwd, "tall.csv", syntheticCsv({ samples: 400, genes: 6000 }));
  const { child } = start(["run", tall, smallTable(cwd), "--folds", "300"], { cwd });
  await until(() => storedIn(`${cwd}/.matryoshka`, "runs").filter((file) => file.includes("outcomes")).length === 2);
  child.kill("SIGKILL");
  await matryoshka(["export", "--out", "early"], { cwd });
  const [first, second] = readCsv(cwd, "early/summary.csv");
  expect(first).toMatchObject({ dataset: "tall", status: "waiting", lsd: "true", verdict: "signal", sms: "" });
  expect(JSON.parse((await matryoshka(["status", "--json"], { cwd })).stdout).fraction).toBeLessThan(0.3);
  expect(second.verdict).not.toBe("");
  expect(readCsv(cwd, "early/arrays", first.array, "panels.csv").length).toBeGreaterThan(0);
});
