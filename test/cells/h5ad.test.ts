import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readDataset } from "../../catalog/read-dataset.ts";
import { file } from "../catalog/reading.ts";
import { readCsv } from "../support/command.ts";
import { cellsOf, withH5ad, writeH5ad } from "./simulate.ts";

const FIXTURES = join(import.meta.dirname, "fixtures");
const fixture = (name) => ({ path: join(FIXTURES, `${name}.h5ad`), name: `${name}.h5ad` });
const read = (table, { samples, ...options } = {}) =>
  readDataset({ table, samples: samples && file(samples) }, options);
const sumsOf = ({ cellTypes, genes }) =>
  cellTypes.flatMap(({ name, samples, values }) =>
    samples.map((id, sample) => [name, id, ...genes.map((_, gene) => values[gene * samples.length + sample])].join()),
  );

describe("a file that anndata wrote", () => {
  const byPandas = readCsv(FIXTURES, "sums.csv").flatMap(({ cells, ...row }) =>
    cells >= 10 ? Object.values(row).join() : [],
  );

  test.each(["dense", "dense-gzip", "csr-lzf", "csc-gzip", "layer", "raw"])("%s gives pandas' sums", async (name) => {
    const dataset = await read(fixture(name));
    expect(sumsOf(dataset).sort()).toEqual(byPandas.sort());
    expect(dataset.symbols).toEqual(["TP53", "ESR1", "CD19", "IFI27", "ACTB", "MX1"]);
    expect(dataset.labels).toEqual(dataset.samples.map((id) => (id <= "D4" ? "lupus" : "normal")));
  });

  test("may be gzipped whole", async () => {
    const packed = file(gzipSync(readFileSync(fixture("raw").path)));
    expect(sumsOf(await read(packed))).toEqual(sumsOf(await read(fixture("raw"))));
  });

  test("gives what obs says of each donor, gaps included", async () => {
    const { traits } = await read(fixture("dense"));
    expect(Object.fromEntries(traits.map(({ name, values }) => [name, values.join()]))).toMatchObject({
      age: "33,36,,42,45,48,51,54",
      smoker: "False,True,False,True,,True,False,True",
      site: "Oslo,Oslo,Zürich,Oslo,Oslo,Zürich,Oslo,Oslo",
    });
    expect(traits.map(({ name }) => name)).not.toContain("pct_counts_mt");
  });

  test("of bulk samples is read as it is", async () => {
    const { samples, labels, values, cellTypes } = await read(fixture("bulk"));
    expect([samples[1], labels[1], values[2 * 8 + 1], cellTypes]).toEqual(["S1", "normal", 2, undefined]);
  });

  test("without counts is refused, and another layer can be named", async () => {
    await expect(read(fixture("only-logs"))).rejects.toThrow(/no matrix holds raw counts/);
    await expect(read(fixture("only-logs"), { layer: "X" })).rejects.toThrow(/"X" holds no raw counts/);
    expect(sumsOf(await read(fixture("layer"), { layer: "ambiguous" }))).not.toEqual(
      sumsOf(await read(fixture("layer"))),
    );
  });

  test("is refused wherever it is cut off", async () => {
    const whole = readFileSync(fixture("csc-gzip").path);
    for (const share of [0.001, 0.3, 0.7, 0.999]) {
      await expect(read(file(whole.subarray(0, share * whole.length)))).rejects.toThrow(/cut off/);
    }
  });
});

