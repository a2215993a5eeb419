import * as z from "zod";
import { isControl } from "../../catalog/pairings.ts";
import { designPrinciples, PRINCIPLES } from "../../discriminant/design-principles.ts";
import { unitCount } from "../../methods/statistics/design.ts";
import { rowsOf } from "../../store/codec.ts";
import { csvIfAny } from "../../store/csv.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { readDesign } from "../../tasks/read-design.ts";
import { defineTask } from "../../tasks/task.ts";
import { sampleFigures } from "../samples/tables.ts";
import { defineStep } from "../step.ts";
import { verdictFigures } from "../verdict-figures.ts";

/** One row a principle. `met` is absent where it could not be checked. */
const principleSchema = z.object({ principle: z.enum(PRINCIPLES), met: z.boolean().optional(), finding: z.string() });
const DESIGN = { name: "design", codec: rowsOf(principleSchema) };

const designTask = defineTask({
  name: "design",
  version: 2,
  params: arrayRefSchema
    .pick({ array: true, fullArray: true, patients: true, classes: true })
    .extend({ atypical: z.array(z.string()).optional(), isConfounded: z.boolean().optional() }),
  result: DESIGN.codec,
  async compute(params, { store }) {
    const full = await readDesign(store, params);
    const split = await readDesign(store, params, params.array);
    return designPrinciples({
      classes: params.classes.map((own) => ({ name: own.name, samples: own.size, isControl: isControl(own) })),
      patients: unitCount(split.design),
      atypical: params.atypical,
      isConfounded: params.isConfounded,
      setAside: full.y.length - split.y.length,
    });
  },
});

export const designStep = defineStep({
  name: "design",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "by default",
  follows: ["samples", "verdict"],
  /** The warnings are the principles that are not met. */
  figures: { ...verdictFigures, atypical: sampleFigures.atypical, designWarnings: z.array(z.enum(PRINCIPLES)) },
  async gather(job, { keep, figures: { atypical, verdict } }) {
    const principles = await keep(DESIGN, designTask, {
      ...job,
      atypical,
      isConfounded: verdict === "confounded" || undefined,
    });
    return { designWarnings: principles.filter(({ met }) => met === false).map(({ principle }) => principle) };
  },
  files: async ({ rows }) =>
    csvIfAny("design.csv", await rows(DESIGN), {
      principle: ({ principle }) => principle,
      met: ({ met }) => met,
      finding: ({ finding }) => finding,
    }),
  page: async ({ rows }) => ({ design: await rows(DESIGN) }),
  columns: { design_warnings: ({ figures }) => figures?.designWarnings?.join("; ") },
});
