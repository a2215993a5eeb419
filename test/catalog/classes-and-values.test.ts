import { describe, expect, test } from "vitest";
import { catalogSchema } from "../../catalog/entry.ts";
import { classFileBeside, datasetName, isTableFile } from "../../catalog/file-names.ts";
import { isControlClass } from "../../catalog/labeller/controls.ts";
import { deriveClasses, derivePairings } from "../../catalog/pairings.ts";
import { selectValues } from "../../catalog/select-values.ts";

const labelled = (labels) => ({ labels: [...labels], samples: [...labels].map((_, sample) => `s${sample}`) });
const pairs = (...names) =>
  derivePairings(names.map((name) => ({ name }))).map(([one, two]) => `${one.name}|${two.name}`);

describe("classes", () => {
  test("a control is class 2, and other classes are in code-point order", () => {
    expect(pairs("Normal", "b", "Z")).toEqual(["Z|b", "Z|Normal", "b|Normal"]);
    expect(pairs("😀", "Ａ")).toEqual(["Ａ|😀"]);
    expect(pairs("normal", "control")).toEqual(["control|normal"]);
  });

  test("a control is known by its words", () => {
    const controls = ["healthy donor", "Liver Non-Tumor Tissue", "adjacent_normal", "CTRL2"];
    expect([...controls, "abnormal", "normal-like", "non-healthy", "tumor"].filter(isControlClass)).toEqual(controls);
  });

  test("small classes and unknown labels are left out, with notes", () => {
    const { classes, notes } = deriveClasses(labelled("bBb aaacc"), {});
    expect(classes).toEqual([
      { name: "a", samples: [4, 5, 6] },
      { name: "b", samples: [0, 1, 2] },
    ]);
    expect(notes.join()).toMatch(/want of a class: "s3".*needs 3 samples: "c" \(2\)/);
  });

  test("labels are merged, then samples excluded and classes chosen", () => {
    const entry = { merge: { ill: ["A", "b"] }, classes: ["ILL", "n"], exclude: ["s0"], setAside: ["s4", "s9"] };
    expect(deriveClasses(labelled("aabbnnnnxxx"), entry)).toMatchObject({
      classes: [
        { name: "ill", samples: [1, 2, 3] },
        { name: "n", samples: [4, 5, 6, 7] },
      ],
      setAside: [4],
    });
  });

  test.each([
    ["aaaa", {}, /single class, "a" \(4\)/],
    ["aaabb", {}, /Two classes of 3/],
    ["aaabbb", { setAside: ["s0"] }, /besides those set aside/],
    ["aaabbb", { classes: ["a", "c"] }, /no class "c". The classes are "a" \(3\), "b" \(3\)/],
    ["aaabbb", { exclude: ["s9"] }, /no sample "s9" to exclude/],
    ["aaabbb", { merge: { x: ["a"], y: ["a"] } }, /merged into both/],
    [Array.from({ length: 153 }, (_, sample) => `c${sample % 51}`), {}, /51 classes, and the limit is 50/],
  ])("refusal %#", (labels, entry, message) => {
    expect(() => deriveClasses(labelled(labels), entry)).toThrow(message);
  });
});

describe("values", () => {
  const gap = Number.NaN;
  function prepare(genes, options = {}) {
    const values = Float64Array.from(genes.flat());
    const result = selectValues(
      { samples: 3, values },
      { samples: [0, 1, 2], sampleIds: ["A", "B", "C"], genes: genes.length, ...options },
    );
    return { ...result, values: [...result.values] };
  }

  test("a gene with a gap is left out in place", () => {
    expect(
      prepare([
        [1, gap, 3],
        [4, 5, 6],
      ]),
    ).toMatchObject({ missingGenes: 1, values: [0, 0, 0, 4, 5, 6] });
  });

  test("a sample without values is named, and other gaps can be imputed", () => {
    const genes = [
      [1, gap, 4],
      [2, gap, 6],
      [gap, gap, gap],
    ];
    expect(() => prepare(genes)).toThrow(/no values at all for "B". Use --exclude/);
    genes[1] = [2, 4, 6];
    expect(prepare(genes, { impute: "median" })).toMatchObject({
      missingGenes: 1,
      values: [1, 2.5, 4, 2, 4, 6, 0, 0, 0],
    });
  });

  test("log2 and log-CPM", () => {
    expect(prepare([[0, 1, 7]], { transform: "log2" }).values).toEqual([0, 1, 3]);
    const { values } = prepare(
      [
        [3, 14, 0],
        [999_997, 1_999_986, 5],
      ],
      { transform: "log-cpm" },
    );
    expect(values.slice(0, 3)).toEqual([2, 3, 0]);
    expect(() => prepare([[1, -2, 3]], { transform: "log2" })).toThrow(/"B" has -2/);
    expect(() => prepare([[1, 0, 3]], { transform: "log-cpm" })).toThrow(/none in "B"/);
  });
});

test("file names", () => {
  expect(["a/GSE1.v2.CSV.gz", "x.feather", "plain"].map(datasetName)).toEqual(["GSE1.v2", "x", "plain"]);
  expect(["a.tsv.gz", "README.txt", "~$a.xlsx", "._a.csv", "a.cls", "a.md"].filter(isTableFile)).toEqual(["a.tsv.gz"]);
  expect(classFileBeside("d/a.gct.gz")).toContain("d/a.cls");
  expect(classFileBeside("d/a.csv")).toEqual([]);
});

test("a catalog takes numbers for classes, and no unknown key", () => {
  expect(catalogSchema.parse({ datasets: [{ source: "a.csv", classes: [1, 2] }] }).datasets[0].classes).toEqual([
    "1",
    "2",
  ]);
  expect(catalogSchema.safeParse({ datasets: [{ source: "a.csv", lable: "x" }] }).success).toBe(false);
});
