import * as z from "zod";
import { boundMnm, screeningBudget } from "../../discriminant/mnm/bound-mnm.ts";
import { boundedSet } from "../../discriminant/splits/gene-sets.ts";
import { varyingGenes } from "../../numerics/standardise.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { defineTask } from "../../tasks/task.ts";
import { lsdFigures } from "../lsd/step.ts";
import { byKind, SETS, type SetRow, setsCodec, splitOptions } from "../split/tables.ts";
import { splitKinds, splitTask } from "../split/task.ts";
import { defineStep } from "../step.ts";
import { unit } from "../units.ts";

/** Of the search's counted work. */
const SECONDS_PER_UNIT = 7e-9;

/** A split's Type2 set, with the bounds of a longer search. */
export const BOUNDED = byKind("-mnm", setsCodec);
const WHOLE_ARRAY = { name: "mnm", codec: setsCodec };

/** Keyed by the genes, so that both splits of an array that is not LSD share one search. */
const mnmTask = defineTask({
  name: "mnm",
  version: 3,
  params: arrayRefSchema.pick({ array: true }).extend({ genes: z.array(z.int()) }),
  result: setsCodec,
  compute: async ({ array, genes }, context) => [
    boundedSet(genes, boundMnm(await loadArray(context, array), genes, { lower: 1 })),
  ],
});

/** Unless it is undecided: the search starts from the proof that there is an error. */
const leftoverOf = (sets: SetRow[] = []): number[] | undefined => sets.find((set) => set.mnmLower > 0)?.genes;

export const mnmStep = defineStep({
  name: "mnm",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "by default",
  follows: ["lsd", "sm", "bgs"],
  needs: () => ["lsd"],
  options: splitOptions,
  figures: lsdFigures,
  seconds: ({ sampleCount, geneCount }, options) =>
    SECONDS_PER_UNIT *
    Math.max(splitKinds(options).length, 1) *
    screeningBudget({ samples: sampleCount, genes: geneCount }),
  async units(job, find) {
    const splits = await Promise.all(splitKinds(job).map((kind) => find(splitTask, { ...job, kind })));
    return splits
      .map(leftoverOf)
      .flatMap((genes) => (genes ? unit(mnmTask, { ...job, genes }, 1 / splits.length) : []));
  },
  async gather(job, { keep, rows, figures, context }) {
    const bounded: SetRow[] = [];
    for (const kind of splitKinds(job)) {
      const genes = leftoverOf(await rows(SETS[kind]));
      if (genes) bounded.push(...(await keep(BOUNDED[kind], mnmTask, { ...job, genes })));
    }
    if (figures.lsd !== false) return undefined;
    const genes = varyingGenes(await loadArray(context, job.array));
    const [{ mnm, mnmLower }] = bounded.length > 0 ? bounded : await keep(WHOLE_ARRAY, mnmTask, { ...job, genes });
    return { mnm, mnmLower };
  },
});
