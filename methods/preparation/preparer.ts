import { difference, mean, median, range } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";
import { evenlySpaced } from "../../numerics/vectors.ts";
import { type Assay, settleAssay } from "./assay.ts";
import { genesWithGaps, learnFills, learnTransform, type Measurements, type TransformedTable } from "./measurements.ts";
import { filled, type Preparation, prepare, sameColumn } from "./preparation.ts";
import {
  FEW_GENES,
  profileSamples,
  REFERENCE_GENES,
  type SampleProfile,
  TRIM_ABOVE_FLOOR,
  varyingGenes,
} from "./sample-profiles.ts";

/** Every sample of a table, as `prepare` leaves it. */
export interface PreparedTable extends Matrix {
  preparation: Preparation<number>;
  /** The genes that vary and are measured well enough. The values of the others mean nothing. */
  analysed: number[];
}

/** About 1 FPKM. */
const LEAST_SOFTENING = 1 / 8;

/** Learns preparations from subsets of one table's samples, without labels. What they have in common is worked out once. */
export class Preparer {
  readonly assay: Assay;
  readonly transformed: TransformedTable;
  readonly analysed: number[];
  /** Whether a sample's brightness can be told from its genes. */
  readonly canLevel: boolean;
  readonly scale: Preparation["scale"];
  private readonly withGaps: number[];
  private readonly references: number[];
  private readonly referencesHaveGaps: boolean;
  private knownProfiles?: SampleProfile[];
  private last?: { key: string; values: Matrix };

  /** Size factors are learned from the `training` samples, so read counts need a new one for each subset. */
  constructor(table: Measurements, training: readonly number[] = range(table.samples)) {
    this.assay = table.assay ?? settleAssay(table);
    this.scale = !table.transform && ["counts", "linear"].includes(this.assay.kind) ? "linear" : "log";
    this.transformed = learnTransform(table, training);
    const { faint, genes } = this.transformed;
    const measured = [...difference(varyingGenes({ ...table, genes }), faint)];
    const complete = [...difference(measured, genesWithGaps({ ...table, genes }))];
    this.analysed = table.impute ? measured : complete;
    this.withGaps = [...difference(this.analysed, complete)];
    this.canLevel = !this.assay.isTargeted && this.analysed.length >= FEW_GENES;
    this.referencesHaveGaps = complete.length < FEW_GENES && this.withGaps.length > 0;
    this.references = evenlySpaced(this.referencesHaveGaps ? this.analysed : complete, REFERENCE_GENES);
  }

  get profiles(): SampleProfile[] {
    this.knownProfiles ??= profileSamples(this.transformed, this.references);
    return this.knownProfiles;
  }

  holdsForMost(feature: "hasFloor" | "hasZeroFloor", training: readonly number[]): boolean {
    return training.filter((sample) => this.profiles[sample][feature]).length > training.length / 2;
  }

  /** Each sample's brightness, as a levelled preparation would take it. */
  brightnesses(training: readonly number[]): number[] {
    const isAboveFloor = this.lowerTrim(training) !== undefined;
    return this.profiles.map((profile) => (isAboveFloor ? profile.highBrightness : profile.brightness));
  }

  /** All but what fills the gaps, which `apply` adds. */
  choose(training: readonly number[], isLevelled: boolean): Preparation<number> {
    const { assay, scale, references: genes } = this;
    const { transform, counts, samples, values } = this.transformed;
    const plain = { assay, transform, counts, scale, softening: 0, brightness: 0 };
    if (scale === "log" && !isLevelled) return plain;
    const own = this.brightnesses(training);
    const brightness = median(training, (sample) => own[sample]) ?? 0;
    const background = median(training, (sample) => this.profiles[sample].background) ?? 0;
    const softening = scale === "log" ? 0 : nearestPowerOfTwo(Math.max(background, LEAST_SOFTENING));
    if (!isLevelled) return { ...plain, softening, brightness: nearestPowerOfTwo(brightness) };
    const typical = genes.map((gene) => mean(training, (sample) => values[gene * samples + sample]) ?? brightness);
    return { ...plain, softening, brightness, references: { genes, typical }, lowerTrim: this.lowerTrim(training) };
  }

  /** Preparations with the same key give the same values, but for their gaps. */
  keyOf({ softening, brightness, references, lowerTrim }: Preparation<number>): string {
    const level = references ? this.referencesHaveGaps && references.typical : brightness;
    return [softening, lowerTrim, level].join();
  }

  apply(chosen: Preparation<number>, training: readonly number[]): PreparedTable {
    const key = this.keyOf(chosen);
    if (this.last?.key !== key) {
      // Freed first, so that only one prepared copy is ever held.
      this.last = undefined;
      this.last = { key, values: prepare({ ...chosen, transform: undefined }, this.transformed, sameColumn) };
    }
    const preparation = { ...chosen, fills: learnFills(this.last.values, this.withGaps, training) };
    const { samples, genes, values } = filled(preparation, this.last.values, sameColumn);
    return { samples, genes, values, preparation, analysed: this.analysed };
  }

  /** From all samples, and unless told not to, levelled wherever that can be done. */
  whole({ isLevelled = true } = {}): PreparedTable {
    const all = range(this.transformed.samples);
    return this.apply(this.choose(all, isLevelled && this.canLevel), all);
  }

  private lowerTrim(training: readonly number[]): number | undefined {
    return this.scale === "log" && this.holdsForMost("hasFloor", training) ? TRIM_ABOVE_FLOOR : undefined;
  }
}

export function prepareWhole(table: Measurements, options?: { isLevelled: boolean }): PreparedTable {
  return new Preparer(table).whole(options);
}

/** So that nearly all folds arrive at the same prepared values, and can share them. */
function nearestPowerOfTwo(value: number): number {
  return value > 0 ? 2 ** Math.round(Math.log2(value)) : 1;
}
