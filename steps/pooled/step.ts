import { groups, sum } from "d3-array";
import { studyOf } from "../../catalog/contrasts.ts";
import { byCodePoint, fold } from "../../catalog/labels.ts";
import { count } from "../../catalog/wording.ts";
import { headlineFor, OUTCOME_KINDS, outcomeType } from "../../methods/outcomes/index.ts";
import { type NamedPanel, type PanelModel, panelModel } from "../../methods/panels/model.ts";
import { jointAssay } from "../../methods/preparation/assay.ts";
import { csvIfAny, type Files } from "../../store/csv.ts";
import { estimateColumns } from "../panels/estimate-columns.ts";
import { coefficientColumns } from "../panels/readings.ts";
import { panelOptions } from "../panels/tasks.ts";
import { contrastFolder } from "../replication/files.ts";
import type { GroupResults, Member } from "../results.ts";
import { defineStep } from "../step.ts";
import { verdictFigures } from "../verdict-figures.ts";
import { POOLED, type PooledFigures, type PooledResult, pooledFigures } from "./tables.ts";
import { pooledTask } from "./task.ts";

/** Values are held in single precision, and once more in double. */
const BYTES_PER_VALUE = 12;
const SECONDS_PER_VALUE = 4e-7;

/** Arrays ask the same question only if their entries say so: "survival" alone names no endpoint. */
function questionOf({ array: { contrast, outcome, classes } }: Member): string | undefined {
  const names = outcome === "classes" ? classes.map(({ name }) => fold(name)) : [];
  return contrast && outcome && [fold(contrast), outcome, ...names].join("\n");
}

/** Replication for survival, a number, or several classes together. */
export const pooledStep = defineStep({
  name: "pooled",
  scope: "group",
  outcomes: OUTCOME_KINDS.filter((kind) => kind !== "two-classes"),
  chosen: "always",
  follows: ["verdict"],
  options: { panelSize: panelOptions.panelSize },
  figures: { ...verdictFigures, ...pooledFigures },
  groups: (members, { steps }) =>
    groups(steps.includes("replication") ? members.filter(questionOf) : [], questionOf)
      .map(([, arrays]) => arrays.sort((a, b) => byCodePoint(a.array.name, b.array.name)))
      .filter((arrays) => arrays.length > 1)
      .map((arrays) => ({ title: `${arrays[0].array.contrast}, ${arrays[0].array.outcome}`, arrays })),
  seconds: (arrays) => SECONDS_PER_VALUE * arrays.length * sum(arrays, (own) => own.sampleCount * own.geneCount),
  bytesHeld: ({ sampleCount, geneCount }) => BYTES_PER_VALUE * sampleCount * geneCount,
  async gather({ arrays: all, panelSize }, { keep }) {
    const [{ outcome = "survival", classes }] = all.map(({ array }) => array);
    const isFlawed = ({ array, figures }: (typeof all)[number]): boolean =>
      array.preselected || figures.verdict === "confounded";
    const arrays = all.filter((own) => !isFlawed(own)).map(({ array }) => array);
    const members = arrays.map((array) => ({ ...array, study: studyOf(array), isFlipped: false, panel: [], sets: [] }));
    const result =
      arrays.length > 1
        ? await keep(POOLED, pooledTask, { members, outcome, classes: classes.length, panelSize })
        : undefined;
    const notes = [
      ...all.filter(isFlawed).map(({ array }) => `${array.name} is left out, since it is confounded or preselected.`),
      result?.sharedSamples ? `${count(result.sharedSamples, "sample")} stood in two studies, and counted once.` : [],
      result?.verdict
        ? `The panels were chosen among the ${count(result.commonGenes, "gene")} that every study measures.`
        : "There are no two independent studies with a gene in common.",
    ].flat();
    return {
      pooled: {
        outcome,
        headline: headlineFor(outcome, classes.length),
        verdict: result?.verdict,
        studies: result?.studies ?? arrays.length,
        arrays: arrays.map(({ name }) => name),
        leftOut: result?.leftOut ?? [],
        hazardRatio: result?.hazardRatio,
        panel: result?.panel?.genes.map(({ gene }) => gene) ?? [],
        notes,
      },
    };
  },
  files: pooledFiles,
  runFiles: ({ title, figures: { pooled } }) =>
    csvIfAny("pooled.csv", pooled ? [pooled] : [], {
      contrast: () => title,
      outcome: ({ outcome }) => outcome,
      studies: ({ studies }) => studies,
      verdict: ({ verdict }) => verdict,
      ...RATIO_COLUMNS,
      panel: ({ panel }) => panel.join("; "),
    }),
  async page(results): Promise<{ joint?: JointPanel }> {
    const [result] = await results.read(POOLED);
    return { joint: result && jointPanel(results, result) };
  },
  methods: ({ groups: all }) => ({
    evidence: [
      all.some(({ figures }) => figures?.pooled?.verdict) &&
        "For outcomes other than two classes, the genes common to all studies were standardised within each, and each study in turn tested the panel chosen from the others.",
      all.some(({ figures }) => figures?.pooled?.hazardRatio) && "Hazard ratios were pooled in a random-effects model.",
    ],
  }),
});

type WithRatio = Pick<PooledResult, "hazardRatio">;
const RATIO_COLUMNS = {
  ...estimateColumns(outcomeType("survival").measures.slice(1), ({ hazardRatio }: WithRatio) => ({ hazardRatio })),
  p: ({ hazardRatio }: WithRatio) => hazardRatio?.p,
  heterogeneity: ({ hazardRatio }: WithRatio) => hazardRatio?.heterogeneity,
};

type Results = GroupResults<{ pooled?: PooledFigures }>;

export interface JointPanel {
  /** panel.json. */
  model: PanelModel;
  genes: ({ own: NamedPanel["genes"][number] } & WithRatio)[];
}

function jointPanel({ title, arrays, figures: { pooled } }: Results, result: PooledResult): JointPanel | undefined {
  if (!result.panel || !pooled) return undefined;
  const classes = arrays[0].array.classes.map((own) => own.name);
  const preparation = {
    assay: jointAssay(arrays.map(({ array }) => array.assay)),
    scale: "log",
    softening: 0,
    brightness: 0,
  } as const;
  const model = panelModel(
    { array: title, verdict: pooled.verdict, outcome: pooled.outcome, classes, preparation },
    result.panel,
  );
  const genes = result.panel.genes.map((own, place) => ({ own, hazardRatio: result.geneRatios[place] }));
  return { model: { ...model, standardised: true }, genes };
}

async function pooledFiles(results: Results): Promise<Files> {
  const { name, figures, read } = results;
  const [[result], { pooled }] = [await read(POOLED), figures];
  const joint = result && jointPanel(results, result);
  if (!joint || !pooled) return {};
  const { model, genes } = joint;
  const folder = contrastFolder(name);
  type Row = PooledResult["leftOut"][number];
  return {
    [`${folder}/panel.json`]: [`${JSON.stringify(model, undefined, 1)}\n`],
    ...csvIfAny(`${folder}/panel.csv`, genes, {
      gene: ({ own }) => own.gene,
      ...coefficientColumns(pooled.outcome, model.classes),
      ...(pooled.outcome === "survival" && RATIO_COLUMNS),
    }),
    ...csvIfAny(`${folder}/left-out.csv`, result.leftOut, {
      array: ({ array }) => pooled.arrays[array],
      joint_panel_genes: ({ inJointPanel }) => inJointPanel,
      ...estimateColumns(outcomeType(pooled.outcome).measures, ({ performance }: Row) => performance),
    }),
  };
}
