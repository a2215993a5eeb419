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
  expect(whole.notes).toEqual([expect.stringContaining("normalised as the training")]);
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
