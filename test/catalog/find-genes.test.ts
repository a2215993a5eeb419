import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { humanGenes } from "../../catalog/genes/human-genes.ts";
import { lines, read, refusal } from "./reading.ts";

const SAMPLES = 12;
const ids = Array.from({ length: SAMPLES }, (_, sample) => `S${sample + 1}`);
const classes = ids.map((_, sample) => (sample % 2 ? "tumor" : "normal"));
const symbols = humanGenes().map(({ symbol }) => symbol);

let state = 1;
function uniform() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}
const draw = (value) => ids.map(value);
const intensities = (level = 4 + 7 * uniform()) => draw(() => (level + 2 * uniform() - 1).toFixed(4));
const counts = (level = 2 ** (12 * uniform())) => draw(() => Math.floor(level * 2 * uniform()));
const CLINICAL = {
  years: () => draw(() => 30 + Math.floor(50 * uniform())),
  flag: () => draw((_, sample) => Number(sample % 3 === 0)),
  fraction: () => draw(() => uniform().toFixed(2)),
  "with marks": () =>
    draw((_, sample) => (sample === 9 ? "[Not Available]" : String(Math.round(1000 * uniform()) / 10))),
  "like an intensity": () => intensities(8),
  "like a count": () => counts(100),
};

/** `columns` are pairs of a name and its values. */
function table(columns, layout = "columns") {
  const rows = [["sample", ...ids], ["type", ...classes], ...columns.map(([name, values]) => [name, ...values])];
  return lines(layout === "rows" ? rows : rows[0].map((_, at) => rows.map((row) => row[at])), "\t");
}
const genes = (names, values = intensities) => names.map((name) => [name, values()]);
const numbered = (count, name = (gene) => `${1000 + gene}_at`) =>
  Array.from({ length: count }, (_, gene) => name(gene));
const LAYOUTS = ["columns", "rows"];

const CASES = {
  upper: (name) => name.toUpperCase(),
  lower: (name) => name.toLowerCase(),
  title: (name) => name[0].toUpperCase() + name.slice(1).toLowerCase(),
};

test.each(LAYOUTS.flatMap((layout) => Object.keys(CASES).map((spelling) => [spelling, layout])))(
  "no human gene is lost in %s case, in %s",
  async (spelling, layout) => {
    const names = symbols.map(CASES[spelling]).sort();
    const values = counts(50);
    const dataset = await read(
      table(
        names.map((name) => [name, values]),
        layout,
      ),
    );
    expect(dataset.genes).toEqual(names);
    expect(dataset.samples).toEqual(ids);
  },
  30_000,
);

test.each(LAYOUTS)("a gene that is named like a column stays, at an edge too, in %s", async (layout) => {
  for (const size of [10, 150]) {
    const human = ["IDS", ...symbols.slice(0, size), "MAX", "SET"];
    expect((await read(table(genes(human, counts), layout))).genes).toEqual(human);
    const others = numbered(size, (gene) => `CG${3000 + gene}`).toSpliced(5, 0, "run", "Rep", "sex", "pair", "Ids");
    expect((await read(table(genes(others, counts), layout))).genes).toEqual(others);
  }
});

test("clinical columns of unseen names are left out or asked about", async () => {
  const word = fc.stringMatching(/^[a-z]{5,9}$/);
  const name = fc.oneof(
    word,
    word.map(CASES.title),
    word.map(CASES.upper),
    fc.tuple(word, fc.constantFrom("_", ".", " "), word).map((parts) => parts.join("")),
    fc.tuple(word, fc.integer({ min: 1, max: 199 })).map((parts) => parts.join("")),
  );
  const clinical = fc.uniqueArray(fc.tuple(name, fc.constantFrom(...Object.keys(CLINICAL))), {
    maxLength: 4,
    selector: ([one]) => one,
  });
  const naming = fc.constantFrom(
    (gene) => symbols[37 * gene],
    (gene) => CASES.title(symbols[37 * gene]),
    (gene) => `ENSG${String(100_000 + gene).padStart(11, "0")}`,
    (gene) => `${200_000 + gene}_s_at`,
  );
  const setting = fc.record({
    before: clinical,
    after: clinical,
    naming,
    size: fc.constantFrom(12, 40, 300),
    isSorted: fc.boolean(),
    values: fc.constantFrom(intensities, counts),
    layout: fc.constantFrom(...LAYOUTS),
  });
  const property = fc.asyncProperty(setting, async ({ before, after, naming, size, isSorted, values, layout }) => {
    const names = isSorted ? numbered(size, naming).sort() : numbered(size, naming);
    const [first, last] = [before, after].map((all) => all.map(([one, kind]) => [one, CLINICAL[kind]()]));
    const outcome = await read(table([...first, ...genes(names, () => values()), ...last], layout)).catch(
      (error) => error,
    );
    if (outcome instanceof Error) expect(outcome.message).toMatch(/--not-genes/);
    else expect(outcome.genes).toEqual(names);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 150) });
}, 60_000);

