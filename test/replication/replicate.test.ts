import { readFileSync } from "node:fs";
import { mean, range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { describe, expect, test } from "vitest";
import { worstWhenLeftOut } from "../../methods/replication/agreement.ts";
import { evidenceAcross, replicate } from "../../methods/replication/replicate.ts";
import { studyValues } from "../../methods/replication/study-array.ts";
import { seededRandom } from "../../numerics/random.ts";
import { simulate } from "./simulate.ts";

const TEN = { largest: 10 };
const keysOf = (array, keep = () => true) => range(array.genes).map((gene) => (keep(gene) ? `G${gene}` : ""));
const member = (array, index, keep?) => ({ ...studyValues(array, keysOf(array, keep)), study: `S${index}` });
const contrast = (arrays) =>
  replicate(
    arrays.map((array, index) => member(array, index)),
    TEN,
  );
const swapped = (array) => ({ ...array, y: array.y.map((label) => -label) });
const errors = ({ leftOut }) => leftOut.map(({ trial }) => trial.balancedError.value);
const geneNumbers = ({ keys }, panel) => panel.genes.map((gene) => Number(keys[gene].slice(1)));
const dissent = ({ leftOut }) =>
  leftOut.map(({ dissent }) => dissent && (dissent.looksSwapped ? "swapped" : "disagrees"));

describe("the joint panel", () => {
  test("finds planted genes across platforms and mixes of classes", () => {
    const result = contrast([
      simulate(1),
      simulate(2, { first: 45, second: 6 }),
      simulate(3, { first: 7, second: 40 }),
    ]);
    expect(result.verdict).toBe("replicates");
    expect(geneNumbers(result, result.panel).filter((gene) => gene < 40)).toHaveLength(10);
    expect(mean(errors(result))).toBeLessThan(5);
    expect(result.shared).toEqual([]);
  });

  test("does not fill up with noise beside two real genes", () => {
    const result = contrast([1, 2, 3].map((seed) => simulate(seed, { signal: 2, effect: 2.5 })));
    expect(geneNumbers(result, result.panel).slice(0, 2).sort()).toEqual([0, 1]);
    expect(result.panel.genes.length).toBeLessThan(5);
  });

  test("a small platform is scored on its own genes, and does not narrow the others' choice", () => {
    const isOnSmall = (gene) => gene % 10 === 0;
    const result = replicate([member(simulate(1), 1), member(simulate(2), 2), member(simulate(3), 3, isOnSmall)], TEN);
    expect(geneNumbers(result, result.leftOut[2].panel).every(isOnSmall)).toBe(true);
    expect(geneNumbers(result, result.panel).filter((gene) => gene < 40 && !isOnSmall(gene)).length).toBeGreaterThan(5);
  });

  test("takes no gene that only one study measures, however strong", () => {
    const own = member(simulate(1, { effect: 6 }), 1);
    const renamed = { ...own, keys: own.keys.map((key, gene) => (gene < 20 ? `X${gene}` : key)) };
    const { keys, panel } = replicate([renamed, member(simulate(2), 2), member(simulate(3), 3)], TEN);
    expect(panel.genes.map((gene) => keys[gene][0]).join("")).toBe("G".repeat(10));
  });

  test("takes no marker of sex, unless sex is the question", () => {
    const members = [1, 2, 3].map((seed) => {
      const own = member(simulate(seed, { first: 5, second: 5, genes: 100, signal: 2, effect: 8 }), seed);
      return { ...own, keys: ["XIST", "RPS4Y1", ...own.keys.slice(2)] };
    });
    expect([false, true].map((isAboutSex) => replicate(members, TEN, isAboutSex).verdict)).toEqual([
      "fails",
      "replicates",
    ]);
  });

  test("a left-out study's labels choose nothing: swapping them turns e into 100 - e", () => {
    const arrays = range(1, 5).map((seed) => simulate(seed, { first: 10 + seed, effect: 0.7 }));
    const plain = contrast(arrays);
    for (const study of range(4)) {
      const changed = contrast(arrays.with(study, swapped(arrays[study])));
      expect(changed.leftOut[study].panel).toEqual(plain.leftOut[study].panel);
      expect(errors(changed)[study]).toBeCloseTo(100 - errors(plain)[study], 10);
    }
  });

  test("arrays of one study leave together", () => {
    const [one, sibling, other] = [1, 2, 3].map((seed) => simulate(seed));
    const panelWith = (array) => replicate([member(one, 1), member(array, 1), member(other, 3)], TEN).leftOut[0].panel;
    expect(panelWith(swapped(sibling))).toEqual(panelWith(sibling));
  });
});

describe("the verdict", () => {
  test.each([2, 4])("shuffled labels in %i small studies seldom get past `fails`", (studies) => {
    const verdicts = range(40).map((round) => {
      const arrays = range(studies).map((study) =>
        simulate(1 + 7 * round + study, { first: 8, second: 7, genes: 150 }),
      );
      const random = seededRandom(round);
      return contrast(arrays.map((array) => ({ ...array, y: Int8Array.from(random.shuffled([...array.y])) }))).verdict;
    });
    expect(verdicts.filter((verdict) => verdict === "replicates").length).toBeLessThanOrEqual(2);
    expect(verdicts.filter((verdict) => verdict === "fails").length).toBeGreaterThanOrEqual(35);
  });

  test("one real study beside a null one has a p that is uniform", () => {
    const ps = range(40).map(
      (round) => contrast([2, 0].map((effect) => simulate(1 + 3 * round + effect, { genes: 100, effect }))).p,
    );
    expect(ps.filter((p) => p <= 0.1).length).toBeLessThanOrEqual(7);
    expect(mean(ps)).toBeGreaterThan(0.4);
  });

  test("many tiny studies add up, but two can't give a p below that of their labellings", () => {
    const tiny = (studies) =>
      contrast(range(1, 1 + studies).map((seed) => simulate(seed, { first: 3, second: 3, effect: 4 })));
    // The labellings are drawn at random, so p has a standard error of 0.005.
    expect(Math.abs(tiny(2).p - 1 / 20)).toBeLessThan(0.015);
    expect([tiny(2).verdict === "replicates", tiny(5).verdict]).toEqual([false, "replicates"]);
  });

  test("a study that does better when left out than one that agrees does not disagree", () => {
    const suspects = [2, 3].map((study) => ({ study }));
    expect(worstWhenLeftOut(suspects, range(4), (study) => [0.9, 0.7, 0.75, 0.5][study])).toEqual([{ study: 3 }]);
  });

  test("names a study without the signal and a swapped one, and trains on neither", () => {
    const result = contrast([simulate(1), simulate(2), simulate(3), simulate(4, { effect: 0 }), swapped(simulate(5))]);
    expect(dissent(result)).toEqual([undefined, undefined, undefined, "disagrees", "swapped"]);
    expect(result).toMatchObject({ verdict: "mixed", trainedOn: [0, 1, 2] });
  });

  test("of three studies, a swapped one is named though it spoils the others' tests more than its own", () => {
    const suspects = [{ study: 0, auc: 0.1, looksSwapped: true }];
    const aucOf = (study) => [0.12, 0.37, 0.09][study];
    expect(worstWhenLeftOut(suspects, [0, 1, 2], aucOf)).toEqual(suspects);
    expect(worstWhenLeftOut([{ study: 0, auc: 0.5, looksSwapped: false }], [0, 1, 2], aucOf)).toEqual([]);
  });

  test("of two opposite studies, either may be swapped", () => {
    const result = contrast([simulate(1), swapped(simulate(2))]);
    expect(dissent(result)).toEqual(["swapped", "swapped"]);
    expect(result.verdict).toBe("fails");
  });

  test("studies without a gene in common have none", () => {
    const result = replicate(
      [0, 1].map((half) => member(simulate(1 + half), half, (gene) => gene % 2 === half)),
      TEN,
    );
    expect(result.verdict).toBeUndefined();
  });

  test("a confounded study proves nothing and teaches nothing", () => {
    const result = replicate([member(simulate(1), 1), { ...member(simulate(2), 2), flaw: "confounded" }], TEN);
    expect(result).toMatchObject({ verdict: "fails", trainedOn: [0] });
    expect(result.leftOut[0].trial).toBeUndefined();
  });
});

describe("shared samples", () => {
  /** The first `count` samples of `target` become those of `source`, on another scale and with noise. */
  function withCopies(target, source, count, spread = 0.1) {
    const noise = randomNormal.source(randomLcg(0.3))(0, spread);
    const values = target.values.slice();
    for (const gene of range(target.genes)) {
      for (const sample of range(count)) {
        values[gene * target.samples + sample] = 1.3 * (source.values[gene * source.samples + sample] + noise()) - 2;
      }
    }
    return { ...target, values };
  }

  test.each([1, 10])("%i copied are found, and count in one study only", (count) => {
    const source = simulate(1);
    const result = contrast([source, withCopies(simulate(2, { first: 25 }), source, count), simulate(3)]);
    expect(result.shared.map(({ first, second }) => [first, second])).toEqual(
      range(count).map((index) => [index, index]),
    );
    expect(result.leftOut.map(({ samples }) => samples.length)).toEqual([40, 45 - count, 40]);
  });

  test("a study given twice is one study, and has no verdict", () => {
    const source = simulate(1);
    const result = contrast([source, withCopies(simulate(2), source, 40)]);
    expect(result.studies).toEqual([[0, 1]]);
    expect(result.verdict).toBeUndefined();
  });

  test("patients who were measured again with much noise are found together", () => {
    const source = simulate(1, { genes: 1000 });
    const { shared } = contrast([source, withCopies(simulate(2, { genes: 1000 }), source, 10, 1.2)]);
    expect(shared.map(({ first, second }) => [first, second])).toEqual(range(10).map((index) => [index, index]));
    expect(mean(shared, ({ correlation }) => correlation)).toBeLessThan(0.55);
  });

  test("a study cut into three tables is one study, even if one has a dozen genes", () => {
    const whole = simulate(1);
    const cuts = [(gene) => gene < 250, (gene) => gene >= 150, (gene) => gene % 34 === 0];
    expect(
      replicate(
        cuts.map((keep, index) => member(whole, index, keep)),
        TEN,
      ).studies,
    ).toEqual([[0, 1, 2]]);
  });

  test("with a dozen genes, ids count only where the values bear them out, or are GEO's", () => {
    const studiesOf = (prefix, second) => {
      const sampleIds = range(40).map((sample) => prefix + sample);
      const tables = [member(simulate(1), 1), member(second, 2, (gene) => gene % 34 === 0)];
      return replicate(
        tables.map((table) => ({ ...table, sampleIds })),
        TEN,
      ).studies.length;
    };
    const again = withCopies(simulate(2), simulate(1), 40, 0.3);
    expect([studiesOf("S", again), studiesOf("S", simulate(2)), studiesOf("GSM", simulate(2))]).toEqual([1, 2, 1]);
  });

  test("the members of a tight class are no copies", () => {
    expect(contrast([1, 2].map((seed) => simulate(seed, { signal: 300, effect: 12 }))).shared).toEqual([]);
  });
});

test("pooled effects are metafor's", () => {
  const oracle = JSON.parse(readFileSync(new URL("fixtures/metafor.json", import.meta.url), "utf8"));
  const { arrays, keys } = contrast(
    oracle.studies.map(({ y, genes }) => ({
      samples: y.length,
      genes: genes.length,
      values: Float64Array.from(genes.flat()),
      y: Int8Array.from(y),
    })),
  );
  const evidence = evidenceAcross(
    arrays.map((array) => [array]),
    keys.length,
  );
  expect(evidence).toHaveLength(6);
  for (const own of evidence) {
    const { effects, variances, ...pooled } = oracle.pooled[own.gene];
    for (const [name, value] of Object.entries({ ...pooled, q: oracle.q[own.gene] }))
      expect(own[name]).toBeCloseTo(value, 8);
    for (const [study, { effect, variance }] of own.effects.entries()) {
      expect(effect).toBeCloseTo(effects[study], 8);
      expect(variance).toBeCloseTo(variances[study], 8);
    }
  }
});
