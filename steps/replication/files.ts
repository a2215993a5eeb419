import { CLIP } from "../../methods/panels/candidates.ts";
import { type PanelModel, panelModel } from "../../methods/panels/model.ts";
import type { Estimate } from "../../methods/statistics/wilson.ts";
import { type Columns, csvIfAny, type Files, toCsv } from "../../store/csv.ts";
import type { GroupResults } from "../results.ts";
import { YARDSTICK_COLUMNS } from "../signatures/files.ts";
import { higherIn } from "./higher-in.ts";
import { type ContrastFigures, type GeneRow, REPLICATION, type StoredReplication } from "./tables.ts";

type Results = GroupResults<{ contrast?: ContrastFigures }>;

/** Sums of thirds and sevenths leave a last digit that would hide that two errors add up to 100. */
const DECIMALS = 8;

function withInterval<Row>(name: string, of: (row: Row) => Estimate | undefined): Columns<Row> {
  const part = (field: keyof Estimate) => (row: Row) => {
    const value = of(row)?.[field];
    return value && Number(value.toFixed(DECIMALS));
  };
  return { [name]: part("value"), [`${name}_lower`]: part("lower"), [`${name}_upper`]: part("upper") };
}

export const contrastFolder = (groupName: string): string =>
  `contrasts/${groupName.slice(groupName.indexOf("~") + 1)}/`;

export const CONTRAST_COLUMNS: Columns<ContrastFigures & { title: string }> = {
  contrast: ({ title }) => title,
  studies: ({ studies }) => studies,
  verdict: ({ verdict }) => verdict,
  class1: ({ classes }) => classes[0],
  class2: ({ classes }) => classes[1],
  panel_size: ({ panel }) => panel.length,
  panel: ({ panel }) => panel.join("; "),
  balanced_error: ({ balancedError }) => balancedError,
  auc: ({ auc }) => auc,
  notes: ({ notes }) => notes.join(" "),
  p: ({ p }) => p,
};

/** Its rows of the two tables at the top of the export. */
export async function runFiles({ title, figures: { contrast }, read }: Results): Promise<Files> {
  const [result] = await read(REPLICATION);
  if (!contrast) return {};
  const rows = result.leftOut.map((row, index) => ({ ...contrast.arrays[index], ...row }));
  type Row = (typeof rows)[number];
  return {
    "contrasts.csv": toCsv(CONTRAST_COLUMNS, [{ ...contrast, title }]),
    "replication.csv": toCsv<Row>(
      {
        contrast: () => title,
        dataset: ({ dataset }) => dataset,
        array: ({ array }) => array,
        study: ({ study }) => study + 1,
        samples: ({ samples }) => samples.length,
        panel_size: ({ panelSize }) => panelSize,
        ...withInterval<Row>("balanced_error", ({ balancedError }) => balancedError),
        ...withInterval<Row>("auc", ({ auc }) => auc),
        ...withInterval<Row>("sensitivity", ({ performance }) => performance?.sensitivity),
        ...withInterval<Row>("specificity", ({ performance }) => performance?.specificity),
        panel: ({ genes }) => genes.join("; "),
        findings: ({ findings }) => findings.join("; "),
        joint_genes: ({ jointGenes }) => jointGenes,
      },
      rows,
    ),
  };
}

