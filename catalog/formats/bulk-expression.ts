import { InputError } from "../input-error.ts";
import type { Hints } from "../table/hints.ts";
import type { Attributes } from "./geo-fields.ts";

export const NOT_EXPRESSION = "samples that are not bulk expression";
export const SINGLE_CELLS = "single-cell data";
const OTHER_SERIES = /methylation|genome (binding|variation)|snp|protein/i;

export const attributeOf = (attributes: Attributes, name: string): string =>
  attributes.find(([own]) => own === name)?.[1] ?? "";

/**
 * What GEO says was measured in a sample, unless that is bulk expression or is not said. The series' types can't tell
 * alone: each file of a SuperSeries lists those of all its platforms.
 */
export function otherMeasurement(attributes: Attributes, seriesTypes: readonly string[]): string | undefined {
  const [type, molecule, strategy, source] = ["type", "molecule_ch1", "library_strategy", "library_source"].map(
    (name) => attributeOf(attributes, name),
  );
  if (/single cell/i.test(source)) return SINGLE_CELLS;
  if (strategy && !/rna-seq/i.test(strategy)) return `sequencing of the kind ${strategy}`;
  const others = seriesTypes.filter((kind) => OTHER_SERIES.test(kind)).map((kind) => kind.toLowerCase());
  if (others.length > 0 && others.length === seriesTypes.length) return others.join(" and ");
  if (/^protein$/i.test(type) || /^protein$/i.test(molecule)) return "measurements of protein";
  if (/^genomic/i.test(type) || /^genomic/i.test(molecule) || /^genomic/i.test(source)) {
    return others.length === 1 ? others[0] : "measurements of DNA";
  }
  return undefined;
}

/** The samples that are not bulk expression. Throws if all are such, unless the caller knows what it asks for. */
export function otherSamples(
  samples: string[],
  attributes: Attributes[],
  seriesTypes: readonly string[],
  hints: Hints,
): string[] {
  const measured = attributes.map((own) => otherMeasurement(own, seriesTypes));
  if (!measured[0] || !measured.every(Boolean)) return samples.filter((_, sample) => measured[sample]);
  if (hints.values || hints.expectedGenes) return [];
  throw new InputError(
    `it holds ${measured[0]}, not bulk expression. To screen it all the same, say what it holds with --values.`,
  );
}
