import * as z from "zod";
import { CLASSIFIERS } from "../../discriminant/consensus/classifiers.ts";
import { recordOf, rowsOf } from "../../store/codec.ts";
import { drawOptions } from "../cv/tables.ts";
import type { Table } from "../results.ts";
import { splitOptions } from "../split/tables.ts";

const classifierSchema = z.enum(CLASSIFIERS);

/** One row a fold. Repeats, folds, features and samples count from 0; samples are those of the full array. */
const foldSchema = z.object({
  repeat: z.int(),
  fold: z.int(),
  features: z.array(z.int()),
  answers: z.array(
    z.object({ sample: z.int(), classifier: classifierSchema, label: z.int(), shares: z.array(z.number()) }),
  ),
});
export type DiagnosisFold = z.infer<typeof foldSchema>;
export const DIAGNOSIS_FOLDS: Table<DiagnosisFold[]> = { name: "diagnosis-folds", codec: rowsOf(foldSchema) };

/** A feature is a sum over the array's genes: one gene as it is, or an SM's score. */
const featureSchema = z.object({
  /** Its column in the table that was diagnosed. */
  feature: z.int(),
  genes: z.array(z.int()),
  coefficients: z.array(z.number()),
  intercept: z.number(),
  centre: z.number(),
  unit: z.number(),
  /** The stepwise model that chose it, from 1; 0 if no feature was significant. */
  round: z.int(),
});

/** The consensus fitted on all samples. */
const modelSchema = z.object({
  /** By rank. */
  features: z.array(featureSchema),
  /** The single-factor tests, strongest first. `gene` is absent for an SM's score. */
  tests: z.array(z.object({ feature: z.int(), gene: z.int().optional(), statistic: z.number(), p: z.number() })),
  /** What the members learnt, as JSON. */
  consensus: z.string(),
});
export type ConsensusModel = z.infer<typeof modelSchema>;
export const CONSENSUS_MODEL: Table<ConsensusModel> = { name: "consensus-model", codec: recordOf(modelSchema) };

/** Sensitivity and specificity are in percent. */
const ratesSchema = z.object({ sensitivity: z.number(), specificity: z.number(), youden: z.number(), auc: z.number() });
export type Rates = z.infer<typeof ratesSchema>;

/** Its own rates are class 1's where there are two classes, and otherwise the mean over the classes. */
const performanceSchema = ratesSchema.extend({
  classifier: classifierSchema,
  /** In percent, with its 95% interval. */
  accuracy: z.object({ value: z.number(), lower: z.number(), upper: z.number() }),
  balancedAccuracy: z.number(),
  /** Each repeat's accuracy. */
  repeats: z.array(z.number()),
  /** By actual and then predicted class, summed over the repeats. */
  confusion: z.array(z.array(z.int())),
  /** Each class against the rest. The curve starts at (0, 0), which has no threshold. */
  classes: z.array(
    ratesSchema.extend({
      roc: z.array(
        z.object({ threshold: z.number().optional(), falsePositiveRate: z.number(), truePositiveRate: z.number() }),
      ),
    }),
  ),
});
export type ClassifierPerformance = z.infer<typeof performanceSchema>;

const diagnosisSchema = z.object({
  /** The consensus first, then its members, then the baselines. */
  classifiers: z.array(performanceSchema),
  /** The accuracy of always naming the largest class, in percent. */
  guessing: z.number(),
  /** The features were chosen with the help of all samples' labels, so these are not truly held-out figures. */
  optimistic: z.boolean(),
  /** What a reader must know before trusting the figures. */
  notes: z.array(z.string()),
});
export type Diagnosis = z.infer<typeof diagnosisSchema>;
export const DIAGNOSIS: Table<Diagnosis> = { name: "diagnosis", codec: recordOf(diagnosisSchema) };

/** The options that only the step `diagnose` reads. */
export const diagnosisOptionsSchema = z.object({
  ordered: z.boolean().default(false).describe("the classes have an order, which --classes gives"),
  repeats: z.int().min(1).max(100).default(3).describe("how often the cross-validation is repeated"),
  features: z.int().min(1).max(50).default(20).describe("the most features that a model uses"),
  smGenes: z.int32().min(1).optional().describe("diagnose each pairing with the genes of its Nth SM"),
  signalData: z.boolean().default(false).describe("diagnose each pairing with the scores of its SMs"),
});

export const allDiagnosisOptions = diagnosisOptionsSchema.extend({ ...splitOptions, ...drawOptions });
