import * as z from "zod";
import { checkLsd } from "../../discriminant/splits/check-lsd.ts";
import type { Undecided } from "../../discriminant/splits/undecided.ts";
import { readArrayValues } from "../../store/array-values.ts";
import { recordOf } from "../../store/codec.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import type { Context } from "../../tasks/context.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { defineTask } from "../../tasks/task.ts";
import { type Reference, SHINMURA_2016 } from "../methods-text.ts";
import type { Table } from "../results.ts";
import { firstSetsSeconds } from "../split-cost.ts";
import { defineStep } from "../step.ts";

const SHINMURA_2019: Reference = [
  "Shinmura 2019",
  "Shinmura S (2019). High-dimensional Microarray Data Analysis. Springer.",
];

/**
 * For "yes", a hyperplane in the input's units. For "no", the samples' weights in a point of both convex hulls.
 * If it is undecided, the samples that are the likely cause.
 */
const lsdSchema = z.object({
  separable: z.boolean().optional(),
  genes: z.array(z.int()).optional(),
  coefficients: z.array(z.number()).optional(),
  intercept: z.number().optional(),
  /** The least Σ|b| on the standardised genes. */
  norm: z.number().optional(),
  weights: z.array(z.number()).optional(),
  cause: z.enum(["extreme", "close"]).optional(),
  samples: z.array(z.int()).optional(),
});
export const LSD: Table<z.infer<typeof lsdSchema>> = { name: "lsd", codec: recordOf(lsdSchema) };

export const lsdFigures = {
  lsd: z.boolean(),
  mnm: z.int(),
  mnmLower: z.int(),
  /** A sentence on what could not be proven, and why. Without `lsd`, it is the check itself; with it, a split's end. */
  undecided: z.string(),
};

const MOST_NAMED = 5;

/** The cause in words, with the samples' ids. */
export async function explainUndecided(
  context: Context,
  array: string,
  { cause, samples }: Omit<Undecided, "separable">,
): Promise<string> {
  const { sampleIds } = (await readArrayValues(context.store, array)).selection;
  const named = samples.slice(0, MOST_NAMED).map((sample) => sampleIds[sample]);
  const more = samples.length > MOST_NAMED ? ` and ${samples.length - MOST_NAMED} more` : "";
  return cause === "extreme"
    ? `values of ${named.join(", ")}${more} dwarf the other samples'. Correct them, or set them aside.`
    : `the classes come closer than the arithmetic can tell. Their closest samples are ${named.join(" and ")}.`;
}

const lsdTask = defineTask({
  name: "lsd",
  version: 3,
  params: arrayRefSchema.pick({ array: true }),
  result: LSD.codec,
  async compute({ array }, context) {
    const evidence = await checkLsd(await loadArray(context, array));
    if (!evidence.separable) return evidence;
    return { separable: true, genes: evidence.genes, ...evidence.plane, norm: evidence.norm };
  },
});

export const lsdStep = defineStep({
  name: "lsd",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "by default",
  isAnswer: true,
  figures: lsdFigures,
  seconds: (size) => firstSetsSeconds(size, 1),
  async gather(job, { keep, context }) {
    const { separable, cause, samples = [] } = await keep(LSD, lsdTask, job);
    if (cause) {
      const why = await explainUndecided(context, job.array, { cause, samples });
      return { mnmLower: 0, undecided: `Whether the classes separate is undecided: ${why}` };
    }
    return separable ? { lsd: true, mnm: 0, mnmLower: 0 } : { lsd: false, mnmLower: 1 };
  },
  columns: {
    lsd: ({ figures }) => figures?.lsd,
    mnm: ({ figures }) => figures?.mnm,
    mnm_lower: ({ figures }) => figures?.mnmLower,
    undecided: ({ figures }) => figures?.undecided,
  },
  terminal: {
    LSD: ({ figures }) => figures?.lsd ?? (figures?.undecided && "undecided"),
    MNM: ({ figures: { mnm, mnmLower } = {} }) => (mnm === undefined || mnm === mnmLower ? mnm : `${mnmLower}-${mnm}`),
  },
  notes: () => [
    {
      applies: ({ figures }) => figures?.undecided,
      text: (arrays) =>
        `Separability is undecided for some genes of ${arrays}. The column "undecided" of summary.csv names the samples.`,
    },
  ],
  methods: ({ cite }) => ({
    sets: [
      `Genes were standardised, and each pair of classes was checked for linear separability ${cite(SHINMURA_2016, SHINMURA_2019)}.`,
    ],
  }),
});
