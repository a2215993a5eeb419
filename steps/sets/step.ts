import { lsdFigures } from "../lsd/step.ts";
import { defineStep } from "../step.ts";
import { splitFiles } from "./files.ts";

/** Reports the splits' sets together with what `cv` and `mnm` found out about them. */
export const setsStep = defineStep({
  name: "sets",
  scope: "array",
  chosen: "always",
  figures: lsdFigures,
  files: splitFiles,
});
