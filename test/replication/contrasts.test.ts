import { expect, test } from "vitest";
import { alignClasses, formContrasts, studyOf } from "../../catalog/contrasts.ts";
import { derivePairings } from "../../catalog/pairings.ts";
import { CUMIDA_DATASETS } from "../../catalog/sources/cumida-datasets.ts";

const arraysOf = (dataset, classes, more = {}) =>
  derivePairings(classes.map((name) => ({ name }))).map((pair) => ({
    name: `${dataset}.${pair[0].name}_vs_${pair[1].name}`,
    dataset,
    classes: pair,
    ...more,
  }));
const named = (...classLists) =>
  classLists.flatMap((classes, index) => arraysOf(`d${index}`, classes, { contrast: "q" }));
const shape = (arrays) => formContrasts(arrays).map(({ title, arrays }) => [title, ...arrays.map(({ name }) => name)]);
const aligned = (...classLists) => alignClasses(formContrasts(named(...classLists))[0].arrays);

test("a tissue's arrays against a control form a contrast unasked, if two studies have them", () => {
  const arrays = [
    ...arraysOf("a", ["HCC", "cirrhosis", "normal"], { tissue: "Liver" }),
    ...arraysOf("b", ["tumoral", "Non-tumor"], { tissue: "Liver" }),
    ...arraysOf("g", ["hcc", "normal"], { tissue: "liver" }),
    ...arraysOf("h", ["carcinoma", "normal"], { tissue: "Liver" }),
    ...arraysOf("c", ["grade 1", "grade 3"], { tissue: "Liver" }),
    ...arraysOf("d", ["TB", "healthy"], { tissue: "Blood" }),
    ...arraysOf("e", ["tumour", "normal"]),
    ...arraysOf("f", ["tumour", "normal"]),
  ];
  expect(shape(arrays)).toEqual([
    ["Liver", "b.tumoral_vs_Non-tumor", "h.carcinoma_vs_normal"],
    ["Liver, HCC", "a.HCC_vs_normal", "g.hcc_vs_normal"],
  ]);
  expect(shape(arrays.toReversed())).toEqual(shape(arrays));
});

test("unrelated diseases of one tissue are not pooled unasked, but a disease and its kinds are", () => {
  const inBlood = (...diseases) =>
    diseases.flatMap((disease, index) => arraysOf(`d${index}`, [disease, "healthy"], { tissue: "Blood" }));
  const datasets = (arrays) =>
    formContrasts(arrays).map(({ title, arrays }) => [title, ...arrays.map((a) => a.dataset)]);
  expect(datasets(inBlood("TB", "lupus erythematosus"))).toEqual([]);
  expect(datasets(inBlood("pulmonary tuberculosis", "SLE", "TB", "systemic lupus erythematosus", "case"))).toEqual([
    ["Blood, SLE", "d1", "d3"],
    ["Blood, TB", "d0", "d2"],
  ]);
  expect(datasets(inBlood("pulmonary tuberculosis", "TB", "case"))).toEqual([["Blood", "d0", "d1", "d2"]]);
  expect(datasets(inBlood("tumour", "adenocarcinoma", "HCC"))).toEqual([["Blood", "d0", "d1", "d2"]]);
  expect(datasets(named(["TB", "healthy"], ["SLE", "healthy"]))).toEqual([["q", "d0", "d1"]]);
});

test("two diseases of one study are never pooled: each is a contrast, and a name that fits neither is asked about", () => {
  const both = ["active", "latent", "healthy"];
  expect(shape(named(both, both, ["Active", "control"]))).toEqual([
    ["q, active", "d0.active_vs_healthy", "d1.active_vs_healthy", "d2.Active_vs_control"],
    ["q, latent", "d0.latent_vs_healthy", "d1.latent_vs_healthy"],
  ]);
  const contrasts = formContrasts(named(both, both, ["TB", "control"]));
  expect(contrasts.map(({ title, arrays }) => [title, "question" in alignClasses(arrays)])).toEqual([
    ["q", true],
    ["q, active", false],
    ["q, latent", false],
  ]);
});

