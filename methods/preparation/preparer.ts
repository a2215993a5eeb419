import { count, median, range } from "d3-array";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { evenlySpaced, without } from "../../numerics/vectors.ts";
import { doublingsPerUnit } from "./assay.ts";
import type { Assay } from "./assay-schema.ts";
import {
  FEWEST_SAMPLES,
  genesWithGaps,
  learnFills,
  learnTransform,
  type Measurements,
  type TransformedTable,
} from "./measurements.ts";
import { filled, type Preparation, prepare, sameColumn } from "./preparation.ts";
import {
  FEW_GENES,
  profileSamples,
  REFERENCE_GENES,
  type SampleProfile,
  TRIM_ABOVE_FLOOR,
  trimmedMean,
  varyingGenes,
} from "./sample-profiles.ts";
import { settleAssay } from "./settle-assay.ts";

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
  /** What can tell a sample's brightness, if anything. */
  readonly levelsOn?: "all genes" | "reference genes";
  readonly scale: Preparation["scale"];
  /** Whatever the training samples. */
  private readonly genes: UsableGenes;
  private readonly withGaps: number[];
  /** Spread over the table, whatever their values. */
  readonly profiled: number[];
  private readonly references: number[];
  private readonly referencesHaveGaps: boolean;
  private knownProfiles?: SampleProfile[];
  private last?: { key: string; values: Matrix };

  /**
   * Size factors are learned from the `training` samples, so read counts need a new one for each subset. It takes over
   * what it can from a `spent` one of the same table, whose values it overwrites.
   */
  constructor(table: Measurements, training: readonly number[] = range(table.samples), spent?: Preparer) {
    this.assay = table.assay ?? settleAssay(table);
    this.scale = !table.transform && ["counts", "linear"].includes(this.assay.kind) ? "linear" : "log";
    this.transformed = learnTransform(table, training, spent?.transformed);
    const { faint, genes } = this.transformed;
    const { referenceGenes = [], transform } = table;
    this.genes = spent?.genes ?? usableGenes({ ...table, genes }, this.assay);
    this.analysed = without(this.genes.measured, faint);
    const complete = without(this.analysed, this.genes.withGaps);
    this.withGaps = without(this.analysed, complete);
    this.profiled = evenlySpaced(complete.length < FEW_GENES ? this.analysed : complete, REFERENCE_GENES);
    // Size factors have already levelled read counts on their reference genes.
    if (referenceGenes.length > 0) this.levelsOn = transform === "counts" ? undefined : "reference genes";
    else if (!this.assay.isTargeted && this.analysed.length >= FEW_GENES) this.levelsOn = "all genes";
    this.references = this.levelsOn === "reference genes" ? referenceGenes : this.profiled;
    this.referencesHaveGaps = without(this.references, this.genes.withGaps).length < this.references.length;
  }

  get profiles(): SampleProfile[] {
    this.knownProfiles ??= profileSamples(this.transformed, this.profiled);
    return this.knownProfiles;
  }

  holdsForMost(feature: "hasFloor" | "hasZeroFloor", training: readonly number[]): boolean {
    return training.filter((sample) => this.profiles[sample][feature]).length > training.length / 2;
  }

  /** Each sample's brightness over all genes, as a preparation that is levelled on them would take it. */
  private brightnesses(training: readonly number[]): number[] {
    const isAboveFloor = this.lowerTrim(training) !== undefined;
    return this.profiles.map((profile) => (isAboveFloor ? profile.highBrightness : profile.brightness));
  }

  logBrightnesses(training: readonly number[]): number[] {
    const own = this.brightnesses(training);
    return this.scale === "log" ? own : own.map((brightness) => Math.log2(Math.max(brightness, Number.EPSILON)));
  }

  /** All but what fills the gaps, which `apply` adds. */
  choose(training: readonly number[], isLevelled: boolean): Preparation<number> {
    const { assay, scale, references: genes } = this;
    const { transform, counts } = this.transformed;
    const plain = { assay, transform, counts, scale, softening: 0, brightness: 0 };
    if (scale === "log" && !isLevelled) return plain;
    const own = this.brightnesses(training);
    const ofAll = median(training, (sample) => own[sample]) ?? 0;
    const softeningAt = (brightness: number): number =>
      scale === "log" ? 0 : nearestPowerOfTwo((this.background(training) * ofAll) / brightness);
    if (!isLevelled) return { ...plain, softening: softeningAt(ofAll), brightness: nearestPowerOfTwo(ofAll) };
    const typical = genes.map((gene) => meanOfGene(this.transformed, gene, training) ?? ofAll);
    const brightness = this.levelsOn === "all genes" ? ofAll : trimmedMean(Float64Array.from(typical).sort());
    const lowerTrim = this.lowerTrim(training);
    return { ...plain, softening: softeningAt(brightness), brightness, references: { genes, typical }, lowerTrim };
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
    const preparation = { ...chosen, fills: learnFills(this.last.values, this.withGaps, training, this.belowLeast()) };
    const { samples, genes, values } = filled(preparation, this.last.values, sameColumn);
    return { samples, genes, values, preparation, analysed: this.analysed };
  }

  /** From all samples, and unless told not to, levelled wherever that can be done. */
  whole({ isLevelled = true } = {}): PreparedTable {
    const all = range(this.transformed.samples);
    return this.apply(this.choose(all, isLevelled && this.levelsOn !== undefined), all);
  }

  private lowerTrim(training: readonly number[]): number | undefined {
    const isOfAll = this.scale === "log" && this.levelsOn === "all genes";
    return isOfAll && this.holdsForMost("hasFloor", training) ? TRIM_ABOVE_FLOOR : undefined;
  }

  /** A value below detection is taken for half of its gene's least, as is usual in mass spectrometry. */
  private belowLeast(): number | undefined {
    return this.assay.isCensored ? 1 / (doublingsPerUnit(this.assay) ?? 1) : undefined;
  }

  /** The level below which linear values are mostly background, as a share of the brightness of all genes. */
  private background(training: readonly number[]): number {
    const usual = (figure: "background" | "faint"): number =>
      median(training, (sample) => this.profiles[sample][figure]) ?? 0;
    // Every gene of a targeted panel was meant to be measured, however faint it is beside the others.
    return Math.max(usual("background"), Math.min(LEAST_SOFTENING, (this.assay.isTargeted && usual("faint")) || 1));
  }
}

