import { range } from "d3-array";
import { expect, test } from "vitest";
import { namesToMatch } from "../../catalog/genes/name-genes.ts";
import { findPanel } from "../../library/find-panel.ts";
import { selectGenes } from "../../numerics/matrix.ts";
import { applyPanelFile } from "../../steps/cohort/task.ts";
import { modelOf } from "../../steps/panels/tables.ts";
import { simulate } from "../replication/simulate.ts";

test("the training's error is shown only where each sample's depth is known, as it was there", async () => {
  const { samples, genes, values, y } = simulate(1, { genes: 200, first: 12, second: 12 });
  const table = { samples, genes, values: values.map((value) => Math.round(2 ** value)) };
  const ids = range(genes).map((gene) => `g${gene}`);
  const rows = range(samples).map((sample) => ids.map((_, gene) => table.values[gene * samples + sample]));
  const labels = Array.from(y, (label) => (label > 0 ? "tumor" : "normal"));
  const { panel } = await findPanel({ rows, labels, genes: ids, transform: "counts" });
  const applyTo = (columns) =>
    applyPanelFile(panel.model, {
      table: selectGenes(table, columns),
      names: namesToMatch(columns.map((gene) => ids[gene])),
      samples: range(samples).map(String),
      labels: labels.map(() => ""),
      classes: panel.model.classes,
      actual: labels.map(() => undefined),
      judged: labels.map(() => undefined),
      notes: [],
      design: {},
    });

  const whole = applyTo(range(genes));
  expect(whole.predictions[0].panel).toMatchObject({ threshold: "training", heldOut: panel.heldOut.balancedError });
  expect(whole.notes).toEqual([
    expect.stringContaining("normalised as the training"),
    expect.stringContaining("had too"),
  ]);
  const alone = applyTo(panel.genes);
  expect(alone.predictions[0].panel).toMatchObject({ threshold: "training", heldOut: undefined });
  expect(alone.notes).toEqual([expect.stringContaining("lacks the genes that tell a sample's depth")]);
});

test("the model of preselected genes has no held-out error", () => {
  const heldOut = { balancedError: { value: 0, lower: 0, upper: 10 } };
  const classes = [{ name: "tumor" }, { name: "normal" }];
  const errorOf = (preselected) =>
    modelOf({ preparation: {} }, { heldOut, genes: [] }, { classes, preselected }).heldOut;
  expect([errorOf(false), errorOf(true)]).toEqual([heldOut, undefined]);
});

test("panel.json knows its training samples on any scale, and holds neither their values nor their ids", async () => {
  const all = simulate(1, { genes: 600, first: 20, second: 20 });
  const ids = range(all.genes).map((gene) => `g${gene}`);
  const labels = Array.from(all.y, (label) => (label > 0 ? "tumor" : "normal"));
  const trained = range(0, 40, 2);
  const rows = trained.map((sample) => ids.map((_, gene) => all.values[gene * 40 + sample]));
  const { panel } = await findPanel({ rows, labels: trained.map((sample) => labels[sample]), genes: ids });
  const text = JSON.stringify(panel.model.training);
  expect(rows.flat().filter((value) => text.includes(value.toFixed(6)))).toEqual([]);

  const actual = labels.map((label) => panel.model.classes.indexOf(label));
  const { samples, predictions } = applyPanelFile(panel.model, {
    table: {
      ...all,
      values: all.values.map((value, cell) => (1 + (cell % 40)) * 2 ** (value + 0.03 * Math.sin(cell))),
    },
    names: namesToMatch(ids),
    samples: range(40).map((sample) => `new${sample}`),
    ...{ labels, actual, judged: actual, classes: panel.model.classes, notes: [], design: {}, published: [] },
  });
  expect(range(40).filter((sample) => samples[sample].isReused)).toEqual(trained);
  expect(predictions[0]).toMatchObject({ scored: 40, judged: 20 });
});

test.each([
  ["cycles", "ct", 1],
  ["cycles", undefined, 1],
  ["cycles that were not recorded", null, 1],
  ["cycles", "ct", -1],
  ["cycles", undefined, -1],
])("a panel of %s (%s) calls a second run whose values run %i", async (_, values, direction) => {
  const [first, second] = [1, 2].map((seed) => simulate(seed, { genes: 30, signal: 10, effect: 2.5 }));
  const ids = range(30).map((gene) => `g${gene}`);
  const labels = Array.from(first.y, (label) => (label > 0 ? "tumor" : "normal"));
  const rows = range(40).map((sample) => ids.map((_, gene) => 18 + first.values[gene * 40 + sample]));
  const { model } = (await findPanel({ rows, labels, genes: ids, values: values ?? undefined }, { panelSize: 5 }))
    .panel;
  if (values === null) delete model.preparation.assay;
  const actual = labels.map((label) => model.classes.indexOf(label));
  const { predictions } = applyPanelFile(model, {
    table: { ...second, values: second.values.map((value) => 18 + direction * value) },
    names: namesToMatch(ids),
    samples: range(40).map(String),
    ...{ labels, actual, judged: actual, classes: model.classes, notes: [], design: {}, published: [] },
  });
  expect(predictions[0].panel.threshold).toBe("mixture");
  expect(predictions[0].error.value).toBeLessThan(10);
});

test("the declared control and the training's cycles decide which way controls and signatures point", async () => {
  const [first, second] = [1, 2].map((seed) => simulate(seed, { genes: 30, signal: 10, effect: 2.5 }));
  const ids = range(30).map((gene) => `g${gene}`);
  const labels = Array.from(first.y, (label) => (label > 0 ? "tumor" : "normal"));
  const rows = range(40).map((sample) => ids.map((_, gene) => first.values[gene * 40 + sample]));
  const found = (await findPanel({ rows, labels, genes: ids, values: "ct" }, { panelSize: 5 })).panel.model;
  const { control } = modelOf(
    found,
    { genes: [] },
    {
      classes: found.classes.map((name) => ({ name, isControl: name === "tumor" })),
    },
  );
  const model = { ...found, control };
  const applyTo = (actual, more) =>
    applyPanelFile(model, {
      table: second,
      names: namesToMatch(ids),
      samples: range(40).map(String),
      labels: actual.map((label) => model.classes[label] ?? ""),
      ...{ actual, judged: actual, classes: model.classes, notes: [], design: {}, published: [], ...more },
    }).predictions[0];
  const actual = labels.map((label) => model.classes.indexOf(label));

  const controls = range(40).filter((sample) => labels[sample] === "tumor");
  const unknown = labels.map(() => undefined);
  const { answers } = applyTo(unknown, { controls: controls.slice(0, 10) });
  expect(answers.filter(({ label }, sample) => label !== actual[sample]).length).toBeLessThan(4);

  // Its coefficients point to "tumor", which is the control here.
  const directions = model.genes.map(({ coefficient }) => -Math.sign(coefficient));
  const published = [{ name: "own", genes: model.genes.map(({ gene }) => gene), directions }];
  const signature = applyTo(actual, { published }).comparison.yardsticks.at(-1);
  expect(signature.direction).toBe("as given");
  expect(signature.auc).toBeGreaterThan(0.9);
});
