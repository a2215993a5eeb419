import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { predictByVote } from "../../discriminant/holdout/predict.ts";
import { alignCohort } from "../../methods/cohort/align-cohort.ts";
import { countCohortErrors, labelOfScore } from "../../methods/cohort/count-cohort-errors.ts";
import { matchGenes } from "../../methods/preparation/match-genes.ts";
import { geneValues, selectGenes, selectSamples } from "../../numerics/matrix.ts";
import { exampleTable, tableOfRows } from "../consensus/tables.ts";

const matches = (training, cohort) => matchGenes(training, cohort).map(({ by, columns }) => `${by} ${columns}`.trim());
const named = (matrix, genes = Array.from({ length: matrix.genes }, (_, gene) => `g${gene}`)) => ({
  names: { genes },
  matrix,
  labels: matrix.labels ?? Array(matrix.samples).fill(0),
});
const mapped = (matrix, change) => ({ ...matrix, values: matrix.values.map(change) });
const problems = (training, cohort, rescale = false) =>
  alignCohort(named(training), named(cohort), { rescale }).genes.map(({ problem }) => problem);

describe("matching genes", () => {
  test("ids match in any order, whatever their case and padding", () => {
    const ids = ["a", "b", "c", "d", "e"];
    const property = fc.property(fc.shuffledSubarray(ids), (present) => {
      const found = matches({ genes: ids }, { genes: present.map((id) => ` ${id.toUpperCase()}`) });
      expect(found).toEqual(ids.map((id) => (present.includes(id) ? `id ${present.indexOf(id)}` : "missing")));
    });
    fc.assert(property, { seed: 1 });
  });

  test("ids that differ only in case are not mixed up", () => {
    expect(matches({ genes: ["T", "t"] }, { genes: ["t", "T"] })).toEqual(["id 1", "id 0"]);
    expect(matches({ genes: ["T"] }, { genes: ["t", "T"] })).toEqual(["id 1"]);
  });

  test("repeated ids match by their order, and are ambiguous once that is lost", () => {
    const training = { genes: ["x", "a", "x", "b"] };
    expect(matches(training, { genes: ["new", "x", "a", "x"] })).toEqual(["id 1", "id 2", "id 3", "missing"]);
    expect(matches(training, { genes: ["b", "x", "x", "a"] })).toEqual(["ambiguous", "id 3", "ambiguous", "id 0"]);
    expect(matches(training, { genes: ["x", "a", "b"] })).toEqual(["ambiguous", "id 1", "ambiguous", "id 2"]);
  });

  test("symbols match symbols or ids, with all their probes; an empty symbol matches nothing", () => {
    const training = { genes: ["1_at", "2_at", "3_at", "4_at"], symbols: ["TP53", "", "A /// B", "KRAS"] };
    const other = { genes: ["p", "q", "r", "s", "t"], symbols: ["", "Tp53", "B /// A", "TP53", "KRAS /// X"] };
    expect(matches(training, other)).toEqual(["symbol 1,3", "missing", "symbol 2", "missing"]);
    expect(matches(training, { genes: ["KRAS"] })[3]).toBe("symbol 0");
    expect(matches({ genes: ["TP53"] }, other)).toEqual(["symbol 1,3"]);
  });

  test("ids that only coincide, as row numbers do, give way to the symbols", () => {
    const genes = ["1", "2", "3"];
    const training = { genes, symbols: ["A", "B", "C"] };
    expect(matches(training, { genes, symbols: ["C", "A", "D"] })).toEqual(["symbol 1", "missing", "symbol 0"]);
    expect(matches(training, { genes, symbols: ["A", "B", "RENAMED"] })).toEqual(["id 0", "id 1", "id 2"]);
  });

  test("several probes give their mean", () => {
    const training = named(tableOfRows([[1], [9]], [0, 1]), ["TP53"]);
    const { matrix } = alignCohort(training, named(tableOfRows([[2, 6]], [0]), ["TP53", "TP53"]), {});
    expect([...matrix.values]).toEqual([4]);
  });
});

