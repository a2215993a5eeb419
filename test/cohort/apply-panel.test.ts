import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { applyPanel, placeCohort } from "../../methods/cohort/apply-panel.ts";
import { summariseTraining } from "../../methods/cohort/summarise-training.ts";
import { twoClasses } from "../../methods/outcomes/two-classes.ts";
import { findPanels } from "../../methods/panels/find-panels.ts";
import { namePanel, panelModel } from "../../methods/panels/model.ts";
import { namePreparation } from "../../methods/preparation/preparation.ts";
import { geneValues, selectSamples } from "../../numerics/matrix.ts";
import { seededRandom } from "../../numerics/random.ts";
import { exampleTable, syntheticTable } from "../consensus/tables.ts";
import { asTranscriptome } from "../support/arrays.ts";

const GENES = 300;
const drawn = (seed, scale) =>
  range(GENES).map(
    (
      (random) => () =>
        scale * random.uniform()
    )(seededRandom(seed)),
  );
const [levels, offsets] = [drawn(7, 6), drawn(8, 3)];
const effect = (gene) => (gene < 60 ? (gene % 2 ? 2.5 : -2.5) : 0);
const study = (sizes, seed) =>
  syntheticTable(sizes, GENES, (label, gene) => 5 + levels[gene] + label * effect(gene), seed);
const changed = (table, change) => ({
  ...table,
  values: table.values.map((value, cell) => change(value, Math.floor(cell / table.samples), cell % table.samples)),
});
const otherPlatform = (table) => changed(table, (value, gene) => 0.7 * value + offsets[gene]);

function train(table, options = { size: 6 }) {
  const ids = range(table.genes).map(String);
  const y = Int8Array.from(table.labels, (label) => (label === 0 ? 1 : -1));
  const found = findPanels(asTranscriptome(table), twoClasses(y), { panels: 1, folds: [], ...options });
  const about = { classes: ["a", "b"], preparation: namePreparation(found.prepared.preparation, ids) };
  return {
    ...panelModel(about, namePanel(found.panels[0], { ids })),
    training: summariseTraining({ ...found.prepared, y }, { ids }, table),
  };
}

function apply(model, table, { has = (_gene) => true, ...more } = {}) {
  const columnOf = (gene) => (has(gene) ? Number(gene) : undefined);
  const answers = applyPanel(model, {
    table,
    columnOf,
    placed: placeCohort(model, table, columnOf, more.members),
    ...more,
  });
  const errors = answers.scores.filter((score, sample) => !((table.labels?.[sample] === 0 ? score : -score) > 0));
  return { ...answers, errors: errors.length };
}

const model = train(study([30, 30], 1));
const panelGenes = model.genes.map(({ gene }) => gene);

