import { batchOverlap, classesByBatch } from "../../methods/design/batches.ts";
import { csvIfAny, type Files } from "../../store/csv.ts";
import { readDesign } from "../../tasks/read-design.ts";
import type { ArrayResults } from "../results.ts";
import { defineStep } from "../step.ts";
import { SURVEY, surveyFigures } from "./tables.ts";
import { surveyTask } from "./task.ts";

/** What the table as a whole shows of each sample of the full array. */
export interface WholeTable {
  /** `value` is the outcome, where that is a number. */
  samples: { id: string; label: number; value?: number; batch?: string; depth: number; scores: number[] }[];
  /** Whether `depth` is a size factor, rather than a brightness. */
  isCounts: boolean;
  /** Each component's share of the variance. */
  percents: number[];
  /** `samples` are places in the list above. */
  copies: { samples: number[]; distance: number; isMixed: boolean }[];
  batches: { batch: string; sizes: [number, number] }[];
}

const SECONDS_PER_VALUE = 1.5e-7;

export const surveyStep = defineStep({
  name: "survey",
  scope: "array",
  outcomes: "any",
  chosen: "by default",
  isAnswer: true,
  figures: surveyFigures,
  seconds: ({ sampleCount, geneCount }) => SECONDS_PER_VALUE * sampleCount * geneCount,
  async gather(job, { keep, read, context: { store } }) {
    await keep(SURVEY, surveyTask, job);
    const { copies = [], batches = [] } = (await readWholeTable({ read, store, array: job })) ?? {};
    return {
      copyGroups: copies.length,
      mixedCopyGroups: copies.filter(({ isMixed }) => isMixed).length,
      ...(batches.length > 0 && { batches: batches.length, batchOverlap: batchOverlap(batches) }),
    };
  },
  files: surveyFiles,
  page: async (results) => ({ wholeTable: await readWholeTable(results) }),
  columns: {
    copy_groups: ({ figures }) => figures?.copyGroups,
    copy_groups_mixed: ({ figures }) => figures?.mixedCopyGroups,
    batches: ({ figures }) => figures?.batches,
    batch_overlap: ({ figures }) => figures?.batchOverlap,
  },
  lines({ name, figures: { batches, batchOverlap } = {} }) {
    if (batchOverlap === undefined) return [];
    return [`Batch and class overlap by ${Math.round(batchOverlap)}% in ${name}, which has ${batches} batches.`];
  },
  notes: () => [
    {
      applies: ({ figures }) => figures?.batches,
      text: () =>
        "An overlap of 0% is an even spread, and 100% means that no batch holds both classes. " +
        "p and the panel compare the classes only within a batch.",
    },
  ],
});

async function readWholeTable(
  results: Pick<ArrayResults, "read" | "store" | "array">,
): Promise<WholeTable | undefined> {
  const [survey] = await results.read(SURVEY);
  if (!survey) return undefined;
  const { selection, y, design } = await readDesign(results.store, results.array);
  const { depths, isCounts, components, copies } = survey;
  return {
    samples: selection.sampleIds.map((id, sample) => ({
      id,
      label: selection.labels[sample],
      value: results.array.outcome === "number" ? selection.outcome?.values?.[sample] : undefined,
      batch: design.blocks?.[sample],
      depth: brief(depths[sample]),
      scores: components.map(({ scores }) => brief(scores[sample])),
    })),
    isCounts,
    percents: components.map(({ percent }) => brief(percent)),
    copies: copies.map(({ samples, distance }) => ({
      samples,
      distance: Number(distance.toFixed(3)),
      isMixed: samples.some((sample) => selection.labels[sample] !== selection.labels[samples[0]]),
    })),
    batches: design.blocks && !selection.outcome ? classesByBatch(y, design.blocks) : [],
  };
}

function brief(value: number): number {
  return Number(value.toPrecision(6));
}

async function surveyFiles(results: ArrayResults): Promise<Files> {
  const table = await readWholeTable(results);
  if (!table) return {};
  const { samples, isCounts, percents, copies, batches } = table;
  type Sample = WholeTable["samples"][number];
  const className = ({ label }: Sample): string => results.array.classes[label].name;
  const copied = copies.flatMap((copy, group) => copy.samples.map((place) => ({ ...copy, ...samples[place], group })));
  return {
    ...csvIfAny("whole-table.csv", samples, {
      sample: ({ id }) => id,
      class: className,
      batch: ({ batch }) => batch,
      size_factor: ({ depth }) => (isCounts ? depth : undefined),
      brightness: ({ depth }) => (isCounts ? undefined : depth),
      ...Object.fromEntries(percents.map((_, index) => [`pc${index + 1}`, ({ scores }: Sample) => scores[index]])),
    }),
    ...csvIfAny("whole-table-components.csv", [...percents.entries()], {
      component: ([index]) => index + 1,
      percent: ([, percent]) => percent,
    }),
    ...csvIfAny("copies.csv", copied, {
      group: ({ group }) => group + 1,
      sample: ({ id }) => id,
      class: className,
      distance: ({ distance }) => distance,
      mixed_classes: ({ isMixed }) => isMixed,
    }),
    ...csvIfAny("batches.csv", batches, {
      batch: ({ batch }) => batch,
      n1: ({ sizes }) => sizes[0],
      n2: ({ sizes }) => sizes[1],
    }),
  };
}
