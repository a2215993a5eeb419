import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { deriveComparisons } from "../../catalog/comparisons.ts";

const TIMES = range(12).map((sample) => String(3 + 7 * sample));
const cycle = (...values) => range(12).map((sample) => values[sample % values.length]);

function comparisons(label, labels, traits = {}, entry = {}) {
  const dataset = {
    samples: labels.map((_, sample) => `S${sample}`),
    labels,
    traits: Object.entries(traits).map(([name, values]) => ({ name, values })),
    reading: [{ role: "class", names: [label], count: 1, why: "" }],
  };
  return deriveComparisons(dataset, { source: "table", ...entry }, () => undefined);
}
const kinds = (...given) => comparisons(...given).map(({ outcome }) => outcome?.kind ?? "pair");
const declared = (name, cells, { times = TIMES, event = name } = {}) =>
  comparisons(name, cells, { t: times }, { time: "t", event });

describe("events as people write them", () => {
  test.each([
    ["status", "1", "0"],
    ["OS_STATUS", "1:DECEASED", "0:LIVING"],
    ["vital", "Dead", "Alive"],
    ["DFS_STATUS", "1:Recurred/Progressed", "0:DiseaseFree"],
    ["relapse", "yes", "no"],
    ["outcome", "relapse", "no relapse"],
    ["outcome", "Relapsed", "relapse-free"],
    ["died", "TRUE", "FALSE"],
    ["status", "DOD", "NED"],
    ["status", "0:Dead", "1:Alive"],
    ["event-free survival status", "1", "0"],
  ])("%s: %s is the event, and %s is not", (name, event, none) => {
    const [{ classes, outcome }] = declared(name, cycle(event, none, none));
    expect(classes[0]).toEqual({ name: "event", samples: [0, 3, 6, 9] });
    expect(outcome.values.get(9)).toBe(66);
  });

  test.each([
    ["status", "1", "2"],
    ["censored", "1", "0"],
    ["alive", "yes", "no"],
    ["status", "good", "poor"],
    ["status (1 = alive)", "1", "0"],
    ["status", "-1", "1"],
    ["status", "-", "+"],
    ["status", "relapse: no", "relapse: yes"],
    ["status", "Died of other causes", "Died of disease"],
    ["status", "Dead tumor free", "Dead with tumor"],
    ["5-year survival", "yes", "no"],
  ])("%s with %s and %s is asked about, and can be declared", (name, one, other) => {
    expect(() => declared(name, cycle(one, other))).toThrow(/not plain which means the event/);
    const [{ classes }] = declared(name, cycle(one, other), { event: `${name}=${other}` });
    expect(classes[0].samples).toEqual(range(1, 12, 2));
  });
});

test.each([
  ["a negative time", cycle("1", "0"), TIMES.with(4, "-2"), /negative time, -2/],
  ["no events", cycle("0"), TIMES, /no events/],
  ["one event", cycle("0").with(3, "1"), TIMES, /one event/],
  ["equal times", cycle("1", "0"), cycle("5"), /are equal/],
  ["dates", cycle("1", "0"), cycle("2020-01-03", "2021-04-05"), /must hold plain numbers.*"2020-01-03"/],
  ["thousands marked by a comma", cycle("1", "0"), TIMES.with(3, "1,234"), /must hold plain numbers.*"1,234"/],
  [
    "times of the dead alone",
    cycle("1", "0"),
    TIMES.map((time, sample) => (sample % 2 ? "" : time)),
    /empty for all without/,
  ],
])("%s are named", (_, events, times, message) => {
  expect(() => declared("status", events, { times })).toThrow(message);
});

test("a sample without a time or an event is left out by name", () => {
  const [{ classes, notes }] = declared("status", cycle("1", "0").with(1, ""), { times: TIMES.with(2, "NA") });
  expect(classes.map(({ samples }) => samples.length)).toEqual([5, 5]);
  expect(notes.join()).toContain('"S1", "S2"');
});

test("vital status beside its follow-up is survival first, and two classes too", () => {
  const vital = cycle("Dead", "Alive");
  expect(kinds("status", vital, { "follow-up (months)": TIMES })).toEqual(["survival", "pair"]);
  const [{ reading }] = comparisons("status", vital, { rfs_months: TIMES, os_months: TIMES });
  expect(reading.find(({ role }) => role === "outcome").names).toEqual(["os_months"]);
});

test.each([
  ["a time that is no follow-up", "status", cycle("Dead", "Alive"), { age: TIMES, "time to surgery": TIMES }],
  ["another event's follow-up", "status", cycle("Dead", "Alive"), { rfs_months: TIMES }],
  ["a treatment beside a time", "treated", cycle("yes", "no"), { time: TIMES }],
  ["a faulty follow-up", "status", cycle("Dead", "Alive"), { time: TIMES.with(0, "-1") }],
  ["two follow-ups", "status", cycle("Dead", "Alive"), { time: TIMES, followup: TIMES }],
])("%s leaves two classes as they are", (_, ...given) => {
  expect(kinds(...given)).toEqual(["pair"]);
});

test("many numbers are one outcome, and a few doses or codes stay classes", () => {
  const thrice = (values) => values.flatMap((value) => range(3).map(() => String(value)));
  expect(kinds("Age", thrice(range(30, 68)))).toEqual(["number"]);
  expect(comparisons("Age", thrice(range(30, 40).map((age) => `${age} years`)))[0].outcome.values.get(3)).toBe(31);
  expect(kinds("dose", thrice([0, 10, 100]))).toHaveLength(3);
  expect(kinds("dose", thrice([0, 10, 100]), {}, { outcome: "number" })).toEqual(["number"]);
  expect(kinds("subtype", thrice(range(1, 9)))).toHaveLength(28);
  expect(kinds("Age", thrice(range(30, 38)), {}, { classes: ["30", "31"] })).toEqual(["pair"]);
  expect(kinds("dose", thrice(range(0, 70, 10)), {}, { control: "0" })).toHaveLength(21);
  expect(() => kinds("Age", thrice([...range(60, 90), "90+"]))).toThrow(/but it has "90\+"/);
  expect(() => kinds("Age", thrice([5]), {}, { outcome: "number" })).toThrow(/are equal/);
});

test("each class against the rest, and all together", () => {
  const found = comparisons("type", cycle("a", "b", "rest"), {}, { pairings: ["rest", "together"] });
  expect(found.map(({ classes }) => classes.map(({ name, samples }) => `${name} ${samples.length}`).join())).toEqual([
    "a 4,b 4,rest 4",
    "a 4,the others 8",
    "b 4,the others 8",
    "rest 4,the others 8",
  ]);
  expect(kinds("type", cycle("a", "b"), {}, { pairings: ["pairs", "rest", "together"] })).toEqual(["pair"]);
});
