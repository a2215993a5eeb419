import { groups } from "d3-array";
import { jointReading } from "../../catalog/reading.ts";
import { csvIfAny } from "../../store/csv.ts";
import { defineStep } from "../step.ts";
import { readingMethods } from "./methods-text.ts";

export const readingStep = defineStep({
  name: "reading",
  scope: "run",
  outcomes: "any",
  chosen: "always",
  files(arrays) {
    const rows = groups(arrays, ({ dataset }) => dataset).flatMap(([dataset, own]) =>
      jointReading(own.map(({ array }) => array?.reading)).map((decision) => ({ dataset, ...decision })),
    );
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
