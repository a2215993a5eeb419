import { mean, range } from "d3-array";
import { expect, test } from "vitest";
import { bridgeScores, learnLandmarks } from "../../methods/cohort/bridge.ts";
import { balancedError, simulate } from "../replication/simulate.ts";

const landmarks = learnLandmarks(simulate(1));
const columns = landmarks.slice(0, 10).map(({ column }) => column);
const weights = landmarks.slice(0, 10).map(({ difference }) => Math.sign(difference));
const bridge = (cohort, more = {}) => bridgeScores({ cohort, columns, weights, landmarks, ...more });
const SEEDS = range(2, 22);

test.each([
  [30, 30],
  [54, 6],
  [6, 54],
])("the threshold follows a mix of %i and %i", (first, second) => {
  const errors = SEEDS.map((seed) => {
    const cohort = simulate(seed, { first, second });
    const { scores, placed } = bridge(cohort);
    expect(placed).toBe("mixture");
    return balancedError(cohort.y, scores);
  });
  // The best possible is 0.9%; a threshold at the mean errs over 15% on the unequal mixes.
  expect(mean(errors)).toBeLessThan(3);
});

test.each([
  ["with comparable levels", { quirks: 0.3 }, {}],
  ["on a platform whose levels say nothing", { quirks: 20 }, {}],
  ["with the panel's genes alone", {}, { landmarks: undefined }],
])("one class gets no calls %s", (_, platform, more) => {
  const answers = SEEDS.map((seed) => bridge(simulate(seed, { first: 25, second: 0, ...platform }), more));
  expect(answers.filter(({ why }) => why === "one class").length).toBeGreaterThanOrEqual(18);
});

test("the levels find one class whose purity varies", () => {
  const cohort = simulate(3, { first: 25, second: 0, quirks: 0.2 });
  for (const gene of range(40)) {
    for (const sample of range(25)) cohort.values[gene * 25 + sample] += (gene % 2 ? -0.1 : 0.1) * ((sample % 5) - 2);
  }
  expect(bridge(cohort)).toMatchObject({ why: "one class" });
  expect(bridge(cohort, { hasBothClasses: true }).placed).toBe("mixture");
});

test("a few samples get calls only beside controls", () => {
  const cohort = simulate(4, { first: 2, second: 4 });
  expect(bridge(cohort).why).toBe("too few samples");
  const { scores, placed } = bridge(cohort, { controls: { samples: [2, 3, 4], side: -1 } });
  expect(placed).toBe("controls");
  expect(balancedError(cohort.y, scores)).toBe(0);
});

test("samples that are like the controls are not split", () => {
  const called = SEEDS.flatMap((seed) => {
    const controls = { samples: range(8), side: -1 };
    return [...bridge(simulate(seed, { first: 0, second: 30 }), { controls }).scores].map((score) => Number(score > 0));
  });
  expect(mean(called)).toBeLessThan(0.06);
});
