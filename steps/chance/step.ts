import { groups, mean, range, sum } from "d3-array";
import { chanceText, count } from "../../catalog/wording.ts";
import { SHUFFLED_SPLITS } from "../../discriminant/method1/count-perfect.ts";
import { csvIfAny, type Files } from "../../store/csv.ts";
import { cvFigures } from "../cv/tables.ts";
import { batchesOf, cvOptions, method1Task } from "../cv/tasks.ts";
import type { ArrayResults, Kept } from "../results.ts";
import { type Kind, kindSchema, SETS, splitFigures } from "../split/tables.ts";
import { splitKinds, splitTask } from "../split/task.ts";
import { firstSetsSeconds, splitSeconds } from "../split-cost.ts";
import {
  type ArrayJob,
  defineStep,
  type FiguresOf,
  type Find,
  type Gathering,
  type OptionsOf,
  type Size,
} from "../step.ts";
import { type Unit, unit } from "../units.ts";
import { chanceMethods } from "./methods-text.ts";
import { seedsTask, shuffledSplitTask } from "./perfect-counts.ts";
import {
  chanceFigures,
  PERMUTATION_TEST,
  SEEDS,
  SHUFFLED_SPLIT,
  type ShownPermutations,
  testOptions,
} from "./tables.ts";
import { permutationTask } from "./test-task.ts";

const options = { ...cvOptions, ...testOptions };
const figures = { ...splitFigures, ...cvFigures, ...chanceFigures };
type Job = ArrayJob<OptionsOf<typeof options>>;
type ChanceFigures = FiguresOf<typeof figures>;
type Results = ArrayResults<ChanceFigures, { seed: number }>;

const kindsCounted = (job: Pick<Job, "steps">): Kind[] => (job.steps.includes("cv") ? splitKinds(job) : []);

const TEST_SECONDS = { fixed: 0.1, perValue: 3e-7 };
/** As a share of a split's own cost. */
const SEEDS_COST = 0.15;
/** A shuffled split is followed through about this share of its genes, and less far the more samples there are. */
const SHARE_FOLLOWED = { most: 0.3, timesSamples: 12 };

function partsOfCost(size: Size, options: Pick<Job, "steps">): Record<"test" | "seeds" | "shuffled", number> {
  const kinds = kindsCounted(options).length;
  const split = splitSeconds(size) / kindSchema.options.length;
  const followed = Math.min(SHARE_FOLLOWED.most, SHARE_FOLLOWED.timesSamples / size.sampleCount);
  return {
    test: TEST_SECONDS.fixed + TEST_SECONDS.perValue * size.sampleCount * size.geneCount,
    seeds: kinds * SEEDS_COST * split,
    shuffled: kinds * SHUFFLED_SPLITS * (followed * split + firstSetsSeconds(size, 1)),
  };
}

export const chanceStep = defineStep({
  name: "chance",
  scope: "array",
  outcomes: "any",
  chosen: "by default",
  follows: ["sm", "bgs", "cv"],
  isAnswer: true,
  needs: () => ["survey"],
  options,
  figures,
  seconds: (size, options) => sum(Object.values(partsOfCost(size, options))),
  units,
  async gather(job, gathering) {
    const { lsd1, lsd2 } = gathering.figures;
    const hasPerfect = (lsd1 ?? 0) + (lsd2 ?? 0) > 0;
    const sm = await countsByChance({ ...job, kind: "sm" }, gathering, lsd1, hasPerfect);
    const bgs = await countsByChance({ ...job, kind: "bgs" }, gathering, lsd2, hasPerfect);
    const counts = {
      lsd1Chance: sm.shuffled,
      lsd2Chance: bgs.shuffled,
      lsd1Range: sm.overSeeds,
      lsd2Range: bgs.overSeeds,
    };
    const { p, leastP, shuffles } = await gathering.keep(PERMUTATION_TEST, permutationTask, job);
    return { chanceP: p, leastP, shuffles, ...counts };
  },
  files: async (results) => ({ ...(await shufflesFile(results)), ...(await countsFile(results)) }),
  page: async (results) => ({ permutations: await shownPermutations(results) }),
  columns: {
    chance_p: ({ figures }) => figures?.chanceP,
    shuffles: ({ figures }) => figures?.shuffles,
    lsd1_chance: ({ figures }) => figures?.lsd1Chance,
    lsd2_chance: ({ figures }) => figures?.lsd2Chance,
    lsd1_least: ({ figures }) => figures?.lsd1Range?.least,
    lsd1_greatest: ({ figures }) => figures?.lsd1Range?.greatest,
    lsd2_least: ({ figures }) => figures?.lsd2Range?.least,
    lsd2_greatest: ({ figures }) => figures?.lsd2Range?.greatest,
  },
  terminal: {
    p: ({ figures }) => chanceText(figures?.chanceP),
  },
  notes: () => [
    {
      applies: ({ figures }) => (figures?.lsd1Chance ?? figures?.lsd2Chance) !== undefined,
      text: () => "Beside LSD1 and LSD2, in ( ) is what shuffled labels give, in [ ] the range over seeds.",
    },
  ],
  methods: chanceMethods,
});

