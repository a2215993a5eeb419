import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { CLASSIFIERS } from "../../discriminant/consensus/classifiers.ts";
import { diagnoseStep } from "../../steps/diagnose/step.ts";
import { optionsSchema } from "../../steps/options.ts";
import { csvFiles, example, matryoshka, readCsv, scratch } from "../support/command.ts";
import { syntheticTable } from "./tables.ts";

const QUICK = ["--folds", "4", "--repeats", "1"];

function writeTable(path, table, { names = (gene) => `g${gene}`, patient = (sample) => sample } = {}) {
  const genes = [...Array(table.genes).keys()];
  const rows = [...table.labels].map((label, sample) => [
    `s${sample}`,
    ["a", "b", "c"][label],
    `p${patient(sample)}`,
    ...genes.map((gene) => table.values[gene * table.samples + sample]),
  ]);
  writeFileSync(path, [["samples", "type", "donor", ...genes.map(names)], ...rows].join("\n"));
}

describe("iris", () => {
  const cwd = scratch();
  beforeAll(async () => {
    expect((await matryoshka(["diagnose", example("iris.csv")], { cwd })).status).toBe(0);
  });

  test("the consensus reaches 92.6%, and every figure follows from the held-out answers", () => {
    const rows = readCsv(cwd, "out/diagnosis.csv");
    expect(rows.map(({ classifier }) => classifier)).toEqual([...CLASSIFIERS]);
    expect(Number(rows[0].accuracy)).toBeGreaterThanOrEqual(92.6);
    const answers = readCsv(cwd, "out/arrays/iris/diagnosis-samples.csv");
    for (const { classifier, accuracy, optimistic } of rows) {
      const own = answers.filter((answer) => answer.classifier === classifier);
      expect(new Set(own.map(({ repeat, sample }) => `${repeat} ${sample}`)).size).toBe(450);
      expect(Number(accuracy)).toBeCloseTo(own.filter((one) => one.class === one.predicted).length / 4.5, 9);
      expect(optimistic).toBe("false");
    }
    for (const { count, ...cell } of readCsv(cwd, "out/arrays/iris/diagnosis-confusion.csv")) {
      const inCell = (answer) => Object.keys(cell).every((column) => answer[column] === cell[column]);
      expect(answers.filter(inCell)).toHaveLength(Number(count));
    }
  });

  test("predict applies the stored model to bare rows, and gives a row with a gap no answer", async () => {
    const rows = ["Petal.Width,Petal.Length,Sepal.Width,Sepal.Length", "0.2,1.5,3.3,5", "1.2,4.1,2.8,5.9", "2.3,6,3,7"];
    writeFileSync(join(cwd, "new.csv"), [...rows, "1.7,4.9,2.8,6.2", ",4,3,6"].join("\n"));
    const { predictions } = JSON.parse((await matryoshka(["predict", "new.csv", "--json"], { cwd })).stdout);
    expect(predictions.slice(0, 3).map(({ predicted }) => predicted)).toEqual(["setosa", "versicolor", "virginica"]);
    expect(predictions[2].confidence).toBeGreaterThan(0.95);
    expect(predictions[3].confidence).toBeLessThan(0.9);
    expect(predictions[4]).toMatchObject({ predicted: null, confidence: null });
  });
});

test("patients stay in one fold, an exported signal table is optimistic, and threads change nothing", async () => {
  const cwd = scratch();
  const table = syntheticTable([12, 12, 12], 4, (label) => label);
  writeTable(join(cwd, "signal.csv"), table, { names: (gene) => `SM${gene + 1}`, patient: (sample) => sample % 9 });
  for (const threads of ["1", "2"]) {
    const flags = ["--patient", "donor", "--ordered", "--classes", "c,b,a", "--folds", "4", "--repeats", "2"];
    await matryoshka(
      ["diagnose", "signal.csv", ...flags, "--threads", threads, "--out", threads, "--store", `s${threads}`],
      { cwd },
    );
  }
  expect(csvFiles(join(cwd, "2"))).toEqual(csvFiles(join(cwd, "1")));
  const answers = readCsv(cwd, "1/arrays/signal/diagnosis-samples.csv");
  const places = new Set(answers.map(({ repeat, fold, position }) => `${repeat} ${(position - 1) % 9} ${fold}`));
  expect(places.size).toBe(2 * 9);
  expect(readCsv(cwd, "1/diagnosis.csv")[0].optimistic).toBe("true");
});

test.each([["--signal-data"], ["--sm-genes", "2"]])(
  "%s is marked optimistic, and predicts from genes",
  async (...flags) => {
    const cwd = scratch();
    const shift = (label, gene) => (gene % 2 === 0 ? 2 * label : 0);
    writeTable(join(cwd, "train.csv"), syntheticTable([15, 15], 40, shift));
    writeTable(join(cwd, "new.csv"), syntheticTable([20, 20], 40, shift, 2));
    const { stdout } = await matryoshka(["diagnose", "train.csv", ...flags, ...QUICK], { cwd });
    expect(stdout).toContain("The accuracy is optimistic");
    const inSm2 = readCsv(cwd, "out/arrays/train.a_vs_b/genes.csv").filter(({ set }) => set === "2");
    const features = readCsv(cwd, "out/arrays/train.a_vs_b/diagnosis-features.csv").map(({ feature }) => feature);
    if (flags.length === 1) expect(features).toContain("SM2");
    else expect(features.sort()).toEqual(inSm2.map(({ gene }) => gene).sort());
    const [consensus] = JSON.parse((await matryoshka(["predict", "new.csv", "--json"], { cwd })).stdout).cohorts;
    expect(consensus).toMatchObject({ classifier: "consensus", judged: 40 });
    expect(consensus.error).toBeLessThan(20);
  },
);

test("an order comes from --classes or from numbers, never from the alphabet", () => {
  const options = optionsSchema.parse({ steps: ["diagnose"], ordered: true });
  const order = (names, named) =>
    diagnoseStep
      .together(
        names.map((name) => ({ name, samples: [] })),
        named,
        options,
      )
      .map(({ name }) => name);
  expect(order(["high", "low", "mid"], ["Low", "mid", "high"])).toEqual(["low", "mid", "high"]);
  expect(order(["10", "2", "3"])).toEqual(["2", "3", "10"]);
  expect(() => order(["high", "low", "mid"])).toThrow("--ordered needs --classes");
});

test("`run` keeps the rules between options that `diagnose` does", async () => {
  const command = ["run", example("iris.csv"), "--steps", "diagnose", "--sm-genes", "1", "--signal-data"];
  expect(await matryoshka(command)).toMatchObject({ status: 2, stderr: expect.stringContaining("not both") });
});
