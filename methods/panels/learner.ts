import { group, median, sum } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";
import type { Outcome } from "../outcomes/outcome.ts";
import { effectsOf, type Target } from "../outcomes/target.ts";
import {
  applyRecipe,
  chooseRecipe,
  holdsForMost,
  ownBrightness,
  preparedValue,
  profileSamples,
  type Recipe,
  type SampleProfiles,
  WHOLE_ARRAY_GENES,
} from "../preparation/prepare.ts";
import type { Design } from "../statistics/design.ts";
import { type CandidateRules, type Candidates, findCandidates } from "./candidates.ts";

/** What was learned from one set of training samples. `prepared` holds every sample, under their recipe. */
export interface Learned {
  recipe: Recipe;
  prepared: Matrix;
  rules: CandidateRules;
  candidates: Candidates;
}

export interface LearnerOptions extends Design, Pick<CandidateRules, "symbols" | "among"> {
  /** Size factors have already evened the samples. */
  isNormalised?: boolean;
  /** Some genes were left out, and are columns of zeros. */
  hasBlanks?: boolean;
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
  readonly profiles: SampleProfiles;
  private readonly array: Matrix;
  private readonly outcome: Outcome;
  private readonly options: LearnerOptions;
  private last?: { key: string; prepared: Matrix };

  constructor(array: Matrix, outcome: Outcome, options: LearnerOptions) {
    this.outcome = outcome;
    this.array = array;
    this.options = options;
    this.profiles = profileSamples(array, options.hasBlanks);
  }

  /** One result for each training set. They are visited by recipe, so that only one prepared copy is ever held. */
  each<Result>(trainings: readonly number[][], use: (learned: Learned, index: number) => Result): Result[] {
    const plans = trainings.map((training, index) => ({ index, ...this.plan(training) }));
    const results = new Array<Result>(plans.length);
    const byRecipe = [...group(plans, ({ recipe }) => keyOf(recipe))];
    byRecipe.sort(([a], [b]) => Number(b === this.last?.key) - Number(a === this.last?.key));
    for (const { index, recipe, target, rules } of byRecipe.flatMap(([, alike]) => alike)) {
      const prepared = this.prepared(recipe);
      const candidates = findCandidates(prepared, target, rules);
      results[index] = use({ recipe, prepared, rules, candidates }, index);
    }
    return results;
  }

  private prepared(recipe: Recipe): Matrix {
    const key = keyOf(recipe);
    if (this.last?.key !== key) {
      this.last = undefined;
      this.last = { key, prepared: applyRecipe(this.array, recipe, ownBrightness(this.profiles, recipe)) };
    }
    return this.last.prepared;
  }

  /** A panel that needs no brightness needs only its own genes, so brightness is taken out only where it could matter. */
  private plan(training: number[]): { recipe: Recipe; target: Target; rules: CandidateRules } {
    const { profiles, array, options } = this;
    const target = this.outcome.target(options, training);
    const { weights } = target;
    const evened = chooseRecipe(profiles, training, true);
    const own = ownBrightness(profiles, evened);
    const level = (sample: number): number =>
      evened.scale === "log" ? own[sample] : Math.log2(Math.max(own[sample] / evened.brightness, Number.EPSILON));
    const middle = sum(training, (sample) => weights[sample] * level(sample));
    const effects = effectsOf(target, level);
    const gap = 2 * Math.hypot(...effects);
    const spread = Math.sqrt(sum(training, (sample) => weights[sample] * (level(sample) - middle) ** 2));
    const standardError = 2 * spread * Math.sqrt(sum(weights, (weight) => weight ** 2));
    const matters = spread > UNNORMALISED_SPREAD || gap > Math.max(NEGLIGIBLE_GAP, NEGLIGIBLE_T * standardError);
    const recipe = matters && !options.isNormalised ? evened : chooseRecipe(profiles, training, false);
    const brightnessEffects = recipe.perSample && recipe.scale === "log" ? effects : undefined;
    const { symbols, among } = options;
    // A few measurements may each have a unit of its own, so that no variance is typical.
    const typicalVariance = array.genes < WHOLE_ARRAY_GENES ? 0 : undefined;
    return {
      recipe,
      target,
      rules: { symbols, among, brightnessEffects, typicalVariance, leastLevel: this.leastLevel(recipe, training) },
    };
  }

  private leastLevel(recipe: Recipe, training: number[]): number | undefined {
    if (this.array.genes < WHOLE_ARRAY_GENES || this.options.among) return undefined;
    if (recipe.scale === "linear") return preparedValue(recipe.softening / 2, recipe, 1);
    if (!holdsForMost(this.profiles.hasZeroFloor, training)) return undefined;
    const typical = median(training, (sample) => this.profiles.brightness[sample]) ?? 0;
    return LEAST_LOG_LEVEL * typical - recipe.brightness;
  }
}

function keyOf({ scale, softening, brightness, perSample, lowerTrim }: Recipe): string {
  return [scale, softening, lowerTrim, perSample || brightness].join();
}
