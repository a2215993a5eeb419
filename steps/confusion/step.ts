import { cross } from "d3-array";
import * as z from "zod";
import { list } from "../../catalog/wording.ts";
import { type Confusion, confusionOf } from "../../methods/outcomes/confusion.ts";
import { BALANCED_ERROR } from "../../methods/outcomes/measures.ts";
import { beatsGuessing } from "../../methods/verdict/criteria.ts";
import { csvIfAny } from "../../store/csv.ts";
import { readDesign } from "../../tasks/read-design.ts";
import { estimateColumns } from "../panels/estimate-columns.ts";
import { PANEL_SET, panelFigures } from "../panels/tables.ts";
import type { ArrayResults } from "../results.ts";
import { defineStep } from "../step.ts";
import { verdictFigures } from "../verdict-figures.ts";

type Results = Pick<ArrayResults<{ verdict?: string }>, "read" | "store" | "array" | "figures">;

async function readConfusion({ read, store, array, figures }: Results): Promise<Confusion | undefined> {
  const [set] = array.outcome === "classes" && figures.verdict !== "confounded" ? await read(PANEL_SET) : [];
  if (!set?.panels[0]?.heldOut) return undefined;
  const { selection, design } = await readDesign(store, array);
  return confusionOf(
    selection.labels,
    design,
    set.repeats.map(({ scores }) => scores),
  );
}

/** Which of several classes the panel takes for which. */
export const confusionStep = defineStep({
  name: "confusion",
  scope: "array",
  outcomes: ["classes"],
  chosen: "always",
  follows: ["panels", "verdict"],
  /** The pairs of classes whose held-out error is not clearly below guessing, in words. */
  figures: { ...panelFigures, ...verdictFigures, notToldApart: z.array(z.string()) },
  async gather(job, { read, figures, context: { store } }) {
    const confusion = await readConfusion({ read, store, figures, array: job });
    // Two classes that share no batch have no error of their own, so nothing shows that they are told apart.
    const isToldApart = (first: number, second: number): boolean | undefined =>
      confusion?.pairs.some(
        (pair) => pair.first === first && pair.second === second && beatsGuessing(pair.balancedError.upper),
      );
    const notToldApart =
      confusion &&
      cross(job.classes.keys(), job.classes.keys())
        .filter(([first, second]) => first < second && !isToldApart(first, second))
        .map((pair) => pair.map((label) => job.classes[label].name).join(" and "));
    return { notToldApart };
  },
  async files(results) {
    const { shares = [], pairs = [] } = (await readConfusion(results)) ?? {};
    const nameOf = (label: number): string => results.array.classes[label].name;
    const cells = shares.flatMap((row, label) => row.map((percent, called) => ({ label, called, percent })));
    return {
      ...csvIfAny("confusion.csv", cells, {
        class: ({ label }) => nameOf(label),
        predicted: ({ called }) => nameOf(called),
        percent: ({ percent }) => percent,
      }),
      ...csvIfAny("class-pairs.csv", pairs, {
        class1: ({ first }) => nameOf(first),
        class2: ({ second }) => nameOf(second),
        ...estimateColumns([BALANCED_ERROR], ({ balancedError }: Confusion["pairs"][number]) => ({ balancedError })),
      }),
    };
  },
  page: async (results) => ({ confusion: (await readConfusion(results))?.shares }),
  columns: { not_told_apart: ({ figures }) => figures?.notToldApart?.join("; ") },
  lines: ({ name, figures }) =>
    figures?.notToldApart?.length ? [`Not clearly told apart in ${name}: ${list(figures.notToldApart, String)}.`] : [],
  methods: ({ ran }) => ({
    panel: [
      ran("panels") &&
        "For several classes together, at most 20 genes were added one at a time to ridge discriminants in which each class weighed the same. The balanced error and the confusion matrix are from a repeated cross-validation, with every choice made inside each fold.",
    ],
  }),
});