async function units(job: Job, find: Find): Promise<Unit[]> {
  const kinds = kindsCounted(job);
  const costs = partsOfCost(job, job);
  const whole = sum(Object.values(costs));
  const listed = [unit(permutationTask, job, costs.test / whole)];
  let hasPerfect = false;
  for (const kind of kinds) {
    const batches = batchesOf(job, kind, (await find(splitTask, { ...job, kind })) ?? []);
    for (const batch of batches) {
      listed.push(unit(seedsTask, batch, costs.seeds / whole / kinds.length / batches.length));
      hasPerfect ||= (await find(method1Task, batch))?.some(({ m2 }) => m2 === 0) ?? false;
    }
  }
  const share = costs.shuffled / whole / SHUFFLED_SPLITS / kinds.length;
  for (const kind of hasPerfect ? kinds : []) {
    listed.push(...range(SHUFFLED_SPLITS).map((shuffle) => unit(shuffledSplitTask, { ...job, kind, shuffle }, share)));
  }
  return listed;
}

async function countsByChance(
  job: Job & { kind: Kind },
  gathering: Gathering<ChanceFigures>,
  realCount: number | undefined,
  hasPerfect: boolean,
): Promise<{ shuffled?: number; overSeeds?: ChanceFigures["lsd1Range"] }> {
  if (realCount === undefined) return {};
  const { keep, rows } = gathering;
  for (const batch of batchesOf(job, job.kind, await rows(SETS[job.kind])))
    await keep(SEEDS[job.kind], seedsTask, batch);
  const bySeed = [realCount, ...(await furtherSeeds(gathering, job.kind)).map(({ perfect }) => perfect)];
  const byShuffle = [];
  for (const shuffle of hasPerfect ? range(SHUFFLED_SPLITS) : []) {
    byShuffle.push((await keep(SHUFFLED_SPLIT[job.kind], shuffledSplitTask, { ...job, shuffle })).perfect);
  }
  return { shuffled: mean(byShuffle), overSeeds: { least: Math.min(...bySeed), greatest: Math.max(...bySeed) } };
}

/** The counts of all batches. */
async function furtherSeeds({ rows }: Kept, kind: Kind): Promise<{ seed: number; perfect: number }[]> {
  return groups(await rows(SEEDS[kind]), ({ seed }) => seed).map(([seed, counts]) => ({
    seed,
    perfect: sum(counts, ({ perfect }) => perfect),
  }));
}

async function shufflesFile(results: Results): Promise<Files> {
  const [test] = await results.read(PERMUTATION_TEST);
  if (!test) return {};
  return csvIfAny("shuffles.csv", [...[test.statistic, ...test.shuffled].entries()], {
    labels: ([shuffle]) => (shuffle === 0 ? "real" : "shuffled"),
    shuffle: ([shuffle]) => shuffle || undefined,
    statistic: ([, statistic]) => statistic,
  });
}

async function shownPermutations({ read }: Results): Promise<ShownPermutations | undefined> {
  const [test] = await read(PERMUTATION_TEST);
  if (!test) return undefined;
  const { p, statistic: real, shuffled, shuffles } = test;
  if (shuffled.length === 0) return `No samples can trade labels, so ${chanceText(p, "p")}.`;
  const rest = shuffled.length < shuffles ? `p rests on ${count(shuffles)} shuffles in all.` : "";
  return { real, shuffled, axis: "How closely the genes follow the labels", side: "right", rest };
}

async function countsFile(results: Results): Promise<Files> {
  const { read, figures } = results;
  const { seed } = results.options;
  const rows: {
    kind: string;
    shuffle?: number;
    seed: number;
    sets?: number;
    perfect?: number;
    isCutShort?: boolean;
  }[] = [];
  for (const kind of kindSchema.options) {
    const [sets, perfect] = kind === "sm" ? [figures.sms, figures.lsd1] : [figures.bgss, figures.lsd2];
    const further = await furtherSeeds(results, kind);
    if (further.length > 0) rows.push(...[{ seed, perfect }, ...further].map((count) => ({ kind, sets, ...count })));
    const shuffled = await read(SHUFFLED_SPLIT[kind]);
    rows.push(...shuffled.map((count, index) => ({ kind, shuffle: index + 1, seed, ...count })));
  }
  return csvIfAny("chance.csv", rows, {
    kind: ({ kind }) => kind,
    labels: ({ shuffle }) => (shuffle === undefined ? "real" : "shuffled"),
    shuffle: ({ shuffle }) => shuffle,
    seed: (row) => row.seed,
    sets: ({ sets, isCutShort }) => (isCutShort ? undefined : sets),
    m2_zero: ({ perfect }) => perfect,
    sets_searched: ({ sets }) => sets,
  });
}