describe("on the training's scale", () => {
  test("genes that the training left out for missing values do not make another scale", () => {
    const brighter = (table) => changed(table, (value, _, sample) => value + (table.labels[sample] === 0 ? 1 : 0));
    const blanked = changed(brighter(study([30, 30], 1)), (value, gene) => (gene % 3 > 0 ? 0 : value));
    const trained = train(blanked, { size: 6, hasBlanks: true });
    expect(trained.preparation.references).toBeDefined();
    expect(apply(trained, brighter(study([20, 20], 2)))).toMatchObject({ threshold: "training", errors: 0 });
  });

  test.each([[[20, 20]], [[40, 0]], [[0, 3]], [[1, 0]]])("%j samples are called by its threshold", (sizes) => {
    for (const has of [() => true, (gene) => panelGenes.includes(gene)]) {
      expect(apply(model, study(sizes, 2), { has })).toMatchObject({ threshold: "training", errors: 0 });
    }
  });

  test("a failed array gets no call, even where controls place the threshold", () => {
    const table = changed(study([20, 20], 2), (value, gene, sample) => value + (sample ? 0 : 6 * Math.sin(gene)));
    for (const controls of [undefined, { samples: [38, 39], side: -1 }]) {
      const { scores, threshold } = apply(model, table, { controls });
      expect(threshold).toBe(controls ? "controls" : "training");
      expect(range(40).filter((sample) => Number.isNaN(scores[sample]))).toEqual([0]);
    }
  });

  test("each held-out sample of a real table gets the same score alone as with the others", () => {
    const alon = exampleTable("alon.csv.gz");
    const [kept, held] = [0, 1].map((side) => range(alon.samples).filter((sample) => sample % 2 === side));
    const trained = train({ ...selectSamples(alon, kept), labels: kept.map((sample) => alon.labels[sample]) });
    const alone = held.map((sample) => apply(trained, selectSamples(alon, [sample])));
    const called = range(held.length).filter((place) => alone[place].threshold === "training");
    const together = apply(trained, selectSamples(alon, held)).scores;
    expect(called.length).toBeGreaterThanOrEqual(held.length - 1);
    expect(called.map((place) => alone[place].scores[0])).toEqual(called.map((place) => together[place]));
  });

  test("a sample of another tissue gets no call, alone or among others, even if the panel's genes look usual", () => {
    const foreign = (table) =>
      changed(table, (value, gene, sample) => (sample === 0 && gene >= 60 ? value + 3 * (offsets[gene] - 1.5) : value));
    expect(apply(model, foreign(study([1, 0], 2)))).toMatchObject({ threshold: undefined, scores: [Number.NaN] });
    const { scores, threshold } = apply(model, foreign(study([10, 10], 2)));
    expect([threshold, scores.map(Number.isNaN)]).toEqual(["training", range(20).map((sample) => sample === 0)]);
  });

  test("a poor array of the same study keeps its call among others", () => {
    const [table, again] = [study([10, 10], 2), study([10, 10], 3)];
    const noise = (gene) => again.values[gene * 20] - again.values[gene * 20 + 1];
    const { scores } = apply(
      model,
      changed(table, (value, gene, sample) => value + (sample === 0 ? 0.7 * noise(gene) : 0)),
    );
    expect(scores[0]).toBeGreaterThan(0);
  });

  test("a missing gene is stood in for or done without, but not most of the panel", () => {
    const cohort = study([20, 20], 2);
    const fewer = apply(model, cohort, { has: (gene) => panelGenes.slice(2).includes(gene) });
    expect(fewer).toMatchObject({ dropped: panelGenes.slice(0, 2), threshold: "training", errors: 0 });
    expect(apply(model, cohort, { has: (gene) => gene === panelGenes[0] }).withheld).toBe("too few genes");
  });

  test("a gap changes only its own sample's score", () => {
    const cohort = study([5, 5], 2);
    const whole = apply(model, cohort).scores;
    geneValues(cohort, Number(panelGenes[0]))[0] = Number.NaN;
    const { scores, errors } = apply(model, cohort);
    expect([errors, scores.slice(1)]).toEqual([0, whole.slice(1)]);
    expect(scores[0]).not.toBe(whole[0]);
  });

  test("one gene in other units is left out", () => {
    const cohort = changed(study([10, 10], 2), (value, gene) => (String(gene) === panelGenes[0] ? 10 * value : value));
    const { used, errors } = apply(model, cohort);
    expect([used.includes(panelGenes[0]), errors]).toEqual([false, 0]);
  });

  test("samples of uneven brightness are levelled by the panel's own genes, where there are no others", () => {
    const uneven = (table) => changed(table, (value, _, sample) => value + 4 * ((sample % 3) - 1));
    const trained = train(uneven(study([30, 30], 1)));
    const has = (gene) => trained.genes.some((own) => own.gene === gene);
    expect(apply(trained, uneven(study([20, 20], 2)), { has })).toMatchObject({ threshold: "training", errors: 0 });
    const even = study([20, 20], 2);
    expect(placeCohort(trained, even, (gene) => (has(gene) ? Number(gene) : undefined)).levels).toBe("assumed");
  });

  test("the other classes of a real table are not taken for another scale", () => {
    const srbct = exampleTable("srbct.csv.gz");
    const [kept, held] = [0, 1].map((side) => range(srbct.samples).filter((sample) => sample % 2 === side));
    const cohort = selectSamples(srbct, held);
    for (const pair of [
      [0, 1],
      [0, 2],
      [0, 3],
      [1, 2],
      [1, 3],
      [2, 3],
    ]) {
      const own = kept.filter((sample) => pair.includes(srbct.labels[sample]));
      const trained = train({
        ...selectSamples(srbct, own),
        labels: own.map((one) => pair.indexOf(srbct.labels[one])),
      });
      const members = range(held.length).filter((place) => pair.includes(srbct.labels[held[place]]));
      expect(apply(trained, cohort, { members }).threshold).toBe("training");
      expect(apply(trained, cohort).threshold).toBe("training");
    }
  });

  test("asked to rescale one class, it keeps the training's threshold", () => {
    expect(apply(model, study([30, 0], 2), { rescale: true })).toMatchObject({ threshold: "training", errors: 0 });
  });
});