/** What goes into the contrast's own folder. */
export async function contrastFiles({ name, title, figures: { contrast }, read }: Results): Promise<Files> {
  const [result] = await read(REPLICATION);
  if (!contrast) return {};
  const nameOf = (array: number): string => contrast.arrays[array].array;
  const { classes } = contrast;
  const studies = studyNames(result, contrast);
  const effectColumns: Columns<Partial<GeneRow>> = {
    higher_in: (row) => classes[higherIn(result, row) ?? -1],
    studies: ({ effects }) => effects?.filter((effect) => effect !== undefined).length,
    effect: ({ effect }) => effect,
    effect_lower: ({ lower }) => lower,
    effect_upper: ({ upper }) => upper,
    p: ({ p }) => p,
    q: ({ q }) => q,
    tau2: ({ betweenVariance }) => betweenVariance,
    i2: ({ heterogeneity }) => heterogeneity,
    heterogeneity_p: ({ heterogeneityP }) => heterogeneityP,
    measured_in: ({ effects }) => studies.filter((_, place) => effects?.[place] !== undefined).join("; "),
  };
  for (const [place, study] of studies.entries()) {
    effectColumns[`effect:${study}`] = ({ effects }) => effects?.[place];
    effectColumns[`se:${study}`] = ({ standardErrors }) => standardErrors?.[place];
  }
  const panel = result.panel.map((own) => ({ ...result.genes.find(({ gene }) => gene === own.gene), ...own }));
  const scores = result.leftOut.flatMap(({ samples }, array) => samples.map((sample) => ({ ...sample, array })));
  const { all = [], byArray = [] } = result.yardsticks ?? {};
  const yardsticks = [all, ...byArray].flatMap((own, place) =>
    own.map((row) => ({ ...row, array: place > 0 ? nameOf(place - 1) : undefined })),
  );
  const model = jointModel(result, title, contrast);
  const files: Files = {
    ...(model && { "panel.json": [`${JSON.stringify(model, undefined, 1)}\n`] }),
    ...csvIfAny("panel.csv", panel, {
      gene: ({ gene }) => gene,
      coefficient: ({ coefficient }) => coefficient,
      times_chosen: ({ timesChosen }) => timesChosen,
      ...effectColumns,
    }),
    ...csvIfAny("genes.csv", result.genes, { gene: ({ gene }) => gene, ...effectColumns }),
    ...csvIfAny("scores.csv", scores, {
      array: ({ array }) => nameOf(array),
      sample: ({ id }) => id,
      class: ({ label }) => classes[label],
      score: ({ score }) => score,
      predicted: ({ score }) => (score === undefined ? undefined : classes[score > 0 ? 0 : 1]),
    }),
    ...csvIfAny("study-by-study.csv", result.transfers, {
      trained_on: ({ from }) => nameOf(from),
      scored_in: ({ to }) => nameOf(to),
      kind: ({ kind }) => kind,
      set: ({ set }) => set,
      m2: ({ m2 }) => m2,
      genes: ({ size }) => size,
      genes_found: ({ found }) => found,
      ...withInterval<{ balancedError?: Estimate }>("balanced_error", ({ balancedError }) => balancedError),
      ...withInterval<{ auc?: Estimate }>("auc", ({ auc }) => auc),
    }),
    ...csvIfAny("signatures.csv", yardsticks, {
      left_out: (row) => row.array,
      studies: (row) => row.studies,
      ...YARDSTICK_COLUMNS,
    }),
    ...csvIfAny("shared-samples.csv", result.shared, {
      array1: ({ firstArray }) => nameOf(firstArray),
      sample1: ({ first }) => first,
      array2: ({ secondArray }) => nameOf(secondArray),
      sample2: ({ second }) => second,
      correlation: ({ correlation }) => correlation,
    }),
  };
  return Object.fromEntries(Object.entries(files).map(([file, content]) => [contrastFolder(name) + file, content]));
}

/** A study goes by its datasets' names. */
export function studyNames({ pooledStudies }: StoredReplication, { arrays }: ContrastFigures): string[] {
  return pooledStudies.map((own) => [...new Set(own.map((array) => arrays[array].dataset))].join("+"));
}

export function jointModel(
  result: StoredReplication,
  title: string,
  { classes, control, verdict }: ContrastFigures,
): PanelModel | undefined {
  const { panel, covariance, training, assay } = result;
  if (panel.length === 0 || !verdict) return undefined;
  const genes = panel.map(({ gene, symbol, coefficient }) => ({
    gene,
    symbol,
    coefficient,
    lower: -CLIP,
    upper: CLIP,
    centre: 0,
    standIns: [],
  }));
  const preparation = { assay, scale: "log", softening: 0, brightness: 0 } as const;
  const model = panelModel(
    { array: title, verdict, classes: [classes[0], classes[1]], control, preparation },
    { genes, covariance },
  );
  return { ...model, standardised: true, training };
}
