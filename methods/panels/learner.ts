import { intersection, median, range, sort } from "d3-array";
import type { Outcome } from "../outcomes/outcome.ts";
import type { Target } from "../outcomes/target.ts";
import type { Measurements } from "../preparation/measurements.ts";
import { type Preparation, softLog2 } from "../preparation/preparation.ts";
import { type PreparedTable, Preparer } from "../preparation/preparer.ts";
import { settleAssay } from "../preparation/settle-assay.ts";
import type { Design } from "../statistics/design.ts";
import { associationOf } from "./association.ts";
import { type CandidateRules, type Candidates, findCandidates } from "./candidates.ts";
import { detectionLevel } from "./table-evidence.ts";

/** What was learned from one set of training samples. `prepared` holds every sample, under their preparation. */
export interface Learned {
  prepared: PreparedTable;
  rules: CandidateRules;
  candidates: Candidates;
}

export interface LearnerOptions extends Design, Pick<CandidateRules, "symbols" | "among"> {}

interface Plan {
  preparation: Preparation<number>;
  target: Target;
  /** How brightness goes with the outcome, where it is taken out for that. */
  effects?: number[];
}

/** In log2 units. Arrays that differ this much in brightness were never normalised. */
const UNNORMALISED_SPREAD = 0.5;
/** Classes whose brightness differs by less than this, in log2 units or in standard errors, gain nothing from it. */
const NEGLIGIBLE_GAP = 0.03;
const NEGLIGIBLE_T = 1.5;
/** Of a sample's brightness, in logged sequencing data: about 0.2 FPKM. */
const LEAST_LOG_LEVEL = 1 / 8;

/** Learns from any subset of an array's samples, reading nothing of the others. */
export class Learner {
  private readonly table: Measurements;
  private readonly outcome: Outcome;
  private readonly options: LearnerOptions;
  /** Absent for read counts, whose size factors are learned from each subset. */
  private readonly shared?: Preparer;

  constructor(table: Measurements, outcome: Outcome, options: LearnerOptions) {
    this.table = { ...table, assay: table.assay ?? settleAssay(table) };
    this.outcome = outcome;
    this.options = options;
    this.shared = table.transform === "counts" ? undefined : new Preparer(this.table);
  }

  /**
   * One result for each training set. Those that share their prepared values are visited together, and a visit may
   * overwrite the values of the one before.
   */
  each<Result>(trainings: readonly number[][], use: (learned: Learned, index: number) => Result): Result[] {
    const { shared } = this;
    const plans = shared ? trainings.map((training) => this.plan(shared, training)) : [];
    const results = new Array<Result>(trainings.length);
    let preparer = shared;
    for (const index of sort(range(trainings.length), (own) => shared?.keyOf(plans[own].preparation) ?? "")) {
      const training = trainings[index];
      preparer = shared ?? new Preparer(this.table, training, preparer);
      const plan = plans[index] ?? this.plan(preparer, training);
      const prepared = preparer.apply(plan.preparation, training);
      const rules = this.rules(preparer, prepared, training, plan);
      results[index] = use({ prepared, rules, candidates: findCandidates(prepared, plan.target, rules) }, index);
    }
    return results;
  }

  /** As `each` prepares them, where no candidates are wanted. */
  prepare(training: number[]): { preparer: Preparer; prepared: PreparedTable } {
    const preparer = this.shared ?? new Preparer(this.table, training);
    return { preparer, prepared: preparer.apply(this.plan(preparer, training).preparation, training) };
  }

  private plan(preparer: Preparer, training: number[]): Plan {
    const target = this.outcome.target(this.options, training);
    // Size factors have already levelled read counts.
    const isOpen = preparer.levelsOn === "all genes" && this.table.transform !== "counts";
    const effects = isOpen ? brightnessEffects(preparer, training, target) : undefined;
    const preparation = preparer.choose(training, effects !== undefined || preparer.levelsOn === "reference genes");
    return { preparation, target, effects };
  }

  private rules(
    preparer: Preparer,
    prepared: PreparedTable,
    training: number[],
    { target, effects }: Plan,
  ): CandidateRules {
    const { symbols, among } = this.options;
    const { analysed, preparation } = prepared;
    // Read counts have lost their faint genes already, and a targeted panel's were all meant to be measured.
    const hasFaintGenes = !among && !preparer.assay.isTargeted && this.table.transform !== "counts";
    const detected = among ? -Infinity : detectionLevel(preparer, prepared, training, target);
    return {
      symbols,
      among: among ? [...intersection(among, analysed)] : analysed,
      brightnessEffects: preparation.scale === "log" ? effects : undefined,
      typicalVariance: preparer.assay.hasOwnUnits ? 0 : undefined,
      leastLevel: Math.max(hasFaintGenes ? leastLevel(preparer, preparation, training) : -Infinity, detected),
    };
  }
}

/**
 * How brightness goes with the outcome, or undefined where it can't matter. It is then left in, since a panel that needs
 * no brightness needs only its own genes.
 */
function brightnessEffects(preparer: Preparer, training: number[], target: Target): number[] | undefined {
  const { effects, spread, z } = associationOf(target, preparer.logBrightnesses(training));
  const differs = 2 * Math.hypot(...effects) > NEGLIGIBLE_GAP && z > NEGLIGIBLE_T;
  return differs || spread > UNNORMALISED_SPREAD ? effects : undefined;
}

function leastLevel(preparer: Preparer, { scale, brightness }: Preparation<number>, training: number[]): number {
  if (scale === "linear") return softLog2(1 / 2);
  if (!preparer.holdsForMost("hasZeroFloor", training)) return -Infinity;
  return LEAST_LOG_LEVEL * (median(training, (sample) => preparer.profiles[sample].brightness) ?? 0) - brightness;
}