describe("on another platform", () => {
  test.each([[[20, 20]], [[35, 5]], [[4, 36]]])("%j samples are bridged", (sizes) => {
    expect(apply(model, otherPlatform(study(sizes, 3)))).toMatchObject({ threshold: "mixture", errors: 0 });
  });

  test("a slight shift gives way to two clear groups, but one class keeps the training's threshold", () => {
    const slightly = (table) => changed(table, (value, gene) => value + (gene % 4 < 2 ? 0.36 : -0.36));
    const [both, one] = [slightly(study([20, 20], 3)), slightly(study([40, 0], 3))];
    expect(placeCohort(model, both, Number).scale).toMatchObject({ isSame: true, isDoubtful: true });
    expect([apply(model, both).threshold, apply(model, one).threshold]).toEqual(["mixture", "training"]);
  });

  test("intensities are bridged for a panel trained on their logarithms", () => {
    const cohort = changed(study([25, 10], 3), (value) => 2 ** value);
    expect(apply(model, cohort)).toMatchObject({ threshold: "mixture", errors: 0 });
  });

  test.each(range(5))("one class is not split in two (seed %i)", (seed) => {
    const { threshold, withheld, scores } = apply(model, otherPlatform(study([25, 0], seed + 10)));
    expect([threshold, withheld, scores.every(Number.isFinite)]).toEqual([undefined, "one class", true]);
  });

  test("samples of a third class take no part in the bridge", () => {
    const cohort = otherPlatform(study([15, 15, 10], 3));
    const { scores } = apply(model, cohort, { members: range(30) });
    expect(scores).toEqual([...apply(model, selectSamples(cohort, range(30))).scores, ...Array(10).fill(Number.NaN)]);
  });

  test("a few samples are ordered but not called", () => {
    const { withheld, scores } = apply(model, otherPlatform(study([2, 2], 3)));
    expect(withheld).toBe("too few samples");
    expect(Math.min(...scores.slice(0, 2))).toBeGreaterThan(Math.max(...scores.slice(2)));
  });

  test("named controls place the threshold for a few samples", () => {
    const answers = apply(model, otherPlatform(study([2, 3], 3)), { controls: { samples: [2, 3, 4], side: -1 } });
    expect(answers).toMatchObject({ threshold: "controls", errors: 0 });
  });

  test("one class, standardised by itself, is not taken for a standardised training's scale", () => {
    const centred = (table) =>
      changed(table, (value, gene) => value - geneValues(table, gene).reduce((a, b) => a + b) / table.samples);
    expect(apply(train(centred(study([30, 30], 1))), centred(study([25, 0], 2))).threshold).toBeUndefined();
  });
});
