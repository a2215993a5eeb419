import { expect, test } from "vitest";
import { methodsText } from "../../report/dashboard/data/methods-text.ts";
import { optionsSchema } from "../../steps/options.ts";

/** The paragraph for a plain dataset and an odd one. */
function paragraph({ options, entry, array, figures, status = "done", ...rest } = {}) {
  const plain = { array: "id", fullArray: "id", missingGenes: 0 };
  return methodsText({
    version: "1.0.0",
    options: optionsSchema.parse({ ...options }),
    groups: [],
    ...rest,
    datasets: [{ name: "plain" }, { name: "odd", ...entry }],
    arrays: [
      { dataset: "plain", status: "done", array: { ...plain, dataset: "plain" }, figures: {} },
      { dataset: "odd", status, array: { ...plain, dataset: "odd", ...array }, figures: { ...figures } },
    ],
  }).paragraph;
}

test.each([
  [
    /From odd we left out 2 samples by our own choice \(S1, S2\)\./,
    { entry: { samples: { leftOut: [{ count: 2, ids: ["S1", "S2"], why: "samples that you excluded" }] } } },
  ],
  [/In odd, we took "T1" and "T2" as "tumour"\./, { entry: { merge: { tumour: ["T1", "T2"] } } }],
  [/accession GSE7\./, { array: { accession: "GSE7" } }],
  [
    /joint panel of Lung did not learn from odd \(it disagreed with the other studies\)/,
    {
      groups: [
        {
          title: "Lung",
          figures: { contrast: { arrays: [{ dataset: "odd", findings: ["disagrees"], isLearnedFrom: false }] } },
        },
      ],
    },
  ],
  [/counts per million in odd\./, { entry: { transform: "log-cpm" } }],
  [/moved to its training mean/, { entry: { cohortRescale: true } }],
  [/missing values were left out in odd\./, { array: { missingGenes: 2 } }],
  [/help of the labels in odd, so errors on them are optimistic/, { array: { preselected: true } }],
  [/left out of the splits in odd,/, { array: { array: "fewer" } }],
  [/kept together in 1 comparison/, { array: { patients: "id" } }],
  [/each one's first few/, { array: { patients: "id" }, version: "0.1.0" }],
  [/size factors .* in odd,/, { array: { isCounts: true } }],
  [/compared only within them/, { array: { batches: "id" } }],
  [/averaged over 3 permutations/, { figures: { lsd1Chance: 0 } }],
  [/Each study in turn was left out/, { groups: [{ figures: { contrast: { verdict: "mixed", arrays: [] } } }] }],
  [/had not finished 1 more/, { status: "stopped" }],
  [/1 more failed/, { status: "failed" }],
  [/125 cancer driver genes/, { figures: { measuresKnown: true } }],
])("the methods say %s only where it is so", (sentence, settings) => {
  expect(paragraph(settings)).toMatch(sentence);
  expect(paragraph()).not.toMatch(sentence);
});

test("the methods do not report a class that keeps its name as a merge", () => {
  const merge = { ill: ["ill"], control: ["HC"] };
  expect(paragraph({ entry: { merge } })).toContain('In odd, we took "HC" as "control".');
});

test("the methods say which p the verdict uses, and what diagnose assumes", () => {
  expect(paragraph({ figures: { verdict: "none" } })).toContain("signal if its unadjusted p was at most 0.05");
  expect(paragraph({ options: { steps: ["diagnose"] } })).toContain("assumed to be independent");
});

test.each([
  [/BGS|LSD2/, { steps: ["sm", "cv", "chance"] }],
  [/first (9|10) SMs/, { maxSets: 4 }],
  [/reweighted/, { loops: 0 }],
])("the methods do not say %s with %o", (sentence, options) => {
  const figures = { lsd1Chance: 0 };
  expect(paragraph({ options, figures })).not.toMatch(sentence);
  expect(paragraph({ figures })).toMatch(sentence);
});

test("the references are those that the paragraph cites, and a step says nothing of an outcome that it skips", () => {
  const text = (outcome) =>
    methodsText({
      options: optionsSchema.parse({}),
      groups: [],
      datasets: [{ name: "one" }],
      arrays: [{ status: "done", array: { dataset: "one", outcome }, figures: {} }],
    });
  for (const { paragraph, references } of [text(undefined), text("survival")]) {
    const years = (words) => [...new Set(words.match(/\b(19|20)\d\d(?=[);])/g))].sort();
    expect(years(references.join(" "))).toEqual(years(paragraph));
  }
  expect(text(undefined).paragraph).toMatch(/Ward clustering/);
  expect(text("survival").paragraph).toMatch(/For survival/);
  expect(text("survival").paragraph).not.toMatch(/Ward|SMs|separab/);
});
