import { count } from "../../catalog/wording.ts";
import { estimateTotal } from "../../discriminant/splits/estimate-total.ts";
import { isType1, isUndecided } from "../../discriminant/splits/gene-sets.ts";
import { undecided } from "../../discriminant/splits/undecided.ts";
import type { Cell } from "../../store/csv.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { defineTask } from "../../tasks/task.ts";
import { explainUndecided, lsdFigures } from "../lsd/step.ts";
import { splitSeconds } from "../split-cost.ts";
import { type ArrayStep, defineStep, type FiguresOf, type OptionsOf } from "../step.ts";
import { unit } from "../units.ts";
import { type Kind, SETS, seedOption, splitFigures, splitOptions, TOTAL } from "./tables.ts";
import { genesToSplit, seededParams, splitTask, type1Sets } from "./task.ts";

const totalTask = defineTask({
  name: "total",
  version: 1,
  reads: [splitTask],
  params: seededParams,
  result: TOTAL.sm.codec,
  async compute(params, context) {
    const found = (await type1Sets(context, params)).map(({ genes }) => genes);
    const options = { ...params, genes: await genesToSplit(context, params) };
    return { estimate: await estimateTotal(await loadArray(context, params.array), options, found, params.seed) };
  },
});

const SHARES = { sm: 0.4, bgs: 0.6 };
const options = { ...splitOptions, ...seedOption };
const figures = { ...lsdFigures, ...splitFigures };
type Options = OptionsOf<typeof options>;
type SplitFigures = FiguresOf<typeof figures>;

function splitStep(kind: Kind): ArrayStep<Options, SplitFigures, object> {
  return {
    name: kind,
    scope: "array",
    outcomes: ["two-classes"],
    chosen: "by default",
    needs: () => ["lsd"],
    follows: kind === "sm" ? ["lsd"] : ["lsd", "sm"],
    seconds: (size) => SHARES[kind] * splitSeconds(size),
    isSerial: true,
    async units(job, find) {
      const waits = kind === "bgs" && job.bgsInSm !== undefined && !(await find(splitTask, { ...job, kind: "sm" }));
      return waits ? [] : [unit(splitTask, { ...job, kind })];
    },
    async gather(job, { keep, context, figures: { mnm, undecided: noted } }) {
      const all = await keep(SETS[kind], splitTask, { ...job, kind });
      const sets = all.filter(isType1).length;
      const total = sets === job.maxSets ? await keep(TOTAL[kind], totalTask, { ...job, kind }) : undefined;
      const open = noted ? undefined : all.find(isUndecided);
      const cause = open && undecided((await loadArray(context, job.array)).input, open.genes);
      const why = cause && (await explainUndecided(context, job.array, cause));
      return {
        ...(why && {
          undecided: `Whether the genes after ${kind.toUpperCase()} ${sets} separate is undecided: ${why}`,
        }),
        // The leftover of an array that is not LSD holds all of its genes.
        ...(mnm === undefined && all[0] && { mnm: all[0].mnm, mnmLower: all[0].mnmLower }),
        ...(kind === "sm"
          ? { sms: sets, smsEstimated: total?.estimate }
          : { bgss: sets, bgssEstimated: total?.estimate }),
      };
    },
  };
}

const withTotal = (sets?: number, total?: number): Cell => (total === undefined ? sets : `${sets} (of ~${total})`);

export const smStep = defineStep({
  ...splitStep("sm"),
  options,
  figures,
  columns: { sms: ({ figures }) => figures?.sms, sms_estimated: ({ figures }) => figures?.smsEstimated },
  terminal: { SMs: ({ figures }) => withTotal(figures?.sms, figures?.smsEstimated) },
  methods: ({ options: { loops } }) => ({
    sets: [
      `The genes were split into disjoint separating sets (SMs) by repeatedly taking the separator with the least L1 norm${loops > 0 ? `, reweighted at most ${count(loops, "time")}` : ""}.`,
    ],
  }),
});

export const bgsStep = defineStep({
  ...splitStep("bgs"),
  options,
  figures,
  implied: ({ bgsInSm }) => bgsInSm !== undefined,
  needs: ({ bgsInSm }) => (bgsInSm === undefined ? ["lsd"] : ["sm"]),
  objection: ({ bgsInSm = 0, maxSets = bgsInSm }) =>
    bgsInSm > maxSets ? `--bgs-in-sm: there is no SM ${bgsInSm} with --max-sets ${maxSets}.` : undefined,
  columns: { bgss: ({ figures }) => figures?.bgss, bgss_estimated: ({ figures }) => figures?.bgssEstimated },
  terminal: { BGSs: ({ figures }) => withTotal(figures?.bgss, figures?.bgssEstimated) },
  notes: ({ bgsInSm }) => [{ applies: () => bgsInSm, text: () => `BGSs were sought inside SM ${bgsInSm} only.` }],
  methods: ({ options: { bgsInSm } }) => ({
    sets: [
      `A split into sets from which no gene can be dropped (BGSs) was made ${bgsInSm ? `within SM ${bgsInSm}` : "from all genes"}.`,
    ],
  }),
});