test("nor are they pooled where the study comes as two tables", () => {
  const tables = (more) => [
    ...arraysOf("GSE1_a", ["active", "healthy"], more),
    ...arraysOf("GSE1_b", ["latent", "healthy"], more),
    ...arraysOf("GSE2", ["active", "healthy"], more),
    ...arraysOf("GSE3", ["TB", "healthy"], more),
  ];
  expect(shape(tables({ tissue: "Blood" }))).toEqual([
    ["Blood, active", "GSE1_a.active_vs_healthy", "GSE2.active_vs_healthy"],
  ]);
  const asked = formContrasts(tables({ contrast: "q" })).map(({ arrays }) => "question" in alignClasses(arrays));
  expect(asked).toEqual([true, false]);
});

test("each class against the rest is a contrast, if the studies have the same classes", () => {
  const of = (dataset, classes) =>
    classes.map((name) => ({
      name: `${dataset}.${name}`,
      dataset,
      contrast: "q",
      classes: [{ name }, { name: "rest" }],
    }));
  const classes = ["A", "B", "normal"];
  const arrays = [...of("d0", classes), ...of("d1", classes)];
  const expected = classes.map((name) => [`q, ${name} vs rest`, `d0.${name}`, `d1.${name}`]);
  expect(shape(arrays)).toEqual(expected);
  for (const [place, contrast] of formContrasts(arrays).entries())
    expect(alignClasses(contrast.arrays)).toMatchObject({
      classes: [classes[place], "rest"],
      isFlipped: [false, false],
    });

  const withPairs = shape([...arrays, ...named(classes, classes)]).map(([title]) => title);
  expect(withPairs).toEqual(["q, A", "q, A vs rest", "q, B", "q, B vs rest", "q, normal vs rest"]);
  const [unlike] = formContrasts([...of("d0", classes), ...of("d1", ["A", "B", "C"])]);
  expect(alignClasses(unlike.arrays)).toHaveProperty("question");
});

test("an entry that names its contrast leaves its tissue's", () => {
  const of = (dataset, contrast?) => arraysOf(dataset, ["x", "normal"], { tissue: "Lung", contrast });
  expect(shape([...of("a", "lung"), ...of("b", "lung"), ...of("c"), ...of("d")])).toEqual([
    ["Lung, other studies", "c.x_vs_normal", "d.x_vs_normal"],
    ["lung", "a.x_vs_normal", "b.x_vs_normal"],
  ]);
});

test("the platforms of one series are one study, also in local files", () => {
  const both = CUMIDA_DATASETS.filter(({ accession }) => accession === "GSE14520");
  const arrays = both.flatMap(({ name }) => arraysOf(name, ["HCC", "normal"], { tissue: "Liver", study: name }));
  expect(arrays.map(studyOf)).toEqual(["GSE14520", "GSE14520"]);
  expect(formContrasts(arrays)).toEqual([]);
});

test("classes align by which is the control, or by name in any letter case", () => {
  expect(aligned(["HCC", "normal"], ["Healthy", "tumour"])).toEqual({
    classes: ["disease", "control"],
    isFlipped: [false, false],
  });
  expect(aligned(["basal", "luminal"], ["basal", "Luminal"])).toEqual({
    classes: ["basal", "luminal"],
    isFlipped: [false, true],
  });
  expect(shape(named(["basal", "luminal"], ["basal", "her2", "luminal"]))).toEqual([
    ["q", "d0.basal_vs_luminal", "d1.basal_vs_luminal"],
  ]);
});

test.each([
  [
    ["tumour", "normal"],
    ["tumour", "benign"],
  ],
  [
    ["0", "1"],
    ["no", "yes"],
  ],
  [
    ["a", "b", "c"],
    ["a", "b", "c"],
  ],
])("%j and %j are asked about", (first, second) => {
  expect(aligned(first, second).question).toContain(
    `d1 has ${second
      .toSorted()
      .map((name) => `"${name}"`)
      .join(", ")}`,
  );
});

test("a control that one study declares is the contrast's, whatever the names suggest", () => {
  const declaring = { name: "d", dataset: "d", classes: [{ name: "B" }, { name: "A", isControl: true }] };
  expect(alignClasses([...arraysOf("e", ["a", "b"]), declaring])).toMatchObject({ classes: ["a", "b"], control: "a" });
  expect(alignClasses([declaring, { ...declaring, dataset: "e" }])).toMatchObject({ control: "A" });
  expect(aligned(["TB", "healthy"], ["TB", "healthy"]).control).toBeUndefined();
});
