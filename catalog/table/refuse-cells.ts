import type { Dataset } from "../dataset.ts";
import { InputError } from "../input-error.ts";
import { quote } from "../wording.ts";

/** A library's own index has 10 bases at most, and a droplet's 12 or more. */
const BARCODE = /[ACGT]{12}/;

export function areCellBarcodes(ids: readonly string[]): boolean {
  return ids.filter((id) => BARCODE.test(id)).length > ids.length / 2;
}

/** Cells that pass for independent samples make any two donors differ. */
export function refuseCells({ samples, patients }: Pick<Dataset, "samples" | "patients">): void {
  if (patients || !areCellBarcodes(samples)) return;
  throw new InputError(
    `its samples are named as single cells are, such as ${quote(samples[0])}, and cells are not independent. Name ` +
      "their donors with --patient, or save them as h5ad, which is summed by donor. If each is a sample, give --patient none.",
  );
}
