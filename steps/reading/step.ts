import { csvIfAny } from "../../store/csv.ts";
import { defineStep } from "../step.ts";
import { readingMethods } from "./methods-text.ts";

export const readingStep = defineStep({
  name: "reading",
  scope: "run",
  outcomes: "any",
  chosen: "always",
  files(arrays) {
    // A dataset's pairings share one reading.
    const readings = new Map(arrays.map(({ dataset, array }) => [dataset, array?.reading ?? []]));
    const rows = [...readings].flatMap(([dataset, reading]) => reading.map((decision) => ({ dataset, ...decision })));
    return csvIfAny("reading.csv", rows, {
      dataset: ({ dataset }) => dataset,
      role: ({ role }) => role,
      count: ({ count }) => count,
      names: ({ names }) => names.join("; "),
      why: ({ why }) => why,
    });
  },
  methods: readingMethods,
});
