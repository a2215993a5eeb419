import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesIn, matryoshka, readCsv, scratch } from "../support/command.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";
import { curatedAnnotation, dataSet, seriesFolder, seriesText, submittedAnnotation } from "./public-files.ts";
import { errorPage, status, webServer } from "./web-server.ts";

const STEPS = ["--steps", "lsd,sm"];

function results(cwd) {
  const describe = ({ array, status, error }) =>
    status === "done" ? readCsv(cwd, "out/arrays", array, "genes.csv")[0].symbol.replace(/\d+$/, "") : error;
  return Object.fromEntries(readCsv(cwd, "out/summary.csv").map((row) => [row.dataset, describe(row)]));
}

test.concurrent("series, their platforms and DataSets load or fail one by one, each with its symbols", async () => {
  const folder = "/geo/series/GSE14nnn/GSE14520/matrix/";
  const server = await webServer(
    {
      ...seriesFolder(folder, {
        "GSE14520-GPL1_series_matrix.txt.gz": undefined,
        "GSE14520-GPL2_series_matrix.txt.gz": seriesText("GPL2"),
        "GSE14520-GPL3921_series_matrix.txt.gz": seriesText("GPL3921", 2),
        "GSE14520-GPL571_series_matrix.txt.gz": seriesText("GPL571", 3),
      }),
      ...seriesFolder("/geo/series/GSEnnn/GSE7/matrix/", { "GSE7_series_matrix.txt.gz": seriesText("GPL571", 4) }),
      "/geo/datasets/GDSnnn/GDS507/soft/GDS507.soft.gz": dataSet(),
      ...curatedAnnotation("GPL571", "CURATED"),
      ...curatedAnnotation("GPL3921", "WRONG", ["x_at", "y_at"]),
      ...submittedAnnotation("GPL3921", "SUBMITTED"),
      ...submittedAnnotation("GPL5", "NAMED"),
    },
    // More than three rounds of attempts.
    { [`${folder}GSE14520-GPL2_series_matrix.txt.gz`]: Array(99).fill(status(503, { "retry-after": "0.01" })) },
  );
  const cwd = scratch();
  writeTable(cwd, "local.txt", seriesText("GPL6"));
  writeTable(cwd, "own.csv", "probe,symbol\n1000_at,OWN\n1001_at,OWN\n");
  const datasets = [
    ...["geo:gse14520", "geo:GSE7", "geo:GSE7-GPL8", "geo:GDS507", "geo:GSE404", "local.txt"],
    { source: "local.txt", name: "named", platform: "GPL5" },
    { source: "local.txt", name: "own", annotation: "own.csv" },
    { source: "local.txt", name: "lost", annotation: "lost.csv" },
  ];
  writeTable(cwd, "catalog.json", JSON.stringify({ datasets }));

  const run = await matryoshka(["run", "catalog.json", ...STEPS], { cwd, env: server.env });
  expect(run.status).toBe(1);
  expect(results(cwd)).toEqual({
    "GSE14520-GPL1": expect.stringContaining("answered 404"),
    "GSE14520-GPL2": expect.stringContaining("answered 503"),
    "GSE14520-GPL3921": "SUBMITTED",
    "GSE14520-GPL571": "CURATED",
    GSE7: "CURATED",
    "GSE7-GPL8": 'GSE7 has no platform GPL8. Its platform is "GPL571".',
    GDS507: "OWN",
    GSE404: expect.stringMatching(/^GSE404: .* answered 404/),
    local: "",
    named: "NAMED",
    own: "OWN",
    lost: "",
  });
  expect(run.stdout).toContain("lost.csv: there is no such file");
  expect(server.to("/geo/series/GSEnnn/GSE404/matrix/").length).toBeGreaterThan(4);
  expect(server.requests.filter(({ path }) => /GPL(6|97)\b/.test(path))).toEqual([]);
});

test.concurrent("a server that stays down costs its later datasets few attempts, and the others run", async () => {
  const server = await webServer({}, new Proxy({}, { get: () => [errorPage] }));
  const urls = ["a", "b", "c", "d", "e"].map((name) => `${server.url}/${name}.csv`);
  const run = await matryoshka(["run", ...urls, writeTable(scratch(), "local.csv"), ...STEPS]);
  expect(run.stdout).toContain("1 done, 5 failed");
  expect(results(run.cwd).e).toBe("e.csv: the server sent a web page, not the file.");
  expect([server.to("/a.csv").length, server.to("/e.csv").length]).toEqual([3 * 4, 3 * 2]);
});

test.concurrent("an annotation server that is down is given up for the whole run, and credentials are kept nowhere", async () => {
  const geo = await webServer({}, new Proxy({}, { get: () => [status(503)] }));
  const server = await webServer({
    "/a.csv": syntheticCsv(),
    "/b.csv?X-Amz-Signature=hush-signed": syntheticCsv({ seed: 2 }),
    "/get?id=hush-first": syntheticCsv({ genes: 20 }),
    "/get?id=hush-second": syntheticCsv({ genes: 21 }),
  });
  const cwd = scratch();
  const datasets = [
    `${server.url.replace("//", "//me:hush-password@")}/a.csv`,
    ...["b.csv?X-Amz-Signature=hush-signed", "get?id=hush-first", "get?id=hush-second", "gone.csv?t=hush-gone"].map(
      (path) => `${server.url}/${path}`,
    ),
  ].map((source, index) => ({ source, platform: `GPL${index + 1}` }));
  const catalog = writeTable(scratch(), "catalog.json", JSON.stringify({ datasets }));
  const env = { MATRYOSHKA_GEO_URL: geo.url.replace("//", "//me:hush-mirror@"), MATRYOSHKA_DEBUG: "1" };

  const run = await matryoshka(["run", catalog, ...STEPS], { cwd, env });
  const summary = readCsv(cwd, "out/summary.csv");
  expect(summary.map(({ genes }) => genes)).toEqual(["30", "30", "20", "21", ""]);
  expect(summary[3].notes).toContain("the annotation of GPL4 is unreachable");
  expect(geo.requests.length).toBeLessThanOrEqual(6);
  expect(server.to("/a.csv")[0].headers.authorization).toBe(`Basic ${btoa("me:hush-password")}`);
  expect(run.stdout + run.stderr).not.toContain("hush");
  expect(filesIn(cwd).filter((file) => readFileSync(join(cwd, file)).includes("hush"))).toEqual([]);
});
