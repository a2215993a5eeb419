import { expect, test } from "vitest";
import { storedFigures } from "../../upgrade/0.1.0/figures.ts";
import { recurringFile } from "../../upgrade/0.1.0/recurring.ts";

test("the pairings of one study count once towards a recurring symbol", () => {
  const files = recurringFile([
    { name: "a1", dataset: "a", figures: { verdict: "signal", earlySymbols: ["HPN", "ZYX", "HPN"] } },
    { name: "a2", dataset: "a", figures: { verdict: "signal", earlySymbols: ["HPN", "ZYX"] } },
    { name: "b", dataset: "b", figures: { verdict: "none", earlySymbols: ["Hpn"] } },
  ]);
  expect([...files["recurring.csv"]].join("")).toBe("symbol,datasets,datasets_with_signal,arrays\nHPN,2,1,a1; a2; b\n");
});

test("the vote's error heads an array, with a caveat that it is not the genes' own", () => {
  const errors = (value) => ({ error: { value, lower: 0, upper: 60 }, balancedError: { value, lower: 0, upper: 60 } });
  const stored = { holdout: { first: errors(30), vote: errors(20) }, lsd: false, chanceP: 1 };
  const { panel } = storedFigures.parse({ ...stored, bestPanel: { kind: "bgs", set: 2, genes: ["HPN"] } });
  expect(panel).toEqual({ genes: ["HPN"], heldOut: errors(20), caveat: expect.stringMatching(/vote.*overlap/) });
  expect(storedFigures.parse({ lsd: true })).toEqual({ lsd: true });
});
