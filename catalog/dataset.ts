import type { Reading } from "./reading.ts";
import type { StatedAssay } from "./stated-assay.ts";

export interface LocalFile {
  /** Where the bytes are. It may be a temporary file with any name. */
  path: string;
  /** The user's name for the file, for messages and for its extension. */
  name: string;
}

/** Something known of each sample that is not a gene: a column of a sheet or of the table, or a GEO characteristic. */
export interface Field {
  name: string;
  values: string[];
}

/** The sums of one type's cells, for the samples that have enough of them. */
export interface CellType extends Pick<Dataset, "samples" | "values"> {
  name: string;
}

export interface Dataset {
  /** Repeated ids are distinct genes. */
  genes: string[];
  symbols?: string[];
  samples: string[];
  /** Each sample's class, or "" where it is unknown. */
  labels: string[];
  /** The classes of samples that are described, but were left out before the class was chosen. */
  absentLabels?: string[];
  patients?: string[];
  /** Each sample's batch, never "". `reading` names the columns that they come from. */
  batches?: string[];
  /** What else is known of the samples, such as sex, age or site, as text. "" is a missing value. */
  traits: Field[];
  /** Gene by gene: sample i of gene j is `values[j * samples.length + i]`. NaN is a missing value. */
  values: Float64Array;
  /** For single cells. `values` are then the sums over all types. */
  cellTypes?: CellType[];
  platform?: string;
  stated?: StatedAssay;
  reading: Reading;
  notes: string[];
}