describe("cells", () => {
  const written = (change = (obs) => obs, settings = {}) => {
    const { obs, counts } = cellsOf({ genes: 4, ...settings });
    const table = file("", "cells.h5ad");
    writeH5ad(table.path, change(obs), counts);
    return table;
  };

  test("without a column of donors are asked about", async () => {
    const table = written(({ donor, ...obs }) => ({ ...obs, origin: donor }));
    await expect(read(table)).rejects.toThrow(/single cells.*--patient.*"origin" \(8 values\)/);
    expect((await read(table, { patient: "origin" })).samples).toHaveLength(8);
  });

  test("with two columns of types are asked about", async () => {
    const table = written(({ cell_type, ...obs }) => ({ ...obs, cell_type_1: cell_type, cell_type_2: obs.donor }));
    await expect(read(table)).rejects.toThrow(/--cell-type/);
    expect((await read(table, { cellType: "cell_type_1" })).cellTypes).toHaveLength(2);
    expect((await read(table, { cellType: "none" })).cellTypes).toBeUndefined();
  });

  test("of one donor in two classes are two samples of one patient", async () => {
    const table = written((obs) => ({ ...obs, condition: obs.donor.map((_, cell) => (cell % 2 ? "stim" : "ctrl")) }), {
      cells: 24,
    });
    const { samples, patients } = await read(table);
    expect([samples.slice(0, 3), patients.slice(0, 3)]).toEqual([
      ["D0 ctrl", "D0 stim", "D1 ctrl"],
      ["D0", "D0", "D1"],
    ]);
  });

  const halves = (obs, first, second) => obs.donor.map((_, cell) => (cell % 2 ? first : second));
  const ofCases = (obs, other) => obs.donor.map((id, cell) => (obs.condition[cell] === "lupus" ? id : other));

  test.each([
    ["patients without the healthy", (obs) => ({ patient: ofCases(obs, "") })],
    ["patients beside a word for the healthy", (obs) => ({ patient: ofCases(obs, "Control") })],
    ["unknown subjects", (obs) => ({ subject: obs.donor.map(() => "unknown") })],
    [
      "kinds of case",
      (obs) => ({ case: ofCases(obs, "moderate").map((id) => id.replace(/D[02]/, "mild").replace(/D./, "severe")) }),
    ],
    ["finer types", (obs) => ({ subtype: obs.cell_type.map((type, cell) => `${type}.${cell % 2}`) })],
  ])("are summed as before beside a column of %s", async (_, more) => {
    expect(sumsOf(await read(written((obs) => ({ ...more(obs), ...obs }))))).toEqual(sumsOf(await read(written())));
  });

  test("of a donor's tumour and normal tissue are kept apart under any name", async () => {
    const table = written(({ condition, ...obs }) => ({ ...obs, origin: halves(obs, "tumor", "normal") }), {
      cells: 24,
    });
    expect((await read(table)).labels.slice(0, 2)).toEqual(["normal", "tumor"]);
  });

  test("of a donor's visits are summed with a note", async () => {
    const { notes } = await read(written((obs) => ({ ...obs, timepoint: halves(obs, "d1", "d7") })));
    expect(notes.join()).toMatch(/pools cells that differ in "timepoint"/);
  });

  test("of two tissues need a choice to meet a sheet of donors", async () => {
    const table = written(({ condition, ...obs }) => ({ ...obs, tissue: halves(obs, "blood", "lung") }), { cells: 24 });
    const samples = `donor,group\n${Array.from({ length: 8 }, (_, at) => `D${at},${at % 2 ? "ra" : "oa"}\n`).join("")}`;
    await expect(read(table, { samples })).rejects.toThrow(/differ in "tissue".*--where/);
    expect((await read(table, { samples, where: { tissue: "lung" } })).samples).toHaveLength(8);
  });

  test("are not seen in a bulk study's barcodes", async () => {
    const pairs = (obs) => ({
      patient: obs.donor,
      barcode: obs.donor.map((id, row) => `TCGA-${id}-${row}`),
      condition: obs.condition,
    });
    expect((await read(written(pairs, { cells: 1 }))).samples).toHaveLength(16);
  });

  test("take their donors and classes from a sheet of their samples", async () => {
    const table = written(({ donor, cell_type }) => ({ cell_type, "orig.ident": donor }));
    const rows = Array.from({ length: 8 }, (_, at) => `D${at},P${at >> 1},${at % 2 ? "tumor" : "normal"}\n`);
    const { labels, patients } = await read(table, { samples: `sample,patient,group\n${rows.reverse().join("")}` });
    expect([labels[2], patients[2]]).toEqual(["normal", "P1"]);
  });

  test("are chosen by --where before they are summed", async () => {
    const all = sumsOf(await read(written()));
    const chosen = await read(written(), { where: { cell_type: "type 1" } });
    expect(sumsOf(chosen)).toEqual(all.filter((row) => row.startsWith("type 1")));
  });

  test("that are no donor's are left out", async () => {
    const table = written((obs) => ({ ...obs, donor: obs.donor.map((id) => (id === "D7" ? "doublet" : id)) }));
    expect((await read(table)).samples).toHaveLength(7);
  });

  test("in a matrix far larger than its file are refused unread", async () => {
    const table = file("", "huge.h5ad");
    withH5ad(table.path, { donor: ["a"] }, 1, (root) => {
      const settings = { shape: [1, 1], maxshape: [null, null], chunks: [1, 1] };
      root.create_dataset({ name: "X", data: new Float32Array(1), ...settings }).resize([1e6, 1e6]);
    });
    await expect(read(table)).rejects.toThrow(/200 times its size/);
  });

  test("in another file are not followed there", async () => {
    const table = file("", "linked.h5ad");
    withH5ad(table.path, cellsOf().obs, 6, (root) => root.create_external_link(fixture("dense").path, "/X", "X"));
    await expect(read(table)).rejects.toThrow(/no matrix "X"/);
  });
});