describe("a signature's table", () => {
  const signature = genes(["TP53", "KRAS", "MKI67", "ESR1", "ALB"]);
  const followUp = [
    ["futime", CLINICAL.years()],
    ["fustat", CLINICAL.flag()],
  ];

  test("keeps its follow-up as traits, as it is written", async () => {
    const marked = CLINICAL["with marks"]();
    const dataset = await read(table([...followUp, ...signature, ["riskScore", marked]]));
    expect(dataset.genes).toEqual(signature.map(([name]) => name));
    expect([...dataset.values]).toEqual(signature.flatMap(([, values]) => values.map(Number)));
    expect(dataset.traits.at(-1)).toEqual({ name: "riskScore", values: marked.with(9, "") });
    expect(dataset.reading.filter(({ role }) => role === "left out").flatMap(({ names }) => names)).toEqual([
      "futime",
      "fustat",
      "riskScore",
    ]);
  });

  test("asks about a column that is like its genes but for the name", async () => {
    const content = table([...signature, ["stiffness", signature[0][1].toReversed()]]);
    expect(await refusal(content)).toMatch(/whether "stiffness" is a gene.*--as-genes or --not-genes/);
    expect((await read(content, { asGenes: ["Stiffness"] })).genes).toHaveLength(6);
    expect((await read(content, { notGenes: ["stiffness", "ALB"] })).genes).toHaveLength(4);
    expect(await refusal(content, { notGenes: ["stifness"] })).toMatch(/named "stifness" \(--not-genes\)/);
  });

  test("keeps age as a variable where it is fitted as it is, but not the follow-up", async () => {
    const content = table([["age", CLINICAL.years()], ...followUp, ...signature]);
    expect((await read(content)).genes).not.toContain("age");
    expect((await read(content, { variables: true })).genes).toEqual(["age", ...signature.map(([name]) => name)]);
  });
});

test("older symbols and miRNAs stay genes at an edge, whatever their level", async () => {
  for (const name of ["ARNTL", "C14orf184", "hsa-miR-891b"]) {
    const columns = [[name, intensities(300)], ...genes(symbols.slice(0, 12))];
    expect((await read(table(columns))).genes).toHaveLength(13);
  }
});

test("rows of words and numbers below the genes describe the samples", async () => {
  const below = [
    ["stage", draw((_, sample) => "I".repeat(1 + (sample % 3)))],
    ["weight", CLINICAL.years()],
  ];
  const dataset = await read(table([...genes(numbered(120)), ...below], "rows"));
  expect(dataset.genes).toEqual(numbered(120));
  expect(dataset.traits.map(({ name }) => name)).toEqual(["stage", "weight"]);
});

test("a clinical table keeps all of its variables", async () => {
  const names = ["age", "sex", "ALB", "bilirubin", "CRP", "bmi", "smoker", "creatinine"];
  const kinds = Object.values(CLINICAL).slice(0, 3);
  expect((await read(table(names.map((name, at) => [name, kinds[at % 3]()])))).genes).toEqual(names);
});

test("serum albumin among clinical columns is not the gene", async () => {
  const names = symbols.slice(0, 200).filter((symbol) => symbol !== "ALB");
  const block = [
    ["age", CLINICAL.years()],
    ["ALB", CLINICAL.years()],
    ["ecog", CLINICAL.flag()],
  ];
  expect((await read(table([...block, ...genes(names)]))).genes).toEqual(names);
});

