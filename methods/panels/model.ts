import * as z from "zod";
import { outcomeKindSchema, performanceSchema } from "../outcomes/index.ts";
import { scoresOfSample } from "../outcomes/target.ts";
import { preparationSchema, withFillsOf } from "../preparation/preparation.ts";
import type { TestedPanel } from "./find-panels.ts";
import { trainingSummarySchema } from "./training-summary.ts";

/** `gene` is one of `distinctIds`, and `position` its place in the training table, from 1. */
const measured = {
  gene: z.string(),
  position: z.int().optional(),
  symbol: z.string(),
  lower: z.number(),
  upper: z.number(),
  centre: z.number(),
};
export const namedPanelSchema = z.object({
  genes: z
    .array(
      z.object({
        ...measured,
        coefficient: z.number(),
        /** For several classes: one for each class's score. `coefficient` is then the first. */
        coefficients: z.array(z.number()).optional(),
        standIns: z.array(z.object({ ...measured, correlation: z.number(), slope: z.number() })),
      }),
    )
    .min(1),
  /** One for each score. Absent means 0. */
  intercepts: z.array(z.number()).optional(),
  covariance: z.array(z.array(z.number())),
  logOddsPerScore: z.number().optional(),
  heldOut: performanceSchema.optional(),
});

/** `panel.json`: all that is needed to score a sample. For two classes, a positive score means the first. */
export const panelModelSchema = z.object({
  format: z.literal("matryoshka-panel"),
  version: z.literal(1),
  /** Where it was trained, and the verdict there. */
  array: z.string().optional(),
  verdict: z.string().optional(),
  /** Absent for two classes. */
  outcome: outcomeKindSchema.optional(),
  classes: z.array(z.string()).min(1),
  /** The class that was declared to be the control. Otherwise the names tell. */
  control: z.string().optional(),
  preparation: preparationSchema,
  /** A joint panel: each gene is standardised within the new cohort, and the threshold is placed there. */
  standardised: z.boolean().optional(),
  ...namedPanelSchema.shape,
  training: trainingSummarySchema.optional(),
});

export type Measured = z.infer<z.ZodObject<typeof measured>>;
export type PanelModel = z.infer<typeof panelModelSchema>;
/** A `TestedPanel` with its genes by name. */
export type NamedPanel = z.infer<typeof namedPanelSchema>;

export function declaredClasses({
  classes,
  control,
}: Pick<PanelModel, "classes" | "control">): { name: string; isControl?: boolean }[] {
  return classes.map((name) => (name === control ? { name, isControl: true } : { name }));
}

export interface GeneLabels {
  ids: readonly string[];
  /** As shown: one text a gene. */
  symbols?: readonly string[];
}

export function namePanel(panel: TestedPanel, { ids, symbols }: GeneLabels): NamedPanel {
  const named = (gene: number): Pick<Measured, "gene" | "position" | "symbol"> => ({
    gene: ids[gene],
    position: gene + 1,
    symbol: symbols?.[gene] ?? "",
  });
  const { intercepts, covariance, logOddsPerScore, heldOut } = panel;
  const hasSeveral = panel.coefficients.length > panel.genes.length;
  const genes = panel.genes.map((gene, place) => ({
    ...named(gene),
    coefficient: panel.coefficients[place],
    coefficients: hasSeveral ? scoresOfSample(panel.coefficients, place, panel.genes.length) : undefined,
    lower: panel.lower[place],
    upper: panel.upper[place],
    centre: panel.centres[place],
    standIns: panel.standIns[place].map((standIn) => ({ ...standIn, ...named(standIn.gene) })),
  }));
  return { genes, intercepts, covariance, logOddsPerScore, heldOut };
}

export function panelModel(
  about: Pick<PanelModel, "array" | "verdict" | "outcome" | "classes" | "control" | "preparation" | "training">,
  panel: NamedPanel,
): PanelModel {
  const { preparation: whole, training, ...origin } = about;
  const used = new Set(panel.genes.flatMap((own) => [own, ...own.standIns]).map(({ gene }) => gene));
  const preparation = withFillsOf(whole, used);
  return { format: "matryoshka-panel", version: 1, ...origin, ...panel, preparation, training };
}