interface UsableGenes {
  /** They vary, have values enough, and are no reference genes. */
  measured: number[];
  /** Of all genes. */
  withGaps: number[];
}

function usableGenes(table: Measurements, { isCensored }: Assay): UsableGenes {
  const withGaps = genesWithGaps(table);
  // A gene that is switched off in a class has few values, and may be the best of markers.
  const fewest = table.impute ? 1 : isCensored ? FEWEST_SAMPLES : table.samples / 2;
  const sparse = withGaps.filter((gene) => count(geneValues(table, gene)) < fewest);
  return { measured: without(varyingGenes(table), sparse, table.referenceGenes ?? []), withGaps };
}

/** Gaps aside. */
function meanOfGene({ samples, values }: Matrix, gene: number, training: readonly number[]): number | undefined {
  let total = 0;
  let present = 0;
  for (let place = 0; place < training.length; place++) {
    const value = values[gene * samples + training[place]];
    if (Number.isNaN(value)) continue;
    total += value;
    present++;
  }
  return present > 0 ? total / present : undefined;
}

export function prepareWhole(table: Measurements, options?: { isLevelled: boolean }): PreparedTable {
  return new Preparer(table).whole(options);
}

/** So that nearly all folds arrive at the same prepared values, and can share them. */
function nearestPowerOfTwo(value: number): number {
  return value > 0 ? 2 ** Math.round(Math.log2(value)) : 1;
}