describe.each(LAYOUTS)("a clinical column with a gene's name and values, in %s", (layout) => {
  const unsorted = symbols.slice(300, 500).toReversed();
  const sorted = unsorted.toSorted();
  const probes = numbered(200).map((_, gene, all) => all[(gene * 77) % 200]);
  const readWith = (names, ...after) => read(table([...genes(names), ...after], layout));

  test.each([
    ["out of order", sorted, "AFP"],
    ["among probes", probes, "AFP"],
    ["named twice", unsorted.with(90, "AFP"), "AFP"],
  ])("is named if %s, and left out if its values differ too", async (_, names, name) => {
    const kept = await readWith(names, [name, intensities(8)]);
    expect(kept.genes).toEqual([...names, name]);
    expect(kept.notes).toEqual([expect.stringMatching(/^Taken as genes, though .*"AFP"/)]);
    expect((await readWith(names, [name, CLINICAL.flag()])).genes).toEqual(names);
    expect((await readWith(names, ["age", CLINICAL.years()], [name, intensities(8)])).genes).toEqual(names);
  });

  test("under an alias is left out where its place speaks against it, and else named", async () => {
    for (const names of [sorted, probes]) expect((await readWith(names, ["CEA", intensities(8)])).genes).toEqual(names);
    for (const names of [unsorted, unsorted.slice(0, 20)])
      expect((await readWith(names, ["CEA", intensities(8)])).notes.join()).toMatch(/older name.*"CEA"/);
  });

  test("is not saved by a name with digits, while spike-ins stay unremarked", async () => {
    for (const names of [sorted, probes, unsorted, unsorted.slice(0, 20)])
      expect((await readWith(names, ["5yr_surv", CLINICAL.flag()])).genes).toEqual(names);
    expect((await readWith(unsorted, ["AJCC2010", CLINICAL.flag()])).notes.join()).toMatch(/"AJCC2010"/);
    expect((await readWith(sorted, ["ERCC-00002", intensities(8)])).notes).toEqual([]);
  });

  test("is named if it is a mutation's flag beside a signature", async () => {
    expect((await readWith(unsorted.slice(0, 8), ["KRAS", CLINICAL.flag()])).notes.join()).toMatch(
      /few different values: "KRAS"/,
    );
  });

  test("is named if it is follow-up amid the genes", async () => {
    expect((await readWith(unsorted.with(90, "futime"))).notes.join()).toMatch(/"futime"/);
  });
});

describe("genes that are named with plain words", () => {
  const last = "slit snail spalt string tailless timeless torso twist vasa white wingless yellow".split(" ");
  const first = "abd-A Abl achi Act5C aos arm ase bcd brk cact".split(" ");
  const fly = [...first, ...numbered(150, (gene) => `CG${3000 + gene}`), ...last];

  test("stay in a sorted table, while a clinical column beside them goes", async () => {
    expect((await read(table(genes(fly)))).genes).toEqual(fly);
    expect((await read(table(genes(["wingspan", ...fly, "lifespan"])))).genes).toEqual(fly);
  });

  test("are named at the edge of a table in no order", async () => {
    const word = () => last[Math.floor(last.length * uniform())];
    const words = numbered(200, () => word() + word() + word());
    expect((await read(table(genes([...words, "lifespan"])))).notes.join()).toMatch(/plain words.*"lifespan"/);
  });
});

test("genes in small letters stay after the capitals, as in TCGA's tables", async () => {
  const names = [...symbols.slice(0, 200).map(CASES.upper).sort(), "ZZZ3", "psiTPTE22", "tAKR"];
  expect((await read(table(genes(names)))).genes).toEqual(names);
});

test("a gene is not taken for the sheet's column of that name", async () => {
  const names = ["TP53", "MET", "KRAS"];
  const samples = lines([["sample", "met"], ...ids.map((id, sample) => [id, sample < 6 ? "M0" : "M1"])]);
  for (const layout of LAYOUTS)
    expect((await read(table(genes(names), layout), { samples, label: "met" })).genes).toEqual(names);
});

describe("a column that restates the class", () => {
  const code = classes.map((name) => Number(name === "tumor"));

  test("is left out wherever it stands", async () => {
    const dataset = await read(table(genes(numbered(150)).toSpliced(70, 0, ["malignant", code])));
    expect(dataset.genes).toEqual(numbered(150));
    expect(dataset.notes).toEqual(['Left out for restating the class: "malignant".']);
  });

  test("under a gene's name is asked about, or named where other genes have such values", async () => {
    expect(await refusal(table(genes(numbered(150)).with(70, ["1070_at", code])))).toMatch(
      /"1070_at".*one value for each class/,
    );
    const low = genes(numbered(150), () => counts(1)).with(70, ["1070_at", code]);
    expect((await read(table(low))).notes.join()).toMatch(/one value in each class: "1070_at"/);
  });
});

test.each([
  ["HTSeq 0.5", [], ["no_feature", "ambiguous", "too_low_aQual", "not_aligned", "alignment_not_unique"]],
  ["HTSeq through R", [], ["X__no_feature", "X__ambiguous", "X__too_low_aQual"]],
  ["STAR", ["N_unmapped", "N_multimapping", "N_noFeature", "N_ambiguous"], []],
  ["a spreadsheet", [], ["Total"]],
])("the counters of %s are no genes", async (_, before, after) => {
  for (const layout of LAYOUTS) {
    const names = symbols.slice(0, 20);
    const dataset = await read(table(genes([...before, ...names, ...after], counts), layout));
    expect(dataset).toMatchObject({ genes: names, traits: [] });
  }
});
