import { join } from "node:path";
import { expect, test } from "vitest";
import { csvFiles, example, matryoshka, readCsv, scratch } from "../support/command.ts";
import { s3Server } from "../support/servers.ts";

test("predict finds a run in an S3 store, by its export or by the store alone", async () => {
  const { env, stop } = await s3Server();
  const cwd = scratch();
  const inStore = ["--store", "s3://bucket/project"];
  const predict = (...flags) => matryoshka(["predict", example("iris.csv"), ...flags], { cwd, env });
  try {
    const run = ["run", example("iris.csv"), "--steps", "sm", "--transform", "log2", ...inStore];
    expect((await matryoshka(run, { cwd, env })).status).toBe(0);
    await predict("--from", "out");
    await predict(...inStore, "--out", "again");
    const seen = readCsv(cwd, "predictions/predictions.csv").filter((row) => row.array.includes(row.class));
    expect(seen.map((row) => row.predicted)).toEqual(seen.map((row) => row.class));
    expect(seen).toHaveLength(200);
    expect(csvFiles(join(cwd, "again"))).toEqual(csvFiles(join(cwd, "predictions")));
  } finally {
    await stop();
  }
});