describe("scales", () => {
  const halves = (table) =>
    [0, 1]
      .map((side) => [...table.labels.keys()].filter((sample) => sample % 2 === side))
      .map((half) => selectSamples(table, half));
  const [alon, newAlon] = halves(selectGenesOf("alon.csv.gz", 300));
  const iris = exampleTable("iris.csv");

  function selectGenesOf(file, count) {
    const table = exampleTable(file);
    return { ...table, ...selectGenes(table, [...Array(count).keys()]) };
  }

  test("new samples of the same study pass, together and nearly all alone", () => {
    expect(new Set(problems(alon, newAlon))).toEqual(new Set([undefined]));
    const alone = [...Array(newAlon.samples).keys()].map((sample) => problems(alon, selectSamples(newAlon, [sample])));
    expect(alone.filter((found) => found.some(Boolean)).length).toBeLessThanOrEqual(2);
  });

  test.each([
    ["logarithms", Math.log2],
    ["three times the values", (value) => 3 * value],
    ["an offset", (value) => value + 5000],
  ])("a cohort of %s gets no usable value", (_, change) => {
    const { genes, matrix } = alignCohort(named(alon), named(mapped(newAlon, change)), {});
    expect(new Set(genes.map(({ problem }) => problem))).toEqual(new Set(["different scale"]));
    expect(matrix.values.every(Number.isNaN)).toBe(true);
  });

  test("logarithms are noticed in a single sample", () => {
    expect(problems(alon, mapped(selectSamples(newAlon, [0]), Math.log2))[0]).toBe("different scale");
  });

  test("one feature in other units is named, and a cohort of one class is no other scale", () => {
    const setosa = selectSamples(iris, [...Array(50).keys()]);
    expect(problems(iris, setosa)).toEqual([undefined, undefined, undefined, undefined]);
    geneValues(setosa, 2).set(geneValues(setosa, 2).map((centimetres) => centimetres * 10));
    expect(problems(iris, setosa)).toEqual([undefined, undefined, "different scale", undefined]);
  });

  test.each([
    [
      "a marker that soars in a few",
      (sample, gene) => (gene === 0 && sample < 3 ? 1e5 : 100 + ((sample * 7 + gene * 31) % 90)),
    ],
    ["symptoms, of which one patient has none", (sample, gene) => Number(sample > 0 && (sample + gene) % 3 === 0)],
  ])("each patient of a clinical table with %s passes alone", (_, value) => {
    const rows = Array.from({ length: 20 }, (_, sample) =>
      Array.from({ length: 12 }, (_, gene) => value(sample, gene)),
    );
    const table = tableOfRows(rows, Array(20).fill(0));
    expect(new Set(rows.flatMap((_, sample) => problems(table, selectSamples(table, [sample]))))).toEqual(
      new Set([undefined]),
    );
  });

  test("logarithms are noticed in a narrow table whose range holds them", () => {
    const counts = mapped(selectGenes(alon, [...Array(12).keys()]), (value, cell) => (cell % 32 === 0 ? 0 : value));
    const logged = mapped(counts, (value) => Math.log2(value + 1));
    expect(new Set(problems(counts, logged))).toEqual(new Set(["different scale"]));
  });

  test("rescaling undoes a change of units, but can't mend a constant gene", () => {
    const cohort = mapped(iris, (value) => 100 * value - 7);
    geneValues(cohort, 3).fill(1);
    const { matrix, genes } = alignCohort(named(iris), named(cohort), { rescale: true });
    expect([...geneValues(matrix, 0)]).toEqual([...geneValues(iris, 0)].map((value) => expect.closeTo(value, 9)));
    expect(genes[3].problem).toBe("constant");
  });
});

test("a set without a score abstains, and the first that has one breaks a tie", () => {
  const none = Number.NaN;
  const voters = [
    [1, none, none],
    [-2, -1, none],
    [-1, 5, none],
  ];
  expect(predictByVote(voters, 3)).toEqual([
    { label: 1, shares: [1 / 3, 2 / 3], voters: 3 },
    { label: 1, shares: [0.5, 0.5], voters: 2 },
    { shares: [], voters: 0 },
  ]);
});

test("a sample on the hyperplane is an error; one without a score or a class is not judged", () => {
  const answers = [1, 0, -1, Number.NaN, 1, -1].map(labelOfScore);
  const counted = countCohortErrors(answers, [0, 0, 1, 1, undefined, 1], 2);
  expect(counted).toMatchObject({ scored: 5, judged: 4, errors: 1, error: { value: 25 }, balancedError: 25 });
});
