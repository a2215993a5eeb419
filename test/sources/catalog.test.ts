import { resolve } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { catalogSchema, SOURCE_FIELDS } from "../../catalog/entry.ts";
import { expandSources } from "../../catalog/expand-sources.ts";
import {
  annotationAddresses,
  cumidaAddress,
  dataSetAddress,
  matrixFolderAddress,
} from "../../catalog/sources/addresses.ts";
import { findCumida } from "../../catalog/sources/cumida.ts";
import { example, matryoshka, scratch } from "../support/command.ts";
import { writeTable } from "../support/tables.ts";
import { webServer } from "./web-server.ts";

afterEach(() => vi.unstubAllEnvs());

const names = async (sources, filters) => (await expandSources(sources, {}, filters)).map(({ name }) => name);

describe("sources", () => {
  test("a CuMiDa dataset comes with its facts", async () => {
    expect(await expandSources(["CuMiDa:liver_gse14520_u133a"], {})).toEqual([
      {
        source: "cumida:Liver_GSE14520_U133A",
        name: "Liver_GSE14520_U133A",
        tissue: "Liver",
        accession: "GSE14520",
        platform: "GPL3921",
      },
    ]);
  });

  test("a tissue narrows a list, and spares a file that is named", async () => {
    expect(await names(["cumida", example("iris.csv")], { tissues: ["pancreatic"] })).toEqual([
      "Pancreatic_GSE16515",
      "iris",
    ]);
    await expect(names(["cumida"], { tissues: ["Liver", "colon"] })).rejects.toThrow(/"colon".*Colorectal.*Throat/);
  });

  test("a remote table is named after its file", async () => {
    const urls = ["https://example.org/my%20table.csv.gz?dl=1", "https://example.org/?acc=GSE1&file=GSE1%5Fcounts.tsv"];
    expect(await names([...urls, "s3://lab/a/b.xlsx"])).toEqual(["my table", "GSE1_counts", "b"]);
  });

  test("the examples are four tables, whatever else their folder holds", async () => {
    expect(await names([resolve("examples")])).toEqual(["alon", "iris", "srbct", "swiss_banknote"]);
  });

  test.each([
    ["cumida:Brest_GSE4582", "The nearest are Breast_GSE45827"],
    ["cumida:GSE14520", "Liver_GSE14520_U133A, Liver_GSE14520_U133_2"],
    ["cumida:liver", "cumida --tissue liver"],
    ["geo:GSM12", "not a GEO series or DataSet"],
    ["sftp://me:hush@example.org/a.csv", "sftp:// addresses are not supported"],
    ["https://me:hush@exa mple.org/a.csv", "A URL is not valid"],
    ["s3://me:hush@bucket/a.csv", "s3://BUCKET/KEY"],
    ["s3://bucket/folder/", "one object"],
  ])("%s is refused", async (source, advice) => {
    const { message } = await names([source]).catch((error) => error);
    expect(message).toContain(advice);
    expect(message).not.toContain("hush");
  });

  test.each([
    ["datasets:\n  - source: a.csv\n    label:\n", "datasets[0].label"],
    ["defaults:\n  samples: ''\ndatasets:\n  - a.csv\n  -\n", "defaults.samples, datasets[1]"],
    ["", "datasets"],
  ])("a catalog's empty value is named: %j", async (content, place) => {
    await expect(names([writeTable(scratch(), "c.yaml", content)])).rejects.toThrow(`has no value for ${place}.`);
  });

  test("no field of an entry, and no fault of a catalog, shows a URL's secret", async () => {
    const url = "https://me:hush@example.org/a.csv?token=hush#hush";
    const settings = Object.fromEntries(SOURCE_FIELDS.map((field) => [field, url]));
    expect(JSON.stringify(await expandSources([url], settings))).not.toContain("hush");
    const broken = writeTable(scratch(), "broken.yaml", `datasets:\n  - source: ${url}: 1\n`);
    await expect(names([broken])).rejects.toThrow(/^(?!.*hush).*line 2/s);
  });
});

test("the public addresses are those that other clients use", () => {
  for (const server of ["CUMIDA", "GEO", "GEO_QUERY"]) vi.stubEnv(`MATRYOSHKA_${server}_URL`, undefined);
  expect([
    cumidaAddress(findCumida("cumida:Liver_GSE14520_U133_2")),
    matrixFolderAddress("GSE144396"),
    dataSetAddress("GDS507"),
    ...annotationAddresses("GPL3921").map(({ address }) => address),
  ]).toEqual([
    "https://sbcb.inf.ufrgs.br/data/cumida/Genes/Liver/GSE14520_U133_2/Liver_GSE14520_U133_2.csv",
    "https://ftp.ncbi.nlm.nih.gov/geo/series/GSE144nnn/GSE144396/matrix/",
    "https://ftp.ncbi.nlm.nih.gov/geo/datasets/GDSnnn/GDS507/soft/GDS507.soft.gz",
    "https://ftp.ncbi.nlm.nih.gov/geo/platforms/GPL3nnn/GPL3921/annot/GPL3921.annot.gz",
    "https://www.ncbi.nlm.nih.gov/geo/query/acc.cgi?targ=self&acc=GPL3921&form=text&view=data",
  ]);
});

test("the published JSON Schema is current (`npm run schema` renews it)", async () => {
  const schema = z.toJSONSchema(catalogSchema, { io: "input", target: "draft-7" });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../docs/catalog.schema.json");
});

describe("the catalog command", () => {
  test("lists CuMiDa", async () => {
    const { total } = JSON.parse((await matryoshka(["catalog", "--json", "--threads", "4"])).stdout);
    expect(total).toMatchObject({ datasets: 73, pairings: 171 });
    expect(total.seconds).toBeCloseTo(5 + total.core_seconds / 4);
  });

  test("checks local files as a run would, and makes no request", async () => {
    const server = await webServer();
    const cwd = scratch();
    writeTable(cwd, "good.csv");
    const datasets = [
      { source: "good.csv", platform: "GPL570" },
      { source: "good.csv", name: "slip", label: "grade" },
      "lost.csv",
      "geo:GSE1",
    ];
    writeTable(cwd, "mine.json", JSON.stringify({ datasets }));
    const { status, stdout } = await matryoshka(["catalog", example("catalog.yaml"), "mine.json"], {
      cwd,
      env: server.env,
    });
    expect(status).toBe(1);
    expect(stdout).toContain("sarcomas: NB (18), sarcoma (54)\n  Pairings: NB vs sarcoma");
    expect(stdout).toMatch(/Failed: slip: .*"grade".*\nFailed: lost: .*no such file/s);
    expect(stdout).toContain("needs a download: GSE1.\n7 datasets, 6 pairings, 2 failed.");
    expect(server.requests).toEqual([]);
  });
});
